"""A fight at the Table: the order, whose turn it is, and attacks and contests between any two."""

from functools import partial

from PySide6.QtCore import Signal

from davegui.models.documents.crowd import member, seated
from davegui.models.documents.document import Cause, Source
from davegui.models.items.cast import STATUS_ICONS
from davegui.models.items.rows import Cell, RowsModel
from davegui.models.items.trackers import GUARDING
from davegui.models.rolling.roll import Bout
from davegui.models.session import Session
from davegui.rules.basics.dice import Pool
from davegui.rules.character import condition
from davegui.rules.character.character import Character
from davegui.rules.directing import fight, table
from davegui.rules.directing.table import Table, Turn
from davegui.rules.play import combat, pools, results
from davegui.rules.play.results import Result
from davegui.views.binding import controls
from davegui.views.binding.controls import fill, listen, read
from davegui.views.binding.view import View
from davegui.views.character.hit import HitPanel
from davegui.views.character.report import SummaryPanel


class FightPage(View[Table]):
    form = "table/fight"
    attacker_chosen = Signal(int)

    def __init__(self, doc: Source[Table], session: Session) -> None:
        super().__init__(doc, session, fields=False)
        ui = self.ui
        self._turns: RowsModel[Turn] = RowsModel(self._turn_cell, lambda turn: turn.seat)
        self._attack: Bout | None = None
        self._struck = 0  # the seat of the last attack's target
        self._acting, self._armed = (0, 0), 0
        self._attacker = member(doc, lambda: read(ui.attacker))
        self._target = member(doc, lambda: read(ui.target))
        self._guard = controls.Binder(self, [ui.guarding], self._attacker, GUARDING)
        self.summary = self.put(ui.summary_slot, SummaryPanel(doc, session, "fight"))
        self.summary.ui.lines.setProperty("empty", "Initiative rolls and the outcome of each attack show here.")
        self.hit = self.put(ui.hit_slot, HitPanel(member(doc, lambda: self._struck), session))
        self.hit.landed.connect(self._landed)
        ui.order.attach(self._turns, buttons=True)
        ui.order.triggered.connect(lambda turn, _: self._aim(turn.seat))
        listen(ui.attacker, self._new_attacker)
        listen(ui.target, self._show_sides)
        listen(ui.weapon, self._show_sides)
        session.roller.rolled.connect(self.invalidate)
        self.on_click(
            initiative=self._roll_initiative,
            next=self._next_turn,
            end=self._end,
            attack=self._roll_attack,
            contest=self._roll_contest,
        )

    def _turn_cell(self, turn: Turn) -> Cell:
        c = table.member(self.doc.value, turn.seat)
        if c is None:
            return Cell()
        if condition.is_down(c):
            status = condition.status(c)
            return Cell(c.title, "", status, "bad", STATUS_ICONS[status], dim=True)
        tip = f"{c.title}\nClick to make this the target"
        if c is fight.acting(self.doc.value):
            return Cell(c.title, "", f"Now · {turn.initiative}", "accent", "arrow-right", tip=tip)
        return Cell(c.title, "", str(turn.initiative), "muted", "circle", tip=tip)

    def refresh(self) -> None:
        ui, t = self.ui, self.doc.value
        self._turns.show(t.fight.order)
        ui.round.setText(f"Round {t.fight.round}" if t.fight.order else "No fight")
        ui.next.setEnabled(bool(t.fight.order))
        ui.end.setEnabled(bool(t.fight.order))
        ui.initiative.setEnabled(len(t.fight.order) < len(t.cast))
        names = [(c.seat, c.title) for c in t.cast]
        fill(ui.attacker, names)
        fill(ui.target, names)
        if (acting := fight.acting(t)) and self._acting != (acting.seat, t.fight.round):
            self._acting = acting.seat, t.fight.round
            controls.write(ui.attacker, acting.seat)
            ui.order.scrollTo(self._turns.index(t.fight.turn, 0))
            self._new_attacker()
        elif read(ui.target) == read(ui.attacker) and len(names) > 1:
            self._find_foe()
        else:
            self._show_sides()
        self._show_attack()

    def _new_attacker(self) -> None:
        self._find_foe()
        self.attacker_chosen.emit(read(self.ui.attacker))

    def _find_foe(self) -> None:
        """Keep the target if it is standing and on the other side, or else take the first who is."""
        if self._attacker.exists:
            foes = fight.foes(self.doc.value, self._attacker.value)
            if foes and read(self.ui.target) not in foes:
                controls.write(self.ui.target, foes[0])
        self._show_sides()

    def _next_turn(self) -> None:
        self.summary.model.close()  # the order holds once somebody has acted
        self.doc.apply("Next turn", fight.next_turn)

    def _end(self) -> None:
        self.summary.model.close()
        self._attack, self._acting = None, (0, 0)
        self.doc.apply("End the fight", fight.end)

    def _aim(self, seat: int) -> None:
        controls.write(self.ui.target, seat)
        self._show_sides()

    def _show_sides(self) -> None:
        ui, ready = self.ui, self._attacker.exists and read(self.ui.attacker) != read(self.ui.target)
        if self._attacker.exists:
            # Another attacker starts from their own first weapon.
            same, self._armed = self._armed == read(ui.attacker), read(ui.attacker)
            attacks_first = sorted(pools.contest_pools(self._attacker.value), key=lambda pool: not pool.per_success)
            fill(ui.weapon, ((pool, pool.label) for pool in attacks_first), None, by_text=same)
            fill(ui.resists, ((pool, pool.label) for pool in pools.contest_pools(self._target.value)), by_text=True)
            self._guard.model.sync()
        ui.guarding.setVisible(self._attacker.exists and combat.can_guard(self._attacker.value))
        ui.attack.setEnabled(ready and read(ui.weapon).per_success > 0)
        ui.contest.setEnabled(ready)

    def _roll_initiative(self) -> None:
        def enter(bouts: list[Bout]) -> None:
            totals = {who.value.seat: bout.result.throw.total for bout in bouts if (who := bout.parties[0])}
            self.doc.apply("Initiative", lambda t: fight.enter(t, totals))

        entered = {turn.seat for turn in self.doc.value.fight.order}
        seats = [c.seat for c in self.doc.value.cast if c.seat not in entered]
        self._attack = None
        self.summary.model.roll(seated(self.doc, lambda: seats), "Roll Initiative", pools.initiative_pool, enter)

    def _sides(self) -> tuple[Pool, Source[Character], Source[Character]]:
        """As they are now, whatever is chosen later."""
        attacker, target = read(self.ui.attacker), read(self.ui.target)
        return read(self.ui.weapon), member(self.doc, lambda: attacker), member(self.doc, lambda: target)

    def _roll_attack(self) -> None:
        pool, attacker, target = self._sides()

        def lands(bout: Bout, before: Result | None) -> None:
            if before is None or bout is self._attack:
                self._attack, self._struck = bout, target.value.seat
                self.hit.set_hit(combat.hit_of(bout.result.throw), fresh=before is None)

        self.session.roller.roll(pool, attacker, other=target, lands=lands)

    def _roll_contest(self) -> None:
        pool, attacker, target = self._sides()
        self.session.roller.roll(pool, attacker, read(self.ui.resists), target)

    def _show_attack(self) -> None:
        if self._attack and not self._attack.is_open:
            self._attack = None
        ui, bout = self.ui, self._attack
        ui.outcome.setCurrentWidget(ui.attack_page if bout else ui.summary_slot)
        if bout:
            ui.blow.setText(f"{results.headline(bout.result)} · {bout.title}")
            ui.offers.offer([(bout.label(o), partial(self.session.roller.take, bout, o)) for o in bout.offers()])
            ui.hit_slot.setVisible(bout.dealt is None and bout.result.choosing is None)

    def _landed(self, cause: Cause, dealt: int) -> None:
        if self._attack:
            self._attack.hit = cause, dealt
            self.session.roller.changed.emit()
        self.invalidate()
