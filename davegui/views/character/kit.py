"""The panel on the Play page that lists the abilities, gear and rules that a character can use."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from davegui.models.app_context import AppContext
from davegui.models.documents.document import Source
from davegui.models.item_models.play import thing_cell
from davegui.models.item_models.rows import Cell, RowsModel
from davegui.models.rolling import ability_targets
from davegui.models.rolling.ability_targets import TargetChoice
from davegui.models.rolling.live_roll import Party
from davegui.rules.basics.effects import Ability
from davegui.rules.basics.entries import Gear
from davegui.rules.building import equipment
from davegui.rules.character import owned_gear
from davegui.rules.character.character import Character
from davegui.rules.play import abilities, at_hand, conditions, reward_rolls, trackers
from davegui.rules.play.abilities import UsableAbility
from davegui.rules.play.at_hand import Thing
from davegui.views.binding.form import Form
from davegui.views.binding.view import View
from davegui.views.entries.entry_html import companion_html, entry_html, paragraph
from davegui.views.widgets.button_bar import ButtonBar
from davegui.views.widgets.combo import Combo
from davegui.views.widgets.controls import Command
from davegui.views.widgets.prose_pane import ProsePane
from davegui.views.widgets.rows_view import RowsView


class KitForm(Form):
    """The widgets of the abilities and gear panel."""

    file = "character/kit"

    things: RowsView[Thing]
    text: ProsePane
    aim_row: QWidget
    aim: Combo[TargetChoice]
    uses: ButtonBar


class KitPanel(View[Character, KitForm]):
    """A panel that lists abilities and gear. Selecting a row only shows its text; the buttons below use or spend it."""

    def __init__(self, doc: Source[Character], context: AppContext, visit: Callable[[str], None]) -> None:
        """`visit` opens the pages of the companion with that id."""
        super().__init__(KitForm, doc, context)
        ui = self.ui
        self._visit = visit
        self._aims: dict[Ability, TargetChoice] = {}  # each ability has its own, or a potion could go to the last foe
        self._things: RowsModel[Thing] = RowsModel(self._cell, lambda thing: thing.key)
        ui.things.attach(self._things)
        ui.things.on_pick(self._show_thing)
        ui.things.on_trigger(lambda _: ui.uses.focus_first())
        ui.aim.on_change(self._aim_at)
        context.subject_changed.connect(self.invalidate)  # who else is open may have changed

    def refresh(self) -> None:
        self._things.show(at_hand.things(self.doc.value))
        self._show_thing()

    def _aim(self, action: UsableAbility) -> TargetChoice:
        return self._aims.get(action.ability, "stranger" if action.ability.target == "other" else "myself")

    def _aim_at(self, aim: TargetChoice) -> None:
        if (thing := self.ui.things.current) and thing.action:
            self._aims[thing.action.ability] = aim
            self.invalidate()

    def _target(self, action: UsableAbility) -> Party:
        return ability_targets.target_source(self.context.workspace, self.doc, self._aim(action))

    def _target_value(self, action: UsableAbility | None) -> Character | None:
        target = self._target(action) if action else None
        return target.value if target else None

    def _cell(self, thing: Thing) -> Cell:
        return thing_cell(self.doc.value, thing, self._target_value(thing.action))

    def _show_thing(self) -> None:
        ui = self.ui
        thing = ui.things.current
        aimed = thing.action if thing and thing.action and thing.action.ability.needs_target else None
        ui.text.show_html(self._html(thing) if thing else "")
        ui.uses.offer(self._uses(thing) if thing else [])
        ui.aim_row.setVisible(aimed is not None)
        if aimed:
            myself: list[tuple[TargetChoice, str]] = [] if aimed.ability.target == "other" else [("myself", "Myself")]
            others = ability_targets.possible_targets(self.context.workspace, self.doc)
            ui.aim.offer(
                [*myself, *others, ability_targets.UNLISTED_TARGET],
                self._aim(aimed) if self._target(aimed) else "stranger",
            )

    def _html(self, thing: Thing) -> str:
        character = self.doc.value
        if thing.companion:
            return companion_html(thing.companion)
        if not (thing.entry or thing.action):
            return "".join(paragraph(text, f"{title}:", "bad") for title, text in at_hand.drawbacks(character).items())
        action = thing.action
        reason = abilities.why_not_use(character, action, self._target_value(action)) if action else ""
        more = []
        if isinstance(item := thing.entry, Gear):
            more.append(paragraph(equipment.summary(character.rules, item), tone="accent"))
            more += [paragraph(each.text or "A Quality.", f"{each.title}:", "accent") for each in item.qualities]
        if action and thing.item is None:
            more.append(paragraph(f"{action.ability.description}.", f"{action.ability.price}:", "accent"))
            more.append(paragraph(conditions.describe_condition(action.confers) if action.confers else ""))
        if thing.entry:
            return entry_html(thing.entry, reason, brief=True, more="".join(more))
        return "".join([paragraph(f"{reason}." if reason else "", tone="bad"), *more])

    def _uses(self, thing: Thing) -> list[tuple[str, Command]]:
        if thing.companion:
            return [(f"Open {thing.companion.title}", partial(self._visit, thing.companion.identity))]
        if action := thing.action:
            label = f"Use ({action.ability.price})" if action.item is None else "Use one"
            return [(label, partial(self._use, action))]
        if thing.item is None or not (item := owned_gear.get(self.doc.value, thing.item)).quantity:
            return []
        uses: list[tuple[str, Command]] = []
        if at_hand.is_spent_in_use(item):
            uses.append(("Use one", partial(self._use_one, thing.item)))
        if item.kind != "other":
            verb = "Stow" if item.equipped else {"armor": "Wear", "heirloom": "Attune"}.get(item.kind, "Draw")
            edit = partial(equipment.equip, item_id=thing.item, on=not item.equipped)
            uses.append((verb, partial(self.doc.apply, f"{verb} {item.title}", edit)))
        return uses

    def _use(self, action: UsableAbility) -> None:
        if text := ability_targets.use_ability(self.doc, action, self._target(action)):
            self.context.told.emit(text)

    def _use_one(self, item_id: str) -> None:
        character = self.doc.value
        item = owned_gear.get(character, item_id)
        use_up = partial(equipment.use_up, item_id=item_id)
        if item.use == "restorative" and not trackers.why_not_decontaminate(character):
            self.context.roller.roll_gain(reward_rolls.restorative(character)._replace(pay=use_up), self.doc)
        elif self.doc.apply(f"Use {item.title}", use_up):
            self.context.told.emit(f"{item.title}: {item.quantity - 1:,} left.")
