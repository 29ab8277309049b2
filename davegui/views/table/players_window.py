"""The second window, which shows the players a fight on a TV or a shared screen."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication, QKeyEvent, QMouseEvent, QResizeEvent
from PySide6.QtWidgets import QLabel, QWidget

from davegui.models.app_context import AppContext
from davegui.models.documents.document import Source
from davegui.models.item_models import turn_order
from davegui.rules.directing import fight
from davegui.rules.directing.table import Table
from davegui.views.binding.form import Form
from davegui.views.binding.view import View
from davegui.views.widgets.controls import show_message
from davegui.views.widgets.emblem import Emblem, picture_of
from davegui.views.widgets.tinted_frame import TintedFrame
from davegui.views.widgets.turn_cards import TurnBoard


class PlayersForm(Form):
    """The widgets of the players' window."""

    file = "table/players_window"

    stage: TintedFrame
    round: QLabel
    emblem: Emblem
    name: QLabel
    conditions: QLabel
    upcoming: QLabel
    board: TurnBoard


class PlayersWindow(View[Table, PlayersForm]):
    """A window with the turn order and whoever is acting. All that it shows comes from `turn_order.players_cards`."""

    def __init__(self, doc: Source[Table], context: AppContext) -> None:
        super().__init__(PlayersForm, doc, context)
        self.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)

    def open_beside(self, directors: QWidget) -> None:
        """Show the window. If the Director's window is not on the only screen, fill another screen."""
        other = next((screen for screen in QGuiApplication.screens() if screen != directors.screen()), None)
        if other and not self.isVisible():
            self.setGeometry(other.geometry())
            self.showFullScreen()
        else:
            self.show()
            self.raise_()

    def refresh(self) -> None:
        ui, table = self.ui, self.doc.value
        cards = turn_order.players_cards(table)
        acting = next((card for card in cards if card.mark == turn_order.ACTING), None)
        upcoming = next((card for card in cards if card.turn is fight.upcoming_turn(table)), None)
        ui.board.show_cards(cards)
        ui.board.setVisible(bool(cards))
        ui.emblem.setVisible(acting is not None)
        show_message(ui.round, f"Round {table.fight.round:,}" if acting else "")
        show_message(ui.conditions, ", ".join(acting.conditions) if acting else "")
        show_message(ui.upcoming, f"Next: {upcoming.title}" if acting and upcoming else "")
        ui.stage.show_tone(acting.tone if acting else "accent")
        if acting:
            ui.emblem.show_picture(picture_of(acting.leader, acting.tone))
            ui.name.setText(acting.title)
        else:
            ui.name.setText("Roll Initiative!" if table.fight.has_begun else table.title)

    def resizeEvent(self, event: QResizeEvent) -> None:
        """Size the text and the picture by the window, so that they can be read from across the room."""
        ui, unit = self.ui, min(self.height(), self.width() * 9 // 16) / 100
        for label, size in ((ui.round, 6), (ui.name, 7.5), (ui.conditions, 3.6), (ui.upcoming, 3.6)):
            label.setStyleSheet(f"font-size: {max(12, round(size * unit))}px")
        ui.emblem.setFixedHeight(round(42 * unit))

    def _switch_full_screen(self) -> None:
        self.setWindowState(self.windowState() ^ Qt.WindowState.WindowFullScreen)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self._switch_full_screen()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_F11 or (event.key() == Qt.Key.Key_Escape and self.isFullScreen()):
            self._switch_full_screen()
        else:
            super().keyPressEvent(event)
