"""The Pack section of the Play page: money, gear and companions."""

from collections.abc import Callable, Iterator
from functools import partial

from PySide6.QtWidgets import QPushButton, QWidget

from davegui.art import art_of
from davegui.models.app_context import AppContext
from davegui.models.documents.character_sources import companion_source
from davegui.models.documents.document import Source
from davegui.models.documents.linked_steps import one_action
from davegui.models.item_models.shared_fields import MONEY
from davegui.models.rolling import ability_targets
from davegui.rules.basics.entries import Gear
from davegui.rules.basics.stats import STATS
from davegui.rules.basics.words import joined, sentence, with_count, with_quantity
from davegui.rules.building import equipment
from davegui.rules.character import health
from davegui.rules.character.character import Character
from davegui.rules.play import abilities, conditions, dice_pools, reward_rolls, supplies, trackers
from davegui.sheet.content.actions import initiative_of
from davegui.sheet.content.entries import entry_text
from davegui.views.binding.form import Form, embed
from davegui.views.binding.view import View
from davegui.views.files.dialogs import pop_up_menu
from davegui.views.play.talents import Talents
from davegui.views.widgets.action_list import ActionList
from davegui.views.widgets.action_row import Row, RowLook
from davegui.views.widgets.controls import Command, on_click
from davegui.views.widgets.heading import Heading
from davegui.views.widgets.number_edit import NumberEdit
from davegui.views.widgets.popover import Popover

MenuItem = tuple[str, Command]


class PackForm(Form):
    """The widgets of the Pack section."""

    file = "play/pack"
    edits = (Character,)

    heading: Heading
    add_item: QPushButton
    money: NumberEdit
    amount: NumberEdit
    spend: QPushButton
    gain: QPushButton
    things: ActionList


class Pack(View[Character, PackForm]):
    """The character's money, gear and companions. A click on an item or a companion opens a menu of what to do."""

    def __init__(
        self, doc: Source[Character], context: AppContext, talents: Talents, visit: Callable[[str], None]
    ) -> None:
        """`visit` opens the pages of the companion with that id."""
        super().__init__(PackForm, doc, context, MONEY)
        ui = self.ui
        self._talents = talents
        self._visit = visit
        ui.amount.on_enter(ui.spend.setFocus)
        on_click(ui.spend, lambda: self._move_money("Spend", equipment.spend))
        on_click(ui.gain, lambda: self._move_money("Gain", equipment.earn))
        ui.add_item.setShortcut("Ctrl+L")
        on_click(ui.add_item, self._ask_for_item)

    def refresh(self) -> None:
        if self.ui.money.suffix() != (suffix := f" {self.doc.value.rules.currency[:20]}"):
            self.ui.money.setSuffix(suffix)
        self.ui.things.show_rows(self._rows())

    def _rows(self) -> Iterator[Row]:
        character = self.doc.value
        for companion in character.companions:
            wounds = companion.play.wounds
            state = health.status_text(companion) or (with_count(wounds, "Wound") if wounds else "unhurt")
            text = joined(", ", companion.title, state, conditions.conditions_line(companion))
            look = RowLook("", text, art_of(companion), "bad" if wounds else "accent")
            yield Row(look, partial(self._show_companion_menu, companion_source(self.doc, companion.identity)))
        for item in character.build.gear:
            charges = supplies.supply(item, "charges").text if item.charges else ""
            text = joined(", ", with_quantity(item.title, item.quantity), charges)
            if item.quantity:
                yield Row(RowLook("", text, art_of(item), "muted", dim=not item.in_use), partial(self._show_menu, item))

    def _move_money(self, verb: str, edit: Callable[[Character, int], Character]) -> None:
        amount = self.ui.amount.value()
        if not amount:
            self.ui.amount.setFocus()
        elif self.doc.apply(f"{verb} {amount:,} {self.doc.value.rules.currency}", lambda old: edit(old, amount)):
            self.ui.amount.show_value(0)

    def _ask_for_item(self) -> None:
        from davegui.views.play.add_item import AddItem

        popover = Popover(self.ui.add_item)
        popover.open(embed(popover, AddItem, self.doc, self.context).ui.name)

    def _show_menu(self, item: Gear, row: QWidget) -> None:
        facts = joined(", ", equipment.summary(self.doc.value.rules, item), "" if item.in_use else "stowed")
        qualities = (f"{each.title}: {entry_text(each).text}" for each in item.qualities)
        about = joined("\n", item.title, sentence(facts), entry_text(item).text, *qualities)
        pop_up_menu(row, [*self._uses(item), *self._upkeep(item), *self._gifts(item)], about=about)

    def _edit(self, label: str, undo_name: str, edit: Callable[[Character], Character]) -> MenuItem:
        return label, partial(self.doc.apply, undo_name, edit)

    def _uses(self, item: Gear) -> list[MenuItem]:
        character = self.doc.value
        if action := next((each for each in abilities.usable_abilities(character) if each.item == item.item_id), None):
            return self._talents.uses(action, art_of(item))
        use_once = partial(equipment.use_once, item_id=item.item_id)
        if item.use == "restorative" and not trackers.why_not_decontaminate(character):
            reward = reward_rolls.restorative(character)._replace(pay=use_once)
            return [("Use one", partial(self.context.roller.roll_gain, reward, self.doc))]
        if item.charges:
            return [self._edit("Use a charge", f"Use {item.title}", use_once)]
        is_spent_in_use = item.use != "none" or item.kind == "other"
        return [self._edit("Use one up", f"Use {item.title}", use_once)] if is_spent_in_use else []

    def _upkeep(self, item: Gear) -> Iterator[MenuItem]:
        if item.kind != "other":
            verb = "Stow" if item.equipped else {"armor": "Wear", "heirloom": "Attune"}.get(item.kind, "Draw")
            equip = partial(equipment.equip, item_id=item.item_id, on=not item.equipped)
            yield self._edit(verb, f"{verb} {item.title}", equip)
        for each in supplies.supplies_of(self.doc.value, item.item_id):
            if each.left < each.full:
                restock = partial(supplies.restock, item_id=item.item_id, kind=each.kind)
                yield self._edit(f"Restock ({each.text})", f"Restock {item.title}", restock)

    def _gifts(self, item: Gear) -> Iterator[MenuItem]:
        """Yield an item for each character who can be given this gear. A Trademark Item stays with its owner."""
        for other in [] if item.qualities else ability_targets.others_within_reach(self.context.workspace, self.doc):
            amounts = {1: "one ", item.quantity: "all "} if item.quantity > 1 else {1: ""}
            for number, word in amounts.items():
                yield f"Give {word}to {other.value.title}", partial(self._hand_over, self.doc, other, item, number)

    def _hand_over(self, giver: Source[Character], taker: Source[Character], item: Gear, number: int) -> None:
        name = f"Give {with_quantity(item.title, number)} to {taker.value.title}"
        with one_action(name, giver.root, taker.root):
            if giver.apply(name, lambda old: equipment.without_pieces(old, item.item_id, number)):
                taker.apply(name, lambda old: equipment.add_item(old, equipment.pieces_of(item, number)))

    def _show_companion_menu(self, source: Source[Character], row: QWidget) -> None:
        companion = source.value
        wound = partial(source.apply, "Take a Wound", trackers.add_wound)
        heal = partial(source.apply, "Heal a Wound", trackers.heal_wounds)
        items: list[MenuItem] = [] if health.is_down(companion) else [("Take a Wound", wound)]
        items += [("Heal a Wound", heal)] if companion.play.wounds else []
        stats = (dice_pools.stat_pool(companion, stat) for stat in STATS)
        for pool in (*dice_pools.attacks(companion), *stats, dice_pools.initiative_pool(companion)):
            roll = partial(self.context.next_roll.roll_now, pool, source)
            dice = initiative_of(companion) if pool.adds_faces else dice_pools.roll_text(pool)
            items.append((f"Roll {pool.label} ({dice})", roll))
        items += [
            (
                f"Take back {with_quantity(item.title, item.quantity)}",
                partial(self._hand_over, source, self.doc, item, item.quantity),
            )
            for item in companion.build.gear
            if item.quantity and not item.is_part_of_body
        ]
        items.append((f"Open the pages of {companion.title}", partial(self._visit, companion.identity)))
        pop_up_menu(row, items, about=joined("\n", companion.title, companion.concept.strip()))
