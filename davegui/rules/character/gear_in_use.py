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


@lru_cache(maxsize=CACHED_CHARACTERS)
def _own_bans(character: Character) -> list[Ban]:
    """Return the bans that come from the character's Species, Boons, Edges, Strangecraft and Secrets."""
    return _bans_from(own_entries(character))


def why_forbidden(character: Character, item: Gear) -> str:
    """Return why this character can never use the item, or "" if the character can."""
    return _ban_reason(_own_bans(character.essentials()), item)


def forbids(entry: Entry, item: Gear) -> bool:
    """Return whether `entry` forbids `item`, as a two-handed weapon forbids a shield."""
    return bool(_ban_reason(_bans_from([(entry, 1)]), item))


def idle_reasons(character: Character) -> dict[str, str]:
    """Return the reason why each worn or wielded item that has no effect has none, keyed by the item's id."""
    return _idle(character.essentials())


@lru_cache(maxsize=CACHED_CHARACTERS)
def _idle(character: Character) -> dict[str, str]:
    equipped = {item.item_id: item for item in character.build.gear if item.in_use}
    reasons = {
        item_id: reason
        for item_id, item in equipped.items()
        if (reason := character.unless_permitted(why_forbidden(character, item)))
    }
    usable = [item for item_id, item in equipped.items() if item_id not in reasons]
    if bans := _bans_from((entry, 1) for entry in (*usable, *character.play.conditions)):
        reasons = {
            item_id: reason for item_id, item in equipped.items() if (reason := _ban_reason(bans, item))
        } | reasons
    for kind in ONE_AT_A_TIME:
        same_kind = [item_id for item_id, item in equipped.items() if item.kind == kind and item_id not in reasons]
        if len(same_kind) > 1:
            best = max(same_kind, key=lambda item_id: equipped[item_id].armor)
            reasons |= {
                item_id: f"Only one can be used at a time: {equipped[best].title}"
                for item_id in same_kind
                if item_id != best
            }
    return reasons


def in_use(character: Character) -> dict[str, Gear]:
    """Return the gear that is in use and takes effect, keyed by each item's id."""
    inactive = idle_reasons(character)
    return {item.item_id: item for item in character.build.gear if item.in_use and item.item_id not in inactive}
