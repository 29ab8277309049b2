"""Encounters, which are fights that the Director prepares ahead: editing who is in each, and starting one."""

import re
from collections.abc import Collection

from msgspec.structs import replace

from davegui.rules.basics.values import Refused, append_at, clamp, name_key, put_at, refuse, remove_at, unused_name
from davegui.rules.basics.words import english_list
from davegui.rules.building import bestiary
from davegui.rules.character.character import Character
from davegui.rules.directing import fight, fight_companions, roster
from davegui.rules.directing.fight_companions import OwnedCompanion
from davegui.rules.directing.table import (
    MAX_COPIES,
    CreatureGroup,
    Encounter,
    Fight,
    Table,
    add_visitors,
    in_party,
    members_at,
    party_of,
)
from davegui.rules.setting.creature import Creature
from davegui.rules.setting.setting import Setting, original_of


def add(table: Table, encounter: Encounter) -> Table:
    """Add an encounter to the Table, under a name that no other encounter has."""
    name = unused_name(encounter.title, (each.title for each in table.encounters))
    return append_at(table, ("encounters",), replace(encounter, name=name))


def remove(table: Table, index: int) -> Table:
    return remove_at(table, ("encounters",), index)


def put(table: Table, index: int, encounter: Encounter) -> Table:
    """Replace the encounter at `index`. If it is renamed while its fight is running, the fight takes the new name."""
    old = table.encounters[index]
    if encounter.name != old.name:
        if any(name_key(each.title) == name_key(encounter.title) for each in remove(table, index).encounters):
            raise Refused(f"Another encounter is called {encounter.title}.")
        if table.fight.encounter == old.title:
            table = put_at(table, ("fight", "encounter"), encounter.title)
    return put_at(table, ("encounters", index), encounter)


def find_by_name(table: Table, name: str) -> Encounter:
    """Return the encounter with this name. If there is none, refuse with a list of the names that there are."""
    for encounter in table.encounters:
        if name_key(encounter.title) == name_key(name):
            return encounter
    known = english_list(f"“{each.title}”" for each in table.encounters) or "none"
    raise Refused(f"{table.title} has no encounter called “{name}”; it has {known}")


def party_against_the_rest(table: Table) -> Encounter:
    """Return an encounter in which the party fights all the other members of the Table."""
    return Encounter(cast=tuple(character.seat for character in table.cast))


def read_name_and_number(text: str) -> tuple[str, int | None]:
    """Return the name and the number in text such as "Zombie x 12", "zombie*12" or "12 Zombie".

    The number is None if the text is only a name.
    """
    text = " ".join(text.split())
    name_first = re.fullmatch(r"(?P<name>.*?)(?: ?[×*]| [xX]| ) ?(?P<number>\d{1,9})", text)
    number_first = re.fullmatch(r"(?P<number>\d{1,9})(?: ?[×*] ?| ?[xX] | )(?P<name>.+)", text)
    if found := name_first or number_first:
        return found["name"].strip(), clamp(int(found["number"]), 1, MAX_COPIES)
    return text.removesuffix(" x").rstrip(" ×*"), None


def current_creature(table: Table, group: CreatureGroup, setting: Setting) -> Creature:
    """Return the group's creature as the bestiary has it now.

    The encounter's own copy is used if it was adjusted for this encounter, if the bestiary no longer has the creature,
    or if `setting` is only a stand-in because the Table's Setting is not installed.
    """
    own = group.creature
    is_tables_setting = setting.identity == table.setting_id or name_key(setting.name) == name_key(table.setting)
    follows_bestiary = _is_only_a_name(own) or (is_tables_setting and not group.adjusted)
    return (original_of(setting, own) or own) if follows_bestiary else own


def _is_only_a_name(creature: Creature) -> bool:
    """Return whether the creature was typed in a file as a bare name."""
    return creature == Creature(creature.name, id=creature.id)


def add_creatures(
    encounter: Encounter, creature: Creature, number: int, setting: Setting, adjusted: bool = False
) -> Encounter:
    """Add `number` copies of a creature to the encounter.

    The encounter stores the whole creature, so that it can be run where the Setting is not installed.
    """
    whole = bestiary.updated_creature(creature, bestiary.as_character(creature, setting))
    for index, group in enumerate(encounter.creatures):
        if not (adjusted or group.adjusted) and group.creature.is_same(whole):
            return set_number(encounter, index, group.number + number)
    return append_at(encounter, ("creatures",), CreatureGroup(whole, clamp(number, 1, MAX_COPIES), adjusted))


def set_number(encounter: Encounter, index: int, number: int) -> Encounter:
    """Set how many copies there are of the creature at `index`. A number of 0 removes the creature."""
    if number <= 0:
        return remove_at(encounter, ("creatures",), index)
    return put_at(encounter, ("creatures", index, "number"), min(number, MAX_COPIES))


def adjust(table: Table, encounter: Encounter, index: int, setting: Setting, only_one: bool) -> Encounter:
    """Stop the creatures at `index` from following the bestiary, so that they can be changed for this encounter.

    With `only_one`, a single creature is taken out of the group, and is listed after it.
    """
    group = encounter.creatures[index]
    creature = bestiary.updated_creature(
        current_creature(table, group, setting), sample_creature(table, group, setting)
    )
    groups = [CreatureGroup(creature, group.number, adjusted=True)]
    if only_one and group.number > 1:
        groups = [replace(group, number=group.number - 1), CreatureGroup(creature, adjusted=True)]
    return replace(encounter, creatures=(*encounter.creatures[:index], *groups, *encounter.creatures[index + 1 :]))


def set_cast(encounter: Encounter, seats: Collection[int], included: bool) -> Encounter:
    """Add these members of the Table to the encounter's foes, or remove them."""
    others = tuple(seat for seat in encounter.cast if seat not in seats)
    return replace(encounter, cast=(*others, *seats) if included else others)


def set_present(encounter: Encounter, seat: int, present: bool) -> Encounter:
    """Set whether a party member takes part in the encounter."""
    others = tuple(each for each in encounter.absent if each != seat)
    return replace(encounter, absent=others if present else (*others, seat))


def set_brought(encounter: Encounter, companion: Character, brought: bool) -> Encounter:
    """Set whether a companion comes to the encounter or is left behind."""
    others = tuple(each for each in encounter.left_behind if each != companion.identity)
    return replace(encounter, left_behind=others if brought else (*others, companion.identity))


def cast_foes(table: Table, encounter: Encounter) -> list[Character]:
    """Return the members of the Table who are foes in the encounter."""
    return [character for character in members_at(table, encounter.cast) if not in_party(table, character)]


def _present_party(table: Table, encounter: Encounter) -> list[Character]:
    absent = (*encounter.absent, *table.absent)
    return [character for character in party_of(table) if character.seat not in absent]


def companions_brought(table: Table, encounter: Encounter) -> list[OwnedCompanion]:
    """Return the companions who come to the encounter with the party."""
    fighters = fight_companions.fighters_of(_present_party(table, encounter))
    return [each for each in fighters if each.companion.identity not in encounter.left_behind]


def sample_creature(table: Table, group: CreatureGroup, setting: Setting) -> Character:
    """Return one creature of the group as a character, under the Table's rule numbers."""
    creature = current_creature(table, group, setting)
    if _is_only_a_name(creature) and original_of(setting, creature) is None:
        raise Refused(f"The bestiary of {setting.name} has no “{creature.title}”.")
    return replace(bestiary.as_character(creature, setting), rules=table.rules)


def sides(table: Table, encounter: Encounter, setting: Setting) -> tuple[list[Character], list[Character]]:
    """Return the party and its foes, as they would be at the start of the encounter."""
    copies = []
    for group in encounter.creatures:
        copies += [sample_creature(table, group, setting)] * group.number
    companions = [each.companion for each in companions_brought(table, encounter)]
    return [*_present_party(table, encounter), *companions], [*cast_foes(table, encounter), *copies]


def add_to_fight(table: Table, encounter: Encounter, setting: Setting) -> Table:
    """Add the encounter's foes to the current fight, with fresh copies of its creatures."""
    for group in encounter.creatures:
        table = add_visitors(table, roster.new_members(table, sample_creature(table, group, setting), group.number))
    return fight.join(table, encounter.cast)


def foes_alone(table: Table, encounter: Encounter, setting: Setting) -> Table:
    """Return a Table whose cast is only the encounter's foes, named as they would be in its fight."""
    if table.fight.encounter == encounter.title:  # Its copies are here already, and must not take their own names.
        table = replace(table, cast=tuple(each for each in table.cast if each.seat not in table.fight.visitors))
    joined = add_to_fight(table, encounter, setting)
    return replace(joined, cast=(*cast_foes(table, encounter), *joined.cast[len(table.cast) :]), fight=Fight())


def why_not_start(table: Table, encounter: Encounter) -> str:
    """Return the reason why the encounter cannot start, or "" if it can."""
    if table.fight.has_begun:
        return "End the fight that is on first."
    return "" if encounter.creatures or cast_foes(table, encounter) else "Add somebody to fight first."


def start(table: Table, encounter: Encounter, setting: Setting) -> Table:
    """Start the encounter's fight. Everybody in it has yet to roll Initiative."""
    refuse(why_not_start(table, encounter))
    present = {character.seat for character in _present_party(table, encounter)}
    out = tuple(character.seat for character in table.cast if character.seat not in present)
    started = Fight(encounter=encounter.title, out=out)
    table = fight_companions.add_to_fight(replace(table, fight=started), companions_brought(table, encounter))
    return add_to_fight(
        table, replace(encounter, cast=tuple(character.seat for character in cast_foes(table, encounter))), setting
    )


def copy_for_another_table(table: Table, encounter: Encounter, setting: Setting) -> Encounter:
    """Return a copy of the encounter for use at another Table, with this Table's own foes turned into creatures."""
    copy = replace(encounter, cast=(), absent=(), left_behind=())
    for turn in fight.group_into_turns(table, cast_foes(table, encounter)):
        character = replace(fight.leader_of(table, turn), name=fight.turn_name(table, turn))
        copy = add_creatures(copy, bestiary.as_creature(character), len(turn.seats), setting, adjusted=True)
    return copy
