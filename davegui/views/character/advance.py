"""The Advance page, where XP is awarded and spent, wishes are listed, and the XP ledger is corrected."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace
from PySide6.QtWidgets import QDateEdit, QLabel, QLineEdit, QPushButton, QWidget

from davegui.models.app_context import AppContext, today
from davegui.models.documents.document import Source
from davegui.models.documents.part import part_at
from davegui.models.item_models.advancement import (
    LedgerModel,
    WishListModel,
    XpCategory,
    XpShopItem,
    XpShopModel,
)
from davegui.rules.basics.entries import Entry
from davegui.rules.basics.values import MAX_NUMBER, Address, Value, moved, remove_at
from davegui.rules.building import advancement, creation_lock, homemade, wishes
from davegui.rules.building.advancement import LedgerLine
from davegui.rules.building.creation import Pick
from davegui.rules.building.wishes import Goal
from davegui.rules.character import figures
from davegui.rules.character.build import Award, Purchase, with_build
from davegui.rules.character.character import Character
from davegui.rules.character.traits import traits
from davegui.rules.play import previews
from davegui.views.binding.form import Form
from davegui.views.binding.search_box import SearchBox
from davegui.views.binding.view import View
from davegui.views.character.commands import toggle_permission
from davegui.views.character.reasons import show_reason
from davegui.views.entries.entry_html import paragraph, purchase_html
from davegui.views.widgets.button_bar import ButtonBar
from davegui.views.widgets.combo import Combo
from davegui.views.widgets.controls import on_click
from davegui.views.widgets.heading import Heading
from davegui.views.widgets.number_edit import NumberEdit
from davegui.views.widgets.prose_pane import ProsePane
from davegui.views.widgets.reflow import Reflow
from davegui.views.widgets.rows_view import RowsView
from davegui.views.widgets.tinted_frame import TintedFrame


class AdvanceForm(Form):
    """The widgets of the Advance page."""

    file = "character/advance"
    edits = (Award, Purchase)

    banner: TintedFrame
    awards: Reflow
    wish_heading: Heading
    ledger_heading: Heading
    xp: QLabel
    session: QPushButton
    bonus: NumberEdit
    reason: QLineEdit
    award: QPushButton
    promote: QPushButton
    basics: QPushButton
    boons: QPushButton
    edges: QPushButton
    secrets: QPushButton
    search: QLineEdit
    wares: RowsView[XpShopItem]
    text: ProsePane
    refusal: QLabel
    language: QLineEdit
    replaces: Combo[str]
    buy: QPushButton
    permit: QPushButton
    wish: QPushButton
    sooner: QPushButton
    unwish: QPushButton
    goals: RowsView[Goal]
    ready_goals: ButtonBar
    ledger: RowsView[LedgerLine]
    correction: QWidget
    date: QDateEdit
    amount: NumberEdit
    remove: QPushButton
    note: QLineEdit


class AdvancePage(View[Character, AdvanceForm]):
    """The page that holds the XP shop, the wish list, and the ledger of XP awards and purchases."""

    def __init__(self, doc: Source[Character], context: AppContext, edit_entry: Callable[[Pick, Entry], None]) -> None:
        """`edit_entry` opens the editor on a homemade entry that the player has just bought."""
        ledger_entry = part_at(doc, Value, self._ledger_entry_address)
        super().__init__(AdvanceForm, doc, context, fields_of=ledger_entry)
        ui = self.ui
        self._ledger_entry = ledger_entry
        self._edit_entry = edit_entry
        self._shop = XpShopModel(doc)
        self._ledger = LedgerModel()
        self._category_buttons: dict[XpCategory, QPushButton] = {
            "basics": ui.basics,
            "boons": ui.boons,
            "edges": ui.edges,
            "secrets": ui.secrets,
        }
        ui.wares.attach(self._shop)
        ui.ledger.attach(self._ledger)
        self._goals = WishListModel()
        ui.goals.attach(self._goals)
        on_click(ui.wish, ui.wares.with_current(self._add_wish))
        on_click(ui.sooner, ui.goals.with_current(self._move_wish_up))
        on_click(ui.unwish, ui.goals.with_current(self._remove_wish))
        ui.wares.on_pick(self._show_shop_item)
        ui.wares.on_trigger(self._buy)
        ui.ledger.on_pick(self._show_ledger_entry)
        ui.language.returnPressed.connect(ui.wares.with_current(self._buy))
        ui.language.textChanged.connect(self._show_shop_item)
        ui.reason.returnPressed.connect(self._award_bonus)
        ui.replaces.on_change(lambda _: self._show_shop_item())
        SearchBox(ui.search, ui.wares, self._fill_shop)
        for button in self._category_buttons.values():
            on_click(button, self._on_category_chosen)
        on_click(ui.session, self._award_session)
        on_click(ui.permit, lambda: toggle_permission(doc))
        on_click(ui.promote, self._promote)
        on_click(ui.award, self._award_bonus)
        on_click(ui.buy, ui.wares.with_current(self._buy))
        on_click(ui.remove, ui.ledger.with_current(self._remove_ledger_line))

    def _ledger_entry_address(self) -> Address | None:
        line = self.ui.ledger.current
        return ("build", line.book, line.place) if line else None

    def refresh(self) -> None:
        ui = self.ui
        character = self.doc.value
        ui.xp.setText(f"{traits(character).xp_left:,} XP left of {traits(character).xp_earned:,} earned")
        self._show_session_button(character)
        ui.promote.setVisible(character.rank == "co-star")
        lines = advancement.ledger(character)[::-1]
        has_new_line = len(lines) > len(self._ledger.rows)
        self._ledger.show(lines)
        if has_new_line:
            ui.ledger.select_numbers([0])
            ui.ledger.scrollToTop()
        goals = wishes.goals(character)
        self._goals.show(goals)
        ui.sooner.setEnabled(len(goals) > 1)
        ui.unwish.setEnabled(bool(goals))
        ready_goals = [goal for goal in goals if goal.ready]
        ui.ready_goals.offer([(f"Get {goal.title}", partial(self._fulfil_wish, goal)) for goal in ready_goals[:3]])
        self._fill_shop()
        self._show_ledger_entry()

    def _show_session_button(self, character: Character) -> None:
        """Name the session that the button would award, or disable it if the latest session has had its XP."""
        session = advancement.awarded_session(character, today())
        number = session or advancement.session_to_award(character)
        xp = figures.session_xp(character)
        self.ui.session.setText(f"Session {number} is awarded" if session else f"Award session {number} (+{xp} XP)")
        self.ui.session.setEnabled(not session)

    def offer(self, category: XpCategory, entry: Entry | None) -> None:
        """Open a category of the XP shop and select `entry`, or the row for a homemade entry if `entry` is None."""
        self._category_buttons[category].setChecked(True)
        self.ui.search.clear()
        self._fill_shop()
        self.ui.wares.select(entry or "own")
        self.ui.wares.scrollTo(self.ui.wares.currentIndex())
        self.ui.wares.setFocus()

    def _selected_category(self) -> XpCategory:
        return next(category for category, button in self._category_buttons.items() if button.isChecked())

    def _on_category_chosen(self) -> None:
        self._fill_shop()
        self.ui.wares.select_numbers([0])
        self.ui.wares.scrollToTop()

    def _fill_shop(self) -> None:
        """List the shop items that are in the selected category and match the search text."""
        category = self._selected_category()
        for widget in (self.ui.search, self.ui.text):
            widget.setVisible(category != "basics")
        self._shop.load(self.setting(), category, self.ui.search.text(), self.context.new_id)
        self._show_shop_item()

    def _purchase_for(self, item: XpShopItem) -> Purchase:
        """Return the purchase of `item`, with the language and the Boon to replace that the form shows."""
        return self._shop.purchase(item, self.ui.language.text(), self.ui.replaces.value or "")

    def _show_shop_item(self) -> None:
        """Show the selected shop item's description, its price, and any reason that it cannot be bought."""
        ui = self.ui
        character = self.doc.value
        item = ui.wares.current
        if item is None:
            return
        boon = self._shop.purchase(item).boon
        replaceable = advancement.replaceable_boons(character, boon) if boon else ()
        options = [(other.name, f"Replace {other.title}") for other in replaceable]
        if options and not advancement.why_refused(character, self._shop.purchase(item)):
            options.append(("", "Replace nothing"))
        ui.replaces.offer(options)
        ui.replaces.setVisible(bool(options))
        ui.language.setVisible(item == "language")
        purchase = self._purchase_for(item)
        reason = advancement.why_not_buy(character, purchase)
        replacement_note = "It takes the place of the Boon that is named below." if purchase.replaces else ""
        ui.buy.setText(f"Buy for {purchase.xp} XP")
        ui.buy.setEnabled(not advancement.why_refused(character, purchase))
        is_permissible = not advancement.why_refused(replace(character, permission=True), purchase)
        ui.permit.setVisible(is_permissible and not ui.buy.isEnabled())
        show_reason(ui.refusal, f"{reason}." if reason else "")
        if isinstance(item, str):
            ui.text.show_html("")
        else:
            changes = previews.what_it_changes(character, item, bought=True)
            ui.text.show_html(paragraph(replacement_note, tone="accent") + purchase_html(item, "", changes))

    def _show_ledger_entry(self) -> None:
        """Show the fields that correct the selected award or purchase, or hide them if none is selected."""
        self.ui.correction.setVisible(self._ledger_entry.exists)
        if self._ledger_entry.exists:
            lowest = 0 if isinstance(self._ledger_entry.value, Purchase) else -MAX_NUMBER
            self.ui.amount.set_limits(lowest, MAX_NUMBER)
            self.binder.sync()

    def _pop_reason(self) -> str:
        """Return the reason that was typed for an award, and clear its field."""
        note = self.ui.reason.text().strip()
        self.ui.reason.clear()
        return note

    def _promote(self) -> None:
        self.doc.apply("Promote to Star", lambda character: advancement.promote(character, today()))

    def _award_session(self) -> None:
        note = self._pop_reason()
        self.ui.ledger.setFocus()  # The button is about to be disabled.
        self._award("Award a game session", lambda character: advancement.award_session_once(character, today(), note))

    def _award_bonus(self) -> None:
        xp = self.ui.bonus.value()
        note = self._pop_reason()
        self._award(f"Award {xp} XP", lambda character: advancement.award(character, xp, note, today()))

    def _award(self, undo_name: str, edit: Callable[[Character], Character]) -> None:
        """Apply an award, and tell the player if it ends creation, which also rearranges the list of pages."""
        was_finished = creation_lock.is_finished(self.doc.value)
        self.doc.apply(undo_name, edit)
        if creation_lock.is_finished(self.doc.value) and not was_finished:
            self.context.message.emit("Your first XP ends creation, so the choices that you made are now locked.")

    def _keeping_spares(self, edit: Callable[[Character], Character]) -> Callable[[Character], Character]:
        """Wrap `edit` so that any homemade entry that it removes is kept as a spare."""
        return homemade.keeping_spares(self.setting(), edit)

    def _buy(self, item: XpShopItem) -> None:
        purchase = self._purchase_for(item)
        undo_name = f"Buy {advancement.describe(purchase)}"
        if self.doc.apply(undo_name, self._keeping_spares(lambda character: wishes.buy(character, purchase, today()))):
            self.ui.language.clear()
            entry = purchase.entry
            if item == "own" and entry and (category := self._selected_category()) != "basics":
                self._edit_entry(category, entry)

    def _add_wish(self, item: XpShopItem) -> None:
        purchase = self._purchase_for(item)
        if self.doc.apply(
            f"Add {advancement.describe(purchase)} to the wish list", lambda character: wishes.add(character, purchase)
        ):
            self.ui.language.clear()

    def _move_wish_up(self, goal: Goal) -> None:
        self.doc.apply(
            f"Move {goal.title} up the wish list",
            lambda character: with_build(character, wishes=moved(character.build.wishes, goal.place, -1)),
        )
        self.ui.goals.select(max(0, goal.place - 1))

    def _remove_wish(self, goal: Goal) -> None:
        self.apply_removal(
            f"Remove {goal.title} from the wish list",
            lambda character: remove_at(character, ("build", "wishes"), goal.place),
        )

    def _fulfil_wish(self, goal: Goal) -> None:
        self.doc.apply(
            f"Get {goal.title}", self._keeping_spares(lambda character: wishes.fulfil(character, goal.place, today()))
        )

    def _remove_ledger_line(self, line: LedgerLine) -> None:
        self.apply_removal(
            "Remove a line from the XP ledger",
            self._keeping_spares(lambda character: remove_at(character, ("build", line.book), line.place)),
        )
