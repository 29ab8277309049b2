"""The chips under a character's name: conditions, Guard, Exhaustion and Contamination."""

from functools import partial

from davegui.models.app_context import AppContext
from davegui.models.documents.character_sources import group_of_one
from davegui.models.documents.document import Source
from davegui.models.rolling.notice import Offer
from davegui.rules.basics.words import sentence, successes, with_count
from davegui.rules.character import health
from davegui.rules.character.character import Character
from davegui.rules.play import clock, combat, conditions, hazard_text
from davegui.views.character.conditions import ConditionsPanel
from davegui.views.play.passing_time import PassingTime


class StatusChips(ConditionsPanel[Character]):
    """The conditions panel of the Play page, with a chip for everything else that is affecting the character."""

    def __init__(self, doc: Source[Character], context: AppContext, time: PassingTime) -> None:
        super().__init__(doc, context, group_of_one(doc))
        self._time = time

    def chips(self) -> list[Offer]:
        character = self.doc.value
        chips = [*self._hazard_chips(), *super().chips()]
        if combat.can_guard(character):
            is_on = character.play.guarding
            guard = partial(
                self.doc.apply, "Lower the Guard" if is_on else "Guard", partial(combat.guard, on=not is_on)
            )
            tip = f"Every attack on you loses {successes(character.rules.guard_successes)} until your next turn."
            chips.append(Offer("Guard", guard, tip, is_on, "accent" if is_on else ""))
        # A Table's fight counts the rounds of its members.
        if not character.seat and (character.play.guarding or conditions.counts_rounds(character)):
            tip = "Press this as your next turn starts. It ends Guard, and takes a round off each condition."
            chips.append(Offer("Next round", partial(self.doc.apply, "Next round", conditions.next_round), tip))
        return chips

    def _hazard_chips(self) -> list[Offer]:
        character = self.doc.value
        show = partial(self._time.show_hazards, self)
        chips = []
        if status := health.status_text(character):
            explain = partial(self.context.rule_wanted.emit, status)
            chips.append(Offer(status, explain, sentence(health.why_not_act(character)), tone="bad"))
        if clock.is_behind(character):
            tip = "The hours after it pass once it is settled. Click to settle it."
            chips.append(Offer("A test is waiting", self._time.show_waiting_test, tip, tone="accent"))
        if health.exhaustion(character) or health.is_starving(character):
            name = f"Exhaustion {health.exhaustion(character)}" if health.exhaustion(character) else "Starving"
            chips.append(Offer(name, show, hazard_text.exhaustion_text(character), tone="accent"))
        if character.rules.contamination:
            stage, points = health.contamination_stage(character), with_count(character.play.contamination, "point")
            name = f"{health.flavour_name(character.rules)}: {health.stage_name(character)}"
            tone = ("", "accent", "accent", "bad", "bad")[stage]
            chips.append(Offer(name, show, f"{points}. {hazard_text.contamination_text(character)}", tone=tone))
        return chips
