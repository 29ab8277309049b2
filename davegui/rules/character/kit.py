"""Which of a character's gear is really in use: one suit, one shield, and nothing that is ruled out."""

from collections.abc import Iterable
from operator import attrgetter

from davegui.rules.basics.effects import Forbids
from davegui.rules.basics.entries import Entry, Gear
from davegui.rules.basics.memory import remembered_by
from davegui.rules.basics.stats import CODES
from davegui.rules.character.character import Character
from davegui.rules.character.traits import BUILD, CACHED_CHARACTERS, own_entries

ONE_AT_A_TIME = ("armor", "shield")
# All that the effects in force depend on.
OUTFIT = attrgetter(*BUILD, "craft", "gear", "rank", "permission", "play.conditions")

Ban = tuple[Entry, Forbids]


def _bans(entries: Iterable[tuple[Entry, int]]) -> list[Ban]:
    return [(entry, rule) for entry, grade in entries if entry.effects for rule in entry.each(Forbids, grade)]


def _covers(rule: Forbids, item: Gear) -> bool:
    if item.kind != rule.gear:
        return False
    if item.kind == "weapon":
        return rule.range in ("any", item.range) and CODES.index(item.code) >= CODES.index(rule.lowest_code)
    return item.armor >= rule.lowest_armor


def _banned(bans: list[Ban], item: Gear) -> str:
    reasons = (f"{by.title} rules out {rule.things}" for by, rule in bans if by is not item and _covers(rule, item))
    return next(reasons, "")


@remembered_by(CACHED_CHARACTERS, attrgetter(*BUILD, "craft"))
def _own_bans(character: Character) -> list[Ban]:
    return _bans(own_entries(character))


def forbidden(character: Character, item: Gear) -> str:
    """Why this character can never use the item, or ""."""
    return _banned(_own_bans(character), item)


def rules_out(entry: Entry, item: Gear) -> bool:
    """As a two-handed weapon does a shield."""
    return bool(_banned(_bans([(entry, 1)]), item))


@remembered_by(CACHED_CHARACTERS, OUTFIT)
def idle(character: Character) -> dict[int, str]:
    """The gear that is worn or wielded and still does nothing, by its index, each with the reason."""
    ready = {index: item for index, item in enumerate(character.gear) if item.in_use}
    found = {index: reason for index, item in ready.items() if (reason := character.barred(forbidden(character, item)))}
    usable = [item for index, item in ready.items() if index not in found]
    if bans := _bans((entry, 1) for entry in (*usable, *character.play.conditions)):
        found = {index: reason for index, item in ready.items() if (reason := _banned(bans, item))} | found
    for kind in ONE_AT_A_TIME:
        rivals = [index for index, item in ready.items() if item.kind == kind and index not in found]
        if len(rivals) > 1:
            best = max(rivals, key=lambda index: ready[index].armor)
            found |= {index: f"Only one counts at a time: {ready[best].title}" for index in rivals if index != best}
    return found


def in_use(character: Character) -> dict[int, Gear]:
    unused = idle(character)
    return {index: item for index, item in enumerate(character.gear) if item.in_use and index not in unused}
