"""The rows of the Play page for what a character can do: attacks, Knacks, abilities and drawbacks."""

from collections.abc import Callable, Iterator
from functools import partial

from PySide6.QtWidgets import QWidget

from davegui.models.app_context import AppContext
from davegui.models.documents.document import Source
from davegui.models.rolling import ability_targets
from davegui.models.rolling.live_roll import Party
from davegui.models.rolling.notice import Notice, Offer
from davegui.rules.basics.dice import Pool, RollKey
from davegui.rules.basics.values import name_key
from davegui.rules.basics.words import joined, sentence
from davegui.rules.building import equipment
from davegui.rules.character.character import Character
from davegui.rules.character.traits import own_entries
from davegui.rules.play import abilities, dice_pools, roll_costs, supplies
from davegui.rules.play.abilities import UsableAbility
from davegui.sheet.content.actions import AbilityText
from davegui.sheet.content.attacks import AttackText, AttackVariant
from davegui.sheet.content.character import SheetContent
from davegui.sheet.content.entries import entry_text
from davegui.views.files.dialogs import pop_up_menu
from davegui.views.theme import is_high_contrast
from davegui.views.widgets.action_list import ActionList
from davegui.views.widgets.action_row import KNACK_DIE, Row, RowLook
from davegui.views.widgets.controls import Command

MAX_ALLIES = 12  # how many open characters an ability for all allies is offered to


class Talents:
    """Turns the sheet's description of a character into rows that roll or use what they describe."""

    def __init__(self, doc: Source[Character], context: AppContext, ability_list: ActionList, refresh: Command) -> None:
        self._doc = doc
        self._context = context
        self._abilities = ability_list
        self._refresh = refresh
        self._switched_on: dict[RollKey, list[str]] = {}  # the labels of the variants that are on, for each attack

    def roll(self, pool: Pool) -> None:
        self._context.next_roll.roll_now(pool, self._doc)

    def attack_rows(self, content: SheetContent) -> Iterator[Row]:
        for attack in content.attacks:
            labels = self._switched_on.get(attack.pool.key, [])
            pool = attack.pool_with(*(each for each in attack.variants if each.label in labels))
            reason = roll_costs.why_not_roll(self._doc.value, pool)
            facts = (attack.remarks, *(each.text for each in attack.supplies), "stowed" if attack.stowed else "")
            qualities = " ".join(f"{each.label}: {each.text}" for each in attack.qualities)
            text = joined("  ·  ", dice_pools.damage_text(pool), *facts)
            look = RowLook(
                f"{attack.name}\n", text, attack.art, pool.stat or "accent", dice_pools.roll_text(pool), reason
            )
            switches = [
                Offer(each.label, partial(self._switch, attack, each), sentence(each.text), each.label in labels)
                for each in attack.variants
            ]
            yield Row(
                look._replace(dim=bool(reason), footnote=qualities), partial(self._attack, attack, pool), switches
            )

    def _switch(self, attack: AttackText, variant: AttackVariant) -> None:
        """Switch a variant of an attack on or off. One Bane is on at a time."""
        labels = self._switched_on.get(attack.pool.key, [])
        is_bane = bool(variant.pool.bane)
        kept = [each.label for each in attack.variants if each.label in labels and bool(each.pool.bane) != is_bane]
        self._switched_on[attack.pool.key] = kept if variant.label in labels else [*kept, variant.label]
        self._refresh()

    def _attack(self, attack: AttackText, pool: Pool, row: QWidget) -> None:
        """Roll the attack. For a weapon that is stowed or empty, offer to put that right instead."""
        weapon, empty = pool.weapon or pool.charged_item, [each for each in attack.supplies if not each.left]
        if weapon and empty and (reason := roll_costs.why_not_roll(self._doc.value, pool)):
            restock = partial(supplies.restock, item_id=weapon, kind=empty[0].kind)
            pop_up_menu(row, [("Restock", partial(self._doc.apply, f"Restock {attack.name}", restock))], about=reason)
        elif weapon and attack.stowed:
            draw = partial(equipment.equip, item_id=weapon, on=True)
            about = "This weapon is stowed. Drawing it is a Half Action."
            pop_up_menu(row, [("Draw it", partial(self._doc.apply, f"Draw {attack.name}", draw))], about=about)
        else:
            self.roll(pool)

    def knack_rows(self, content: SheetContent) -> Iterator[Row]:
        for each in {(each.stat, each.when): each for each in content.knacks}.values():
            stat = each.stat.title()
            text = f"{each.when} ({stat})" if is_high_contrast() else each.when  # Elsewhere the die's colour tells.
            look = RowLook("", text, KNACK_DIE, each.stat, tip=f"Roll {stat} with Knack from {each.giver}")
            yield Row(look, partial(self._roll_claimed, partial(dice_pools.knack_pool, knack=each.knack)))

    def _roll_claimed(self, pool_of: Callable[[Character], Pool], _: QWidget) -> None:
        self.roll(pool_of(self._doc.value))

    def ability_rows(self, content: SheetContent) -> Iterator[Row]:
        for place, each in enumerate(content.abilities):
            look = RowLook(each.name, each.text, each.art)
            explain = partial(self._explain, each.name, each.text)
            if each.action:
                yield self._usable_row(each, each.action, look, explain, place)
            elif each.price in ("Free", "Always"):
                yield Row(look, explain)
            else:
                yield Row(
                    look._replace(badge=f"{each.price} when hit", tip="This is offered after you take damage."), explain
                )

    def _usable_row(
        self, ability: AbilityText, action: UsableAbility, look: RowLook, explain: Callable[[QWidget], None], place: int
    ) -> Row:
        character = self._doc.value
        if abilities.is_used_up(character, action):
            return Row(
                look._replace(badge="Used today" if action.ability.limit == "day" else "Used", dim=True), explain
            )
        reason = abilities.why_not_use(character, action, None)
        label = "Use" if ability.price == "Free" else ability.price
        use = Offer(label, partial(self._use_on_whom, action, ability.art, place), f"Use {ability.name}")
        return Row(look._replace(tip=reason, dim=bool(reason)), explain, [use])

    def _use_on_whom(self, action: UsableAbility, art: str, place: int) -> None:
        """Use an ability, after asking for its target if it has one. `place` is the number of its row."""
        if action.ability.needs_target:
            pop_up_menu(self._abilities.rows[place], self.uses(action, art))
        else:
            self.use(action, art, self._doc)

    def uses(self, action: UsableAbility, art: str) -> list[tuple[str, Command]]:
        """Return a menu item for each character on whom an ability can be used."""
        targets: list[tuple[str, Party]] = [] if action.ability.target == "other" else [("myself", self._doc)]
        others = ability_targets.others_within_reach(self._context.workspace, self._doc)
        targets += [*((each.value.title, each) for each in others), ("someone who is not open here", None)]
        return [
            (f"Use on {name}", partial(self.use, action, art, target))
            for name, target in targets
            if not abilities.is_used_up(self._doc.value, action, target.value if target else None)
        ]

    def use(self, action: UsableAbility, art: str, target: Party) -> None:
        """Use an ability. If it is for all allies, its result offers it to each character who is open here."""
        outcome = ability_targets.use_ability(self._doc, action, target)
        if not outcome:
            return
        workspace, roller = self._context.workspace, self._context.roller
        is_shared = action.ability.target == "allies" and not self._doc.value.seat
        allies = ability_targets.others_within_reach(workspace, self._doc)[:MAX_ALLIES] if is_shared else []

        def share(ally: Source[Character]) -> None:
            allies.remove(ally)
            ally.apply(action.name, partial(abilities.apply_to_target, action=action))
            roller.changed.emit()

        def offers() -> list[Offer]:
            still_open = (ally for ally in allies if ally.root in workspace.documents and ally.exists)
            return [Offer(f"{ally.value.title} too", partial(share, ally)) for ally in still_open]

        roller.report(Notice(self._doc, action.name, sentence(outcome), art=art, offers=offers))

    def other_rows(self, content: SheetContent, is_folded: bool) -> Iterator[Row]:
        """Yield the talents that need no action. A folded row has only the name, and a click opens it."""
        for each in content.other_talents:
            look = (
                RowLook("", each.name, each.art, tip=each.text)
                if is_folded
                else RowLook(each.name, each.text, each.art)
            )
            yield Row(look, partial(self._explain, each.name, each.text))

    def drawback_rows(self, content: SheetContent, is_folded: bool) -> Iterator[Row]:
        """Yield the drawbacks. A folded row has only the name, and a click opens it."""
        for each in content.drawbacks:
            look = (
                RowLook("", each.title, each.art, "bad", tip=each.text) if is_folded else RowLook(each.title, each.text)
            )
            yield Row(look, partial(self._explain, each.title, each.text))

    def _explain(self, title: str, text: str, row: QWidget) -> None:
        """Show the whole text of the entry behind a row, with any rolls that its player has to claim."""
        character = self._doc.value
        held = (entry_text(entry, grade, grade > 1) for entry, grade in own_entries(character) if entry.title == title)
        if wording := next(held, None):
            text = joined("\n", wording.text, *(f"{each.label}: {each.text}" for each in wording.asides))
        pools = [pool for pool in dice_pools.every_pool(character) if pool.key[2:3] == (name_key(title),)]
        rolls = [(f"Roll {pool.stat and pool.stat.title()}: {pool.note}", partial(self.roll, pool)) for pool in pools]
        pop_up_menu(row, rolls, about=f"{title}\n{text}")
