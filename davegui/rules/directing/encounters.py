"""Fights that are prepared ahead: who is in each, and starting one."""

import re
from collections.abc import Collection

from msgspec.structs import replace

from davegui.rules.basics.values import Refused, append_at, clamp, key, put_at, refuse, remove_at, unused_name
from davegui.rules.basics.words import listed
from davegui.rules.building import bestiary
from davegui.rules.character.character import Character
from davegui.rules.directing import fight, retinue, roster, table
from davegui.rules.directing.table import MOST_COPIES, Encounter, Fight, Pack, Table
from davegui.rules.setting.creature import Creature
from davegui.rules.setting.setting import Setting, counterpart


def add(t: Table, encounter: Encounter) -> Table:
    name = unused_name(encounter.title, (each.title for each in t.encounters))
    return append_at(t, ("encounters",), replace(encounter, name=name))


def remove(t: Table, place: int) -> Table:
    return remove_at(t, ("encounters",), place)


def put(t: Table, place: int, encounter: Encounter) -> Table:
    """A fight that is running goes by the new name."""
    old = t.encounters[place]
    if encounter.name != old.name:
        if any(key(each.title) == key(encounter.title) for each in remove(t, place).encounters):
            raise Refused(f"Another encounter is called {encounter.title}.")
        if t.fight.encounter == old.title:
            t = put_at(t, ("fight", "encounter"), encounter.title)
    return put_at(t, ("encounters", place), encounter)


def named(t: Table, name: str) -> Encounter:
    for encounter in t.encounters:
        if key(encounter.title) == key(name):
            return encounter
    known = listed(f"“{each.title}”" for each in t.encounters) or "none"
    raise Refused(f"{t.title} has no encounter called “{name}”; it has {known}")


def everybody(t: Table) -> Encounter:
    """The party against all the others."""
    return Encounter(cast=tuple(character.seat for character in t.cast))


def read_order(text: str) -> tuple[str, int | None]:
    """The name and the number in "Zombie x 12", "zombie*12", "12 Zombie" or plain "Zombie"."""
    text = " ".join(text.split())
    if found := re.fullmatch(r"(?P<name>.*?)(?: ?[×*]| [xX]| ) ?(?P<number>\d{1,9})", text) or re.fullmatch(
        r"(?P<number>\d{1,9})(?: ?[×*] ?| ?[xX] | )(?P<name>.+)", text
    ):
        return found["name"].strip(), clamp(int(found["number"]), 1, MOST_COPIES)
    return text.removesuffix(" x").rstrip(" ×*"), None


def _as_character(creature: Creature, setting: Setting) -> Character:
    """A file that was typed by hand may give only the name."""
    whole = counterpart(setting, creature) if creature == Creature(creature.name, id=creature.id) else creature
    if whole is None:
        raise Refused(f"The bestiary of {setting.name} has no “{creature.title}”.")
    return bestiary.as_character(whole, setting)


def add_creatures(encounter: Encounter, creature: Creature, number: int, setting: Setting) -> Encounter:
    """The encounter gets a whole copy, so that it can be run where the Setting is not installed."""
    whole = bestiary.revised(creature, bestiary.as_character(creature, setting))
    for place, pack in enumerate(encounter.creatures):
        if pack.creature == whole:
            return set_number(encounter, place, pack.number + number)
    return append_at(encounter, ("creatures",), Pack(whole, clamp(number, 1, MOST_COPIES)))


def set_number(encounter: Encounter, place: int, number: int) -> Encounter:
    if number <= 0:
        return remove_at(encounter, ("creatures",), place)
    return put_at(encounter, ("creatures", place, "number"), min(number, MOST_COPIES))


def set_cast(encounter: Encounter, seats: Collection[int], on: bool) -> Encounter:
    others = tuple(seat for seat in encounter.cast if seat not in seats)
    return replace(encounter, cast=(*others, *seats) if on else others)


def set_present(encounter: Encounter, seat: int, present: bool) -> Encounter:
    others = tuple(each for each in encounter.absent if each != seat)
    return replace(encounter, absent=others if present else (*others, seat))


def set_brought(encounter: Encounter, companion: Character, brought: bool) -> Encounter:
    others = tuple(each for each in encounter.left_behind if each != companion.identity)
    return replace(encounter, left_behind=others if brought else (*others, companion.identity))


def own_foes(t: Table, encounter: Encounter) -> list[Character]:
    return [character for character in table.members(t, encounter.cast) if not table.in_party(t, character)]


def _present(t: Table, encounter: Encounter) -> list[Character]:
    return [character for character in table.party(t) if character.seat not in encounter.absent]


def brought(t: Table, encounter: Encounter) -> list[Character]:
    """The companions who come with the party."""
    return [
        character
        for character in retinue.fighters_of(t, _present(t, encounter))
        if character.identity not in encounter.left_behind
    ]


def specimen(t: Table, pack: Pack, setting: Setting) -> Character:
    return replace(_as_character(pack.creature, setting), rules=t.rules)


def sides(t: Table, encounter: Encounter, setting: Setting) -> tuple[list[Character], list[Character]]:
    """The party and its foes, as they would start."""
    copies = [character for pack in encounter.creatures for character in [specimen(t, pack, setting)] * pack.number]
    return [*_present(t, encounter), *brought(t, encounter)], [*own_foes(t, encounter), *copies]


def bring_on(t: Table, encounter: Encounter, setting: Setting) -> Table:
    """Its foes join the fight, with fresh copies of its creatures."""
    for pack in encounter.creatures:
        t = table.add_visitors(t, roster.recruits(t, specimen(t, pack, setting), pack.number))
    return fight.join(t, encounter.cast)


def why_not_start(t: Table, encounter: Encounter) -> str:
    if t.fight.has_begun:
        return "End the fight that is on first."
    return "" if encounter.creatures or own_foes(t, encounter) else "Add somebody to fight first."


def start(t: Table, encounter: Encounter, setting: Setting) -> Table:
    """Everybody in it has yet to roll Initiative."""
    refuse(why_not_start(t, encounter))
    present = {character.seat for character in _present(t, encounter)}
    out = tuple(character.seat for character in t.cast if character.seat not in present)
    started = Fight(encounter=encounter.title, out=out, blows=t.fight.blows)
    t = retinue.call(replace(t, fight=started), brought(t, encounter))
    return bring_on(t, replace(encounter, cast=tuple(character.seat for character in own_foes(t, encounter))), setting)


def portable(t: Table, encounter: Encounter, setting: Setting) -> Encounter:
    """For another Table, where this one's own cast can only be creatures."""
    copy = replace(encounter, cast=(), absent=(), left_behind=())
    for turn in fight.mobs(t, own_foes(t, encounter)):
        character = fight.front(t, turn)
        creature = bestiary.as_creature(replace(character, name=fight.stem(character)) if turn.mob else character)
        copy = add_creatures(copy, creature, len(turn.seats), setting)
    return copy
