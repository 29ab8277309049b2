"""A pop-up in which the user searches the shipped art and picks an icon."""

from collections.abc import Callable

from PySide6.QtCore import QModelIndex, QPoint, QRect, QSize, Qt
from PySide6.QtGui import QKeyEvent, QPainter
from PySide6.QtWidgets import (
    QFrame,
    QLabel,
    QLineEdit,
    QListView,
    QPushButton,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QWidget,
)

from davegui.art import art_keywords
from davegui.models.item_models.rows import Cell, Index, RowsModel
from davegui.models.item_models.search import matching
from davegui.views.binding.form import Form
from davegui.views.theme import art_pixmap, colours, px
from davegui.views.widgets.cell_delegate import cell_at
from davegui.views.widgets.controls import on_click
from davegui.views.widgets.input_behaviour import ENTER_KEYS

TILE = 58
MARGIN = 8


class _TileDelegate(QStyledItemDelegate):
    """The delegate that paints each icon as a square tile."""

    def __init__(self, view: QListView) -> None:
        super().__init__(view)
        self._view = view

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(px(TILE), px(TILE))

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        rect: QRect = option.rect  # type: ignore[attr-defined]
        is_current = index == self._view.currentIndex()
        if is_current:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(colours["accent"])
            painter.setBrush(colours["chosen"])
            painter.drawRoundedRect(rect.adjusted(1, 1, -1, -1), px(8), px(8))
        art = art_pixmap(cell_at(index).art, "accent" if is_current else "text", px(TILE - 2 * MARGIN))
        painter.drawPixmap(rect.topLeft() + QPoint(px(MARGIN), px(MARGIN)), art)


class ArtPickerForm(Form):
    """The widgets of the art picker."""

    file = "entries/art_picker"

    search: QLineEdit
    icons: QListView
    count: QLabel
    automatic: QPushButton


class ArtPicker(QFrame):
    """The pop-up that lists the shipped art. It calls `choose` with an icon's name, or with "" for the default."""

    def __init__(self, button: QWidget, current: str, choose: Callable[[str], object]) -> None:
        super().__init__(button, Qt.WindowType.Popup)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.ui = ui = ArtPickerForm(self)
        self._choose = choose
        self.rows: RowsModel[str] = RowsModel(lambda name: Cell(name.replace("-", " ").capitalize(), art=name))
        self.rows.setParent(self)
        ui.icons.setModel(self.rows)
        ui.icons.setItemDelegate(_TileDelegate(ui.icons))
        ui.icons.clicked.connect(self._pick)
        ui.search.textChanged.connect(self._search)
        on_click(ui.automatic, lambda: self._finish(""))
        self._search("")
        self._place_near(button)
        self.show()
        if current in self.rows.rows:
            ui.icons.setCurrentIndex(self.rows.index(self.rows.rows.index(current), 0))
        ui.search.setFocus()

    def _place_near(self, button: QWidget) -> None:
        """Put the pop-up under the button, but keep all of it inside the window."""
        window = button.window().geometry()
        size = QSize(px(self.width()), px(self.height())).boundedTo(window.size())
        corner = button.mapToGlobal(button.rect().bottomLeft())
        left, top = min(corner.x(), window.right() - size.width()), min(corner.y(), window.bottom() - size.height())
        self.setGeometry(QRect(QPoint(left, top), size))

    def _search(self, query: str) -> None:
        keywords = art_keywords()
        self.rows.show(matching([(words, name) for name, words in keywords.items()], query))
        self.ui.icons.setCurrentIndex(self.rows.index(0, 0))
        found = len(self.rows.rows)
        self.ui.count.setText(f"{found} of {len(keywords)} icons" if found else "No icon matches. Try a plainer word.")

    def _pick(self, index: QModelIndex) -> None:
        if index.isValid():
            self._finish(self.rows.rows[index.row()])

    def _finish(self, name: str) -> None:
        self.close()
        self._choose(name)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER_KEYS:
            self._pick(self.ui.icons.currentIndex())
        elif event.key() == Qt.Key.Key_Down:
            self.ui.icons.setFocus()
        else:
            super().keyPressEvent(event)
