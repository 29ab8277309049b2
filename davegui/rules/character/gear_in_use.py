"""Works out which of a character's gear takes effect: one suit of armor, one shield, and nothing forbidden."""

from collections.abc import Iterable
from functools import lru_cache

from davegui.rules.basics.effects import Forbids
from davegui.rules.basics.entries import Entry, Gear
from davegui.rules.basics.stats import CODES
from davegui.rules.character.character import Character
from davegui.rules.character.traits import CACHED_CHARACTERS, own_entries

ONE_AT_A_TIME = ("armor", "shield")

Ban = tuple[Entry, Forbids]  # a Forbids effect, with the entry that it comes from


def _bans_from(entries: Iterable[tuple[Entry, int]]) -> list[Ban]:
    """Return the Forbids effects of the entries, each of which is given with its grade."""
    return [(entry, rule) for entry, grade in entries if entry.effects for rule in entry.effects_of(Forbids, grade)]


def _is_forbidden_by(rule: Forbids, item: Gear) -> bool:
    if item.kind != rule.gear:
        return False
    if item.kind == "weapon":
        return rule.range in ("any", item.range) and CODES.index(item.code) >= CODES.index(rule.lowest_code)
    return item.armor >= rule.lowest_armor


def _ban_reason(bans: list[Ban], item: Gear) -> str:
    """Return why the first ban that applies forbids `item`, or "". An item never forbids itself."""
    reasons = (
        f"{source.title} rules out {rule.things}"
        for source, rule in bans
        if source is not item and _is_forbidden_by(rule, item)
    )
    return next(reasons, "")


def _own_bans(character: Character) -> list[Ban]:
    """Return the bans that come from the character's Species, Boons, Edges, Strangecraft and Secrets."""
    return _bans_from(own_entries(character))


def why_forbidden(character: Character, item: Gear) -> str:
    """Return why this character can never use the item, or "" if the character can."""
    return _ban_reason(_own_bans(character), item)


def forbids(entry: Entry, item: Gear) -> bool:
    """Return whether `entry` forbids `item`, as a two-handed weapon forbids a shield."""
    return bool(_ban_reason(_bans_from([(entry, 1)]), item))


def idle_reasons(character: Character) -> dict[int, str]:
    """Return the reason why each worn or wielded item that has no effect has none, keyed by the item's index."""
    return _idle(character.essentials())


@lru_cache(maxsize=CACHED_CHARACTERS)
def _idle(character: Character) -> dict[int, str]:
    equipped = {index: item for index, item in enumerate(character.build.gear) if item.in_use}
    reasons = {
        index: reason
        for index, item in equipped.items()
        if (reason := character.unless_permitted(why_forbidden(character, item)))
    }
    usable = [item for index, item in equipped.items() if index not in reasons]
    if bans := _bans_from((entry, 1) for entry in (*usable, *character.play.conditions)):
        reasons = {index: reason for index, item in equipped.items() if (reason := _ban_reason(bans, item))} | reasons
    for kind in ONE_AT_A_TIME:
        same_kind = [index for index, item in equipped.items() if item.kind == kind and index not in reasons]
        if len(same_kind) > 1:
            best = max(same_kind, key=lambda index: equipped[index].armor)
            reasons |= {
                index: f"Only one counts at a time: {equipped[best].title}" for index in same_kind if index != best
            }
    return reasons


def in_use(character: Character) -> dict[int, Gear]:
    """Return the gear that is in use and takes effect, keyed by its index in the character's gear."""
    inactive = idle_reasons(character)
    return {index: item for index, item in enumerate(character.build.gear) if item.in_use and index not in inactive}
