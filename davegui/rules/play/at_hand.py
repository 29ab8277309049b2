"""The Play page's list of what a player may want to read or use in a scene, apart from the rolls."""

from typing import NamedTuple

from davegui.rules.basics.entries import Edge, Entry, Gear, Species, Strangecraft
from davegui.rules.character.character import Character
from davegui.rules.character.traits import has_strong_secrets, own_entries
from davegui.rules.play import abilities
from davegui.rules.play.abilities import UsableAbility


class Thing(NamedTuple):
    """One row of the list: a companion, an ability, a piece of gear or another entry.

    A row with no entry, action, item or companion stands for all the character's drawbacks.
    """

    key: tuple[str | int, ...]
    entry: Entry | None = None
    grade: int = 1
    action: UsableAbility | None = None
    item: str | None = None  # the id of a piece of gear
    companion: Character | None = None


def drawbacks(character: Character) -> dict[str, str]:
    """Return the text of each drawback or Weakness, keyed by the title of the entry that brings it."""
    found = {}
    for entry, _ in own_entries(character):
        if isinstance(entry, Edge | Species):
            found[entry.title] = entry.drawback.strip()
        elif isinstance(entry, Strangecraft) and has_strong_secrets(character):
            found[entry.title] = entry.weakness.strip()
    return {title: text for title, text in found.items() if text}


def is_spent_in_use(item: Gear) -> bool:
    """Return whether using the item can reduce its quantity by one."""
    return item.use != "none" or item.kind == "other"


def things(character: Character) -> list[Thing]:
    """Return the rows in order: drawbacks, companions, abilities, gear, and then every other entry. Each is listed
    once.
    """
    own = own_entries(character)
    gear_with_grades = [(item, 1) for item in character.build.gear]
    entries_by_title = {entry.title: (entry, grade) for entry, grade in (*gear_with_grades, *own)}
    actions = abilities.usable_abilities(character)
    found = [Thing(("drawbacks",))] if drawbacks(character) else []
    found += [Thing(("companion", each.identity), companion=each) for each in character.companions]
    for action in actions:
        if action.item is None:
            entry, grade = entries_by_title.get(action.name, (None, 1))
            found.append(Thing(("ability", action.name, action.ability.text), entry, grade, action))
    actions_by_item = {action.item: action for action in actions}
    # Gear that has a use comes before gear that has none.
    for item in sorted(character.build.gear, key=lambda item: item.use == "none"):
        found.append(Thing(("gear", item.item_id), item, 1, actions_by_item.get(item.item_id), item.item_id))
    already_listed = {action.name for action in actions}
    found += [Thing(("entry", entry.title), entry, grade) for entry, grade in own if entry.title not in already_listed]
    return found
