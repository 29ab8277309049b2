"""What a player may want to read or use in a scene, besides the rolls."""

from typing import NamedTuple

from davegui.rules.basics.entries import Edge, Entry, Gear, Species, Strangecraft
from davegui.rules.character.character import Character
from davegui.rules.character.traits import is_strong, own_entries
from davegui.rules.play import abilities
from davegui.rules.play.abilities import Action


class Thing(NamedTuple):
    """With none of its parts, it stands for all the drawbacks."""

    key: tuple[str | int, ...]
    entry: Entry | None = None
    grade: int = 1
    action: Action | None = None
    item: int | None = None  # an index into the gear
    companion: Character | None = None


def drawbacks(character: Character) -> dict[str, str]:
    """By what brings each."""
    found = {}
    for entry, _ in own_entries(character):
        if isinstance(entry, Edge | Species):
            found[entry.title] = entry.drawback.strip()
        elif isinstance(entry, Strangecraft) and is_strong(character):
            found[entry.title] = entry.weakness.strip()
    return {title: text for title, text in found.items() if text}


def is_spent_in_use(item: Gear) -> bool:
    """Whether to use it can be to have one fewer."""
    return item.use != "none" or item.kind == "other"


def things(character: Character) -> list[Thing]:
    """The drawbacks, companions, abilities, what is carried, and then whatever else has a rule. Each is listed once."""
    own = own_entries(character)
    givers = {entry.title: (entry, grade) for entry, grade in (*((item, 1) for item in character.gear), *own)}
    actions = abilities.actions(character)
    found = [Thing(("drawbacks",))] if drawbacks(character) else []
    found += [Thing(("companion", each.identity), companion=each) for each in character.companions]
    for action in actions:
        if action.item is None:
            entry, grade = givers.get(action.name, (None, 1))
            found.append(Thing(("ability", action.name, action.ability.text), entry, grade, action))
    healing = {action.item: action for action in actions}
    carried = [Thing(("gear", index), item, 1, healing.get(index), index) for index, item in enumerate(character.gear)]
    found += sorted(carried, key=lambda thing: character.gear[thing.item or 0].use == "none")
    used = {action.name for action in actions}
    found += [Thing(("entry", entry.title), entry, grade) for entry, grade in own if entry.title not in used]
    return found
