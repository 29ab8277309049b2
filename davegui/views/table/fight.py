"""The Fight page of a Table, where the Director runs a fight."""

from collections.abc import Callable, Iterator
from functools import partial

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QHideEvent, QKeyEvent, QKeySequence, QShortcut, QShowEvent
from PySide6.QtWidgets import QApplication, QFrame, QLabel, QPushButton, QScrollArea, QWidget

from davegui.models.app_context import AppContext
from davegui.models.documents.character_sources import CharacterGroup
from davegui.models.documents.document import Source
from davegui.models.item_models.turn_order import TurnOrderModel
from davegui.models.rolling.fight_rolls import FightRolls, TableEdit
from davegui.models.rolling.group_actions import actions_of
from davegui.models.rolling.turn_setup import TurnSetup
from davegui.rules.basics.words import joined
from davegui.rules.directing import automatic_attacks, encounters, fight, fight_hits
from davegui.rules.directing.table import Encounter, Table, Turn, members_at
from davegui.views.binding.form import Form, embed
from davegui.views.binding.panel import when_idle
from davegui.views.binding.view import View
from davegui.views.character.report import ReportPanel
from davegui.views.character.session_button import SessionButton
from davegui.views.dice.result import ResultCard
from davegui.views.files.dialogs import pop_up_groups, pop_up_menu
from davegui.views.table import fight_menus
from davegui.views.table.action_card import ActionCard
from davegui.views.table.between_fights import BetweenFights
from davegui.views.table.fighter_card import FighterCard, text_of
from davegui.views.table.hit_card import HitCard
from davegui.views.table.number_prompt import ask_number
from davegui.views.table.player_rolls import PlayerRolls
from davegui.views.table.players_window import PlayersWindow
from davegui.views.widgets.announcements import announce
from davegui.views.widgets.button_bar import ButtonBar
from davegui.views.widgets.controls import Command, on_click, set_role
from davegui.views.widgets.elided_label import ElidedLabel
from davegui.views.widgets.reflow import Reflow
from davegui.views.widgets.successes_bar import USUAL_MOST, SuccessesBar
from davegui.views.widgets.turn_cards import TurnOrderView

MAX_AREA_CHOICES = 12  # the menu for a mob in an area counts up to this, and then offers them all
MAX_PREPARED = 8  # how many fighters are described ahead of need, which is as many as the rules cache
USUAL_BUTTONS = 6
WON = {"party": "Every foe is down", "foes": "The whole party is down"}


class FightForm(Form):
    """The widgets of the Fight page."""

    file = "table/fight"

    round: QLabel
    subtitle: ElidedLabel
    join: QPushButton
    players: QPushButton
    end: QPushButton
    next: QPushButton
    order: TurnOrderView
    keys: QLabel
    scroller: QScrollArea
    columns: Reflow
    session: QFrame
    session_slot: QWidget
    no_session: QPushButton
    between_slot: QWidget
    asking_slot: QWidget
    action_slot: QWidget
    result_slot: QWidget
    hits_slot: QWidget
    back_to_hits: QPushButton
    report_slot: QWidget
    fighter_slot: QWidget


class FightPage(View[Table, FightForm]):
    """The page with the turn order, the cards on which a turn is played, and the selected fighter's stat block."""

    def __init__(
        self, doc: Source[Table], context: AppContext, players: CharacterGroup, open_member: Callable[[int], None]
    ) -> None:
        super().__init__(FightForm, doc, context)
        ui = self.ui
        self._open_member = open_member
        self._winners = fight.winners(doc.value)
        self._wants_session = True  # False once the Director has declined to start a game session
        self._last_hit = 0  # the number of the latest hit that the page has seen
        self._result: ResultCard | None = None
        self._is_asking_for_faces = False
        self.players_window: PlayersWindow | None = None
        self.setup = setup = TurnSetup(doc)
        setup.setParent(self)
        self._rolls = FightRolls(self, doc, context.roller)
        self._actions = actions_of(doc.root, context.roller, "fight")
        self.session = embed(ui.session_slot, SessionButton, doc, context, players)
        self.between = embed(ui.between_slot, BetweenFights, doc, context, self.run)
        self.asking = embed(ui.asking_slot, PlayerRolls, doc, context, self._actions)
        self.asking.asks_for_initiative = True
        ask_for_test = self.asking.ask_for_test
        self.action = embed(ui.action_slot, ActionCard, doc, context, setup, self._rolls, ask_for_test, self._next_turn)
        self.hits = embed(ui.hits_slot, HitCard, doc, context, self._rolls)
        self.report = embed(ui.report_slot, ReportPanel, doc, context, self._actions)
        self.fighter = embed(ui.fighter_slot, FighterCard, doc, context, setup, ask_for_test)
        ui.result_slot.hide()
        self._order = TurnOrderModel(doc)
        ui.order.show_model(self._order)
        ui.order.one_click = lambda _: True
        self.setFocusProxy(ui.order)
        ui.fighter_slot.setFocusProxy(ui.order)
        self._connect()
        self._add_keys()

    def _connect(self) -> None:
        ui, roller = self.ui, self.context.roller
        for signal in (self.setup.changed, self.asking.asked, self._actions.updated):
            signal.connect(self.invalidate)
        roller.rolled.connect(self._show_roller_result)
        roller.changed.connect(self._hide_finished_request)
        ui.order.on_pick(ui.order.with_current(self._select))
        ui.order.on_trigger(self._activate)
        ui.order.initiative_clicked.connect(ui.order.with_current(self._change_initiative))
        ui.order.customContextMenuRequested.connect(self._show_menu_at_card)
        on_click(self.fighter.ui.more, self._show_menu)
        on_click(ui.join, self._offer_joiners)
        on_click(ui.players, self._show_players)
        on_click(ui.end, self._end)
        on_click(ui.next, self._next_turn)
        on_click(ui.back_to_hits, self._clear_results)
        on_click(ui.no_session, self._decline_session)

    def _add_keys(self) -> None:
        """Add the page's shortcuts. Each belongs to a widget, and works only while that widget is in view."""
        keys: list[tuple[str, QWidget, Command]] = [
            ("N", self.ui.next, self._next_turn),
            ("R", self.action, self.action.act),
            ("R", self.asking, self.asking.roll_the_rest),
            ("E", self.action, self.action.send_in_extras),
            ("A", self.action, self.action.next_attack),
            ("B", self.action, self.action.choose_ability),
            ("T", self.action, self.action.choose_test),
            ("U", self.hits.ui.undo, self.hits.take_back),
            ("S", self.hits.ui.offers, self.hits.ui.offers.focus_first),
            ("D", self.fighter.ui.amount, self._focus_damage),
            ("C", self.fighter.conditions, self.fighter.conditions.choose_condition),
            ("M", self.ui.order, self._show_menu_at_card),
        ]
        for key, widget, command in keys:
            QShortcut(QKeySequence(key), widget, command).setAutoRepeat(False)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self.context.show_results_in(self, True)
        when_idle(self, self._warm_up())

    def _warm_up(self) -> Iterator[object]:
        """Style the cards that are still hidden, and describe the fighters, so that no turn's first click is slow."""
        bars: list[ButtonBar] = list(self.findChildren(ButtonBar))
        for bar in bars:
            bar.reserve(USUAL_MOST + 1 if isinstance(bar, SuccessesBar) else USUAL_BUTTONS)
            yield bar
        for card in (self.action, self.hits):
            card.ensurePolished()
            yield card
        for turn in fight.every_turn(self.doc.value)[:MAX_PREPARED]:
            for fighter in members_at(self.doc.value, turn.seats[:1]):
                yield text_of(fighter), automatic_attacks.usual_attack(fighter)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            if self.ui.order.hasFocus():
                self.asking.cancel_test()
                if self.ui.back_to_hits.isVisible():
                    self._clear_results()
            self._focus_next_step()
        super().keyPressEvent(event)

    def hideEvent(self, event: QHideEvent) -> None:
        self.context.show_results_in(self, False)

    def refresh(self) -> None:
        ui, setup = self.ui, self.setup
        setup.follow()
        is_aiming = setup.ability is None and setup.area is None and len(setup.attackers) == 1
        target = setup.target if is_aiming and not self.asking.is_asking else None
        area = () if setup.attack_made or self.asking.is_asking else setup.area or ()
        self._order.load(setup.turns, target, area)
        if setup.selected and ui.order.current != setup.selected:
            ui.order.select(setup.selected.seat)
        self._show_heading()
        self._show_cards()

    def _show_heading(self) -> None:
        ui, table = self.ui, self.doc.value
        winners, has_begun = fight.winners(table), table.fight.has_begun
        if winners and winners != self._winners:
            announce(self, WON[winners])
        self._winners = winners
        ui.round.setText(f"Round {table.fight.round:,}" if has_begun else "No fight is on")
        ui.subtitle.setText(joined(" · ", WON[winners] if winners else "", table.fight.encounter))
        for widget in (ui.join, ui.end, ui.next, ui.keys):
            widget.setVisible(has_begun)
        for button, is_main in ((ui.end, bool(winners)), (ui.next, not winners)):
            set_role(button, "primary" if is_main else "")
        ui.next.setEnabled(bool(table.fight.order) and not fight.is_gathering(table))

    def _show_cards(self) -> None:
        """Show the cards that this moment of the fight needs, and hide the others."""
        ui, table = self.ui, self.doc.value
        last_hit = max((hit.number for hit in fight_hits.open_hits(table)), default=0)
        is_new_hit, self._last_hit = last_hit > self._last_hit, last_hit
        if is_new_hit:
            self._clear_results()
        self._actions.report.prune()
        is_asking, has_report = self.asking.is_asking, bool(self._actions.report.lines)
        focus = QApplication.focusWidget()
        shown = {
            ui.session: table.fight.has_begun and self._wants_session and not table.journal.running,
            ui.between_slot: not table.fight.has_begun,
            ui.asking_slot: is_asking,
            ui.action_slot: not is_asking and self.setup.actor is not None,
            ui.hits_slot: not has_report,
            ui.back_to_hits: has_report and last_hit > 0 and not is_asking,
            ui.report_slot: has_report,
        }
        for widget, is_shown in sorted(shown.items(), key=lambda pair: pair[1]):  # Hide first, so that nothing jumps.
            widget.setVisible(is_shown)
        if focus and self.isAncestorOf(focus) and not focus.isVisible():
            self._focus_next_step()

    def _focus_next_step(self) -> None:
        """Give the keys to the field for Initiative while that is asked for, and otherwise to the turn order."""
        total = self.asking.ui.total
        (total if total.isVisible() else self.ui.order).setFocus()

    def _focus_damage(self) -> None:
        """Give the keys to the damage field, which a narrow window has to scroll to."""
        self.fighter.ui.amount.setFocus()
        self.ui.scroller.ensureWidgetVisible(self.fighter.ui.damage)

    def _clear_results(self) -> None:
        """Put away the results of tests, contests and Initiative, which can then no longer be re-rolled."""
        self.ui.result_slot.hide()
        if self._actions.report.lines:
            self._actions.close()

    def _show_roller_result(self) -> None:
        """Show the roller's own card for a contest, a Jackpot or a request for real dice."""
        roller = self.context.roller
        is_listed = any(line.roll is roller.latest for line in self._actions.report.lines)
        is_shown_elsewhere = not roller.notice and (is_listed or roller.latest is self._rolls.revised_roll)
        if self.isVisible() and (roller.request or not is_shown_elsewhere):
            self._result = self._result or embed(self.ui.result_slot, ResultCard, self.context)
            self.ui.result_slot.show()
            self._result.show_latest()
            self._is_asking_for_faces = roller.request is not None
        else:
            self.ui.result_slot.hide()

    def _hide_finished_request(self) -> None:
        if self._is_asking_for_faces and not self.context.roller.request:
            self._is_asking_for_faces = False
            self.ui.result_slot.hide()
            self._focus_next_step()

    def _select(self, turn: Turn) -> None:
        if turn != self.setup.selected:
            self.setup.select(turn.seat)

    def _activate(self, turn: Turn) -> None:
        """Handle a click or Enter on a card: ask for that player's roll, or switch whether they are in the area."""
        setup = self.setup
        standing = len(fight.standing(self.doc.value, turn))
        if self.asking.is_asking:
            self.asking.choose(turn.seat)
        elif setup.area is None or setup.attack_made:
            return
        elif standing < 2:
            setup.put_in_area(turn, int(not any(seat in setup.area for seat in turn.seats)))
        else:
            labels = {number: f"{number} of them" for number in range(1, min(standing, MAX_AREA_CHOICES + 1))}
            labels |= {standing: f"All {standing:,}", 0: "None of them"}
            items = [(label, partial(setup.put_in_area, turn, number)) for number, label in labels.items()]
            pop_up_menu(self.ui.order, items, self.ui.order.below_current())

    def _show_menu_at_card(self) -> None:
        self._show_menu(self.ui.order.below_current())

    def _show_menu(self, at: QPoint | None = None) -> None:
        """Open the menu of what the selected fighter can do besides taking their turn."""
        table, turn = self.doc.value, self.setup.selected
        if turn is None:
            return
        name = fight.turn_title(table, turn)
        items: list[tuple[str, Command]] = [
            (label, partial(self.doc.apply, f"{name}: {label}", edit))
            for label, edit in fight_menus.order_edits(table, turn)
        ]
        if turn != self.setup.actor and fight.standing(table, turn):
            label = "Act" if turn == fight.current_turn(table) else "Act out of Turn"
            items.insert(0, (label, partial(self.setup.act_as, turn.seat)))
        if turn in table.fight.order:
            items.append(("Change Initiative…", partial(self._change_initiative, turn)))
        items.append(("Open in the Builder", partial(self._open_member, fight.leader_of(table, turn).seat)))
        pop_up_menu(self.fighter.ui.more, items, at)

    def _change_initiative(self, turn: Turn) -> None:
        def change(total: int) -> None:
            self.doc.apply("Initiative", lambda table: fight.set_initiative(table, {turn.seat: total}))

        if turn in self.doc.value.fight.order:
            question = f"Initiative of {fight.turn_title(self.doc.value, turn)}"
            ask_number(self.ui.round, self.context, question, turn.initiative, change)

    def _pass_on(self, name: str, edit: TableEdit) -> bool:
        """Apply an edit that ends the turn, and put away whatever belonged to that turn."""
        if not self.doc.apply(name, edit):
            return False
        self._rolls.cancel_request()
        self.asking.cancel_test()
        self._clear_results()
        self.ui.scroller.verticalScrollBar().setValue(0)
        self.ui.order.setFocus()
        return True

    def _next_turn(self) -> bool:
        if not self._pass_on("Next turn", fight.next_turn):
            return False
        table = self.doc.value
        self.ui.order.scrollTo(self.ui.order.rows.index(table.fight.turn, 0))
        announce(self, f"{fight.turn_title(table, table.fight.order[table.fight.turn])} acts", "turn")
        return True

    def _end(self) -> None:
        if self._pass_on("End the fight", fight.end):
            self._wants_session = True

    def _decline_session(self) -> None:
        self._wants_session = False
        self.invalidate()

    def _offer_joiners(self) -> None:
        table = self.doc.value
        groups = {
            heading: [(label, partial(self._bring_in, "Join the fight", edit)) for label, edit in edits]
            for heading, edits in fight_menus.joiners(table, self.context.setting_of(table)).items()
        }
        if any(groups.values()):
            pop_up_groups(self.ui.join, groups)
        else:
            self.context.message.emit("Everybody is in the fight. Prepare more foes on the Encounters page.")

    def _bring_in(self, name: str, edit: TableEdit) -> None:
        if self.doc.apply(name, edit):
            self.ui.order.setFocus()
            self.asking.ask_for_initiative()
            when_idle(self, self._warm_up())

    def run(self, encounter: Encounter | None) -> None:
        """Start an encounter or, given None, a fight of the whole cast, and ask for Initiative."""
        if encounter is None:
            self._bring_in("Start a fight", fight.begin)
        else:
            setting = self.context.setting_of(self.doc.value)
            self._bring_in(f"Run {encounter.title}", partial(encounters.start, encounter=encounter, setting=setting))

    def _show_players(self) -> None:
        """Open the players' window. It has no parent, so that it can lie behind the Director's window."""
        if self.players_window is None:
            self.players_window = PlayersWindow(self.doc, self.context)
            self.destroyed.connect(self.players_window.deleteLater)
        self.players_window.open_beside(self)
