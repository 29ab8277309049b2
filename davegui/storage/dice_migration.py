"""Upgrading the dice in files of versions 1 and 2, which had a different set of keys in each place that held dice."""

from typing import Any

from msgspec.structs import replace

from davegui.rules.basics.dice import Pool, RolledDice
from davegui.rules.basics.values import put_at
from davegui.rules.character.character import Character
from davegui.rules.directing.table import Table, member_at
from davegui.rules.play import dice_pools
from davegui.rules.play.trackers import with_play
from davegui.storage.json_to_values import list_at, plain_spelling, reader_for, value_of_key

_JOURNAL_DICE_KEYS = ("faces", "stat", "four", "five", "six", "addsfaces")


def upgrade_keys(raw: Any) -> None:
    """Give the dice in a character's or a Table's parsed JSON the keys of `RolledDice`, in place."""
    for chapter in list_at(value_of_key(raw, "journal"), "chapters"):
        for line in list_at(chapter, "lines"):
            if isinstance(line, dict):
                _gather_dice_keys(line)
    rolled = value_of_key(value_of_key(raw, "play"), "rolled")
    if isinstance(rolled, dict):
        rolled.setdefault("kind", rolled.pop("due", "hunger"))
    for hit in list_at(value_of_key(raw, "fight"), "blows"):
        if isinstance(hit, dict):
            _upgrade_hit_keys(hit)
    for other in (*list_at(raw, "cast"), *list_at(raw, "companions")):
        upgrade_keys(other)


def _upgrade_hit_keys(hit: dict[str, Any]) -> None:
    """Move a hit's "leech" key to its dice, and mark a hit that was still waiting by giving it an empty outcome."""
    if hit.pop("leech", False) and isinstance(hit.get("dice"), dict):
        hit["dice"]["leech"] = True
    if hit.get("dealt") is None:
        hit |= {"dealt": 0, "outcome": ""}


def _gather_dice_keys(line: dict[str, Any]) -> None:
    """Move the keys that describe a journal line's dice under its "dice" key."""
    dice = {plain_spelling(key): line.pop(key) for key in list(line) if plain_spelling(key) in _JOURNAL_DICE_KEYS}
    if reader_for(bool)(dice.pop("addsfaces", None) or False, None):
        dice["kind"] = "plain"
    if dice:
        line["dice"] = dice


def _scored_as(pool: Pool, old: RolledDice) -> RolledDice:
    """Return stored dice with the scoring of the pool that they were rolled from, which older files left out."""
    return replace(
        pool.rolled(old.faces), set_aside=old.set_aside, rerolls=old.rerolls, forced=old.forced, choosing=old.choosing
    )


def with_scored_test(character: Character) -> Character:
    """Return the character with the scoring added to the dice of a hazard test that is waiting."""
    rolled = character.play.rolled
    pool = dice_pools.due_pool(character) if rolled else None
    if rolled and pool and pool.kind == rolled.kind:
        return with_play(character, rolled=_scored_as(pool, rolled))
    return character


def with_scored_dice(table: Table) -> Table:
    """Return the Table with the scoring added to the dice of its attacks and of its members' waiting tests."""
    for index, blow in enumerate(table.fight.blows):
        old, attacker = blow.dice, member_at(table, blow.attacker)
        pool = Pool(
            blow.weapon,
            len(old.faces),
            table.rules,
            kind="attack",
            stat=old.stat,
            knack=old.knack,
            bane=old.bane,
            exhausted=old.exhausted,
            bonus=old.bonus,
            player=bool(attacker and attacker.is_player),
            per_success=old.per_success,
            damage_kind=blow.hit.kind,
            leech=old.leech,
            jackpot=old.jackpot,
        )
        if old.faces:
            table = put_at(table, ("fight", "blows", index, "dice"), _scored_as(pool, old))
    return replace(table, cast=tuple(map(with_scored_test, table.cast)))
