"""The Play page, which has the sections of the sheet's first page and everything else that an evening needs."""

from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QHideEvent, QKeySequence, QResizeEvent, QShortcut, QShowEvent
from PySide6.QtWidgets import QLabel, QPushButton, QScrollArea, QVBoxLayout, QWidget

from davegui.models.app_context import AppContext
from davegui.models.documents.character_sources import group_of_one
from davegui.models.documents.document import Source
from davegui.models.rolling.notice import Notice
from davegui.rules.basics.stats import STATS, Stat
from davegui.rules.basics.words import joined
from davegui.rules.character import figures
from davegui.rules.character.character import Character
from davegui.rules.character.traits import traits
from davegui.rules.play import clock, dice_pools, recap
from davegui.sheet.content.actions import initiative_of
from davegui.sheet.content.character import SheetContent, sheet_content
from davegui.views.binding.form import Form, embed
from davegui.views.binding.panel import ROOMY
from davegui.views.binding.view import View
from davegui.views.character.session_button import SessionButton
from davegui.views.dice.result import ResultCard
from davegui.views.play.pack import Pack
from davegui.views.play.passing_time import PassingTime
from davegui.views.play.status import StatusChips
from davegui.views.play.talents import Talents
from davegui.views.play.trackers import Trackers
from davegui.views.theme import px, tone_of
from davegui.views.widgets.action_list import ActionList
from davegui.views.widgets.controls import on_click
from davegui.views.widgets.elided_label import ElidedLabel
from davegui.views.widgets.emblem import Emblem, picture_of
from davegui.views.widgets.heading import Heading
from davegui.views.widgets.reflow import Reflow
from davegui.views.widgets.stat_button import StatButton
from davegui.views.widgets.tinted_frame import TintedFrame

FOLDED_WIDTH = 140  # the least width of a name in a folded list
MOST_SPACING = 10  # between rows, on a page with height to spare
SCROLLING_SPACING = 4  # between rows, on a page that scrolls anyway


class PlayForm(Form):
    """The widgets of the Play page."""

    file = "play/page"

    scroller: QScrollArea
    banner: TintedFrame
    emblem: Emblem
    banner_columns: Reflow
    name: ElidedLabel
    facts: QLabel
    rest: QPushButton
    clock: QPushButton
    session_slot: QWidget
    open_roller: QPushButton
    status_slot: QWidget
    vigor: StatButton
    agility: StatButton
    smarts: StatButton
    presence: StatButton
    trackers_slot: QWidget
    columns: Reflow
    left_column: QWidget
    left_layout: QVBoxLayout
    right_column: QWidget
    right_layout: QVBoxLayout
    attacks_heading: Heading
    initiative: QPushButton
    attacks: ActionList
    knacks_heading: Heading
    knacks: ActionList
    pack_slot: QWidget
    abilities_heading: Heading
    abilities: ActionList
    other_talents: ActionList
    drawbacks_box: QWidget
    drawbacks_heading: Heading
    drawbacks: ActionList
    result_slot: QWidget


class PlayPage(View[Character, PlayForm]):
    """The character sheet as a page, on which a click rolls or uses whatever is clicked."""

    def __init__(self, doc: Source[Character], context: AppContext, visit: Callable[[str], None]) -> None:
        """`visit` opens the pages of the companion with that id."""
        super().__init__(PlayForm, doc, context)
        ui = self.ui
        self._talents = talents = Talents(doc, context, ui.abilities, self.invalidate)
        self._time = time = PassingTime(self, doc, context)
        self._stats = dict(zip(STATS, (ui.vigor, ui.agility, ui.smarts, ui.presence), strict=True))
        self.status = embed(ui.status_slot, StatusChips, doc, context, time)
        self.trackers = embed(ui.trackers_slot, Trackers, doc, context, talents)
        self.pack = embed(ui.pack_slot, Pack, doc, context, talents, visit)
        self._fitted_for: object = None
        self._folded: tuple[ActionList, ...] = ()  # the lists that show only names
        self._described: tuple[Character, SheetContent] | None = None
        self.result: ResultCard | None = None
        if doc.value is doc.root.value:  # A member's game sessions are its Table's, and a companion's are its owner's.
            self.session = embed(ui.session_slot, SessionButton, doc, context, group_of_one(doc))
            self.session.ended.connect(self._show_recap)
        for stat, button in self._stats.items():
            on_click(button, partial(self._roll_stat, stat))
        on_click(ui.initiative, lambda: talents.roll(dice_pools.initiative_pool(doc.value)))
        on_click(ui.rest, lambda: time.show_rest_menu(ui.rest))
        on_click(ui.clock, lambda: time.show_clock(ui.clock))
        on_click(ui.open_roller, context.dice_wanted.emit)
        QShortcut(QKeySequence("Ctrl+D"), self, self._go_to_damage)
        context.roller.rolled.connect(self._place_result)
        context.roller.changed.connect(self._place_result)
        self.setFocusProxy(ui.vigor)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._fit()
        self.context.show_results_in(self, True)

    def hideEvent(self, event: QHideEvent) -> None:
        self.context.show_results_in(self, False)

    def focus_to_do(self) -> None:
        self._time.show_waiting_test()

    def refresh(self) -> None:
        ui, character, talents = self.ui, self.doc.value, self._talents
        tone, speed = tone_of(self.setting()), figures.speed(character)
        who = joined(" ", character.build.species.title if character.build.species else "", character.concept.strip())
        ui.banner.show_tone(tone)
        ui.emblem.show_picture(picture_of(character, tone))
        ui.name.setText(character.title)
        ui.facts.setText(joined("  ·  ", who[:80], f"Armor {figures.armor_rating(character)[0]}", f"Speed {speed} ft"))
        ui.clock.setText(clock.time_text(character.play.hours))
        ui.initiative.setText(f"Initiative {initiative_of(character)}")
        for stat, button in self._stats.items():
            button.show_stat(traits(character).stats[stat], dice_pools.stat_pool(character, stat))
        content = self._content(character)
        ui.attacks.show_rows(talents.attack_rows(content))
        ui.knacks.show_rows(talents.knack_rows(content))
        ui.abilities.show_rows(talents.ability_rows(content))
        self._show_foldable_lists()
        ui.knacks_heading.setVisible(bool(content.knacks))
        ui.abilities_heading.setVisible(bool(content.abilities or content.other_talents))
        ui.drawbacks_box.setVisible(bool(content.drawbacks))

    def _show_foldable_lists(self) -> None:
        ui, content = self.ui, self._content(self.doc.value)
        for rows, rows_of in (
            (ui.other_talents, self._talents.other_rows),
            (ui.drawbacks, self._talents.drawback_rows),
        ):
            rows.setProperty("column_width", FOLDED_WIDTH if rows in self._folded else 0)
            rows.show_rows(rows_of(content, rows in self._folded))

    def _content(self, character: Character) -> SheetContent:
        """Return the sheet's description of the character. It is made again only when the rows could differ."""
        deciding = character.for_rolls()
        if self._described is None or self._described[0] != deciding:
            self._described = deciding, sheet_content(character, current=False)
        return self._described[1]

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.ui.open_roller.setVisible(self.window().width() < px(ROOMY))
        self._fit()

    def _fit(self) -> None:
        """Fit the lists to the page, but only when it is opened or resized, so that nothing moves during play."""
        ui, fitted_for = self.ui, (self.size(), len(self.ui.attacks.rows), len(self.ui.abilities.rows))
        if not self.isVisible() or not self.doc.exists or fitted_for == self._fitted_for:
            return
        self._fitted_for = fitted_for
        left, right = (ui.attacks, ui.knacks, self.pack.ui.things), (ui.abilities, ui.other_talents)
        for rows in (*left, *right, ui.drawbacks):
            rows.set_spacing(0)
        spare = self._place_drawbacks()
        most_rows = max(sum(len(each.rows) for each in (*column, ui.drawbacks)) for column in (left, right))
        spacing = px(SCROLLING_SPACING) if spare < 0 else min(px(MOST_SPACING), spare // max(1, most_rows))
        for rows in (*left, *right, ui.drawbacks):
            rows.set_spacing(spacing)

    def _place_drawbacks(self) -> int:
        """Put the drawbacks in the shorter column, fold lists if that saves scrolling, and return the spare height."""
        ui = self.ui
        self._spare_height((ui.other_talents,))
        is_stacked = ui.left_column.x() == ui.right_column.x()
        is_left_shorter = ui.pack_slot.geometry().bottom() < ui.other_talents.geometry().bottom()
        column = ui.left_layout if is_left_shorter and not is_stacked else ui.right_layout
        if column.indexOf(ui.drawbacks_box) < 0:
            column.insertWidget(column.count() - 1, ui.drawbacks_box)
            ui.drawbacks_box.setVisible(bool(ui.drawbacks.rows))  # Qt hides a widget that gets a new parent.
            self._lay_out()
        for folded in ((), (ui.other_talents,), (ui.other_talents, ui.drawbacks)):
            if (spare := self._spare_height(folded)) >= 0 or is_stacked:
                return spare
        return self._spare_height(())

    def _spare_height(self, folded: tuple[ActionList, ...]) -> int:
        """Fold only these lists, and return the height that is left over. It is negative if the page scrolls."""
        self._folded = folded
        self._show_foldable_lists()
        self._lay_out()
        return self.height() - self.ui.scroller.widget().heightForWidth(self.width())

    def _lay_out(self) -> None:
        """Bring the sizes up to date, which Qt would do only after this event."""
        ui = self.ui
        for widget in (self.pack, ui.pack_slot, ui.drawbacks_box, ui.left_column, ui.right_column, ui.columns):
            if layout := widget.layout():
                layout.activate()

    def _roll_stat(self, stat: Stat) -> None:
        self._talents.roll(dice_pools.stat_pool(self.doc.value, stat))

    def _go_to_damage(self) -> None:
        self.trackers.ui.amount.setFocus()
        self.ui.scroller.ensureWidgetVisible(self.trackers)

    def _place_result(self) -> None:
        """Keep the latest result in view under the page, while the roller is not beside the page."""
        roller = self.context.roller
        has_result = any((roller.latest, roller.notice, roller.request))
        is_needed = has_result and self.isVisible() and not self.context.is_roller_open
        self.ui.result_slot.setVisible(is_needed)
        if is_needed and self.result is None:
            self.result = embed(self.ui.result_slot, ResultCard, self.context)
            self.result.show_latest()

    def _show_recap(self) -> None:
        chapter = self.doc.value.journal.chapters[-1]
        facts = "\n".join(
            f"{heading}: {fact}" for heading, fact in recap.recap_facts(chapter, self.doc.value.title).items()
        )
        self.context.roller.report(Notice(self.doc, f"Session {chapter.session} is over", facts, art="quill-ink"))
