"""Puts a fight's hits into words, for the card of an open hit and for the list of the latest hits."""

from collections.abc import Hashable, Sequence
from itertools import groupby
from typing import NamedTuple

from davegui.models.documents.document import Source
from davegui.models.item_models.rows import Cell, RowsModel
from davegui.rules.basics.words import capitalized, joined, successes, with_count
from davegui.rules.directing import fight_hits
from davegui.rules.directing.table import FightHit, Table, members_at


class LogRow(NamedTuple):
    """A row of the list: one open hit, or all the final hits of one action."""

    hits: tuple[FightHit, ...]
    is_open: bool


def log_rows(table: Table) -> list[LogRow]:
    """Return the rows, with the latest action first."""
    rows = []
    for _, action in groupby(table.fight.blows, lambda hit: hit.attack):
        hits = tuple(action)
        if fight_hits.is_open(table, hits[0]):
            rows += [LogRow((hit,), True) for hit in reversed(hits)]
        else:
            rows.append(LogRow(hits, False))
    return rows[::-1]


def _is_miss(hit: FightHit) -> bool:
    return not (hit.hit.damage or hit.hit.successes or hit.healing)


def tone_of(hit: FightHit) -> str:
    """Return the theme colour of a hit: one for harm, one for healing, and none if nothing came of it."""
    if hit.healing:
        return "good"
    return "bad" if hit.dealt else ""


def names_of(table: Table, seats: Sequence[int]) -> str:
    """Return the name of one fighter, or else how many they are, such as "3 fighters"."""
    fighters = members_at(table, dict.fromkeys(seats))
    if len(fighters) < 2:
        return fighters[0].title if fighters else ""
    kinds = {each.copy_of for each in fighters}
    return f"{kinds.pop()} × {len(fighters):,}" if len(kinds) == 1 and all(kinds) else f"{len(fighters):,} fighters"


def who_did_what(table: Table, hits: Sequence[FightHit]) -> str:
    """Return a few words such as "Brida hit Toll Troll"."""
    own = [hit for hit in hits if not hit.follows] or hits
    attackers, targets = names_of(table, [hit.attacker for hit in own]), names_of(table, [hit.target for hit in own])
    if own[0].healing:
        return f"{targets} was healed"
    if not attackers:
        return f"{targets} took damage"
    if len(own) > 1:
        return f"{attackers} attacked {targets}"
    return f"{attackers} {'missed' if _is_miss(own[0]) else 'hit'} {targets}"


def caption(table: Table, hit: FightHit) -> str:
    return joined(" · ", who_did_what(table, [hit]), hit.weapon)


def _result(hits: Sequence[FightHit]) -> str:
    """Return the damage, Wounds and Knockouts of some hits, or "" if they did no harm.

    Only the Wounds of those who are still standing are counted.
    """
    dealt, felled = sum(hit.dealt for hit in hits), {hit.target for hit in hits if hit.felled}
    wounds = sum(hit.change.wounds for hit in hits if hit.target not in felled)
    return joined(
        ", ",
        f"{dealt:,} damage" if dealt else "",
        with_count(wounds, "Wound") if wounds else "",
        joined(" ", f"{len(felled):,}" if len(hits) > 1 else "", "Knocked Out") if felled else "",
    )


def headline(hit: FightHit) -> str:
    """Return what a hit came to, such as "16 damage, 2 Wounds"."""
    if hit.healing:
        return f"{-hit.change.energy_lost:,} Energy back"
    return "A miss" if _is_miss(hit) else _result([hit]) or "No harm"


def detail(hit: FightHit) -> str:
    """Return how the hit's result was reached, from its Successes to what its target lost."""
    dice = hit.dice
    scored = successes(dice.total) if dice.faces or dice.total or _is_miss(hit) else ""
    set_aside = f"Set aside: {' '.join(map(str, dice.set_aside))}" if dice.set_aside else ""
    sentences = (joined(" with ", scored, dice.bane if scored else ""), "" if _is_miss(hit) else hit.outcome, set_aside)
    return " ".join(f"{capitalized(each)}." for each in sentences if each)


def _summary(hits: Sequence[FightHit]) -> str:
    own = [hit for hit in hits if not hit.follows] or hits
    if len(own) == 1:
        return headline(own[0])
    return joined(", ", with_count(sum(not _is_miss(hit) for hit in own), "hit"), _result(own))


def heading(table: Table) -> str:
    """Return the heading of the list. While several hits are open, it adds them up."""
    hits = [hit for hit in fight_hits.open_hits(table) if not (hit.follows or hit.healing)]
    return _summary(hits) if len(hits) > 1 else "Latest hits"


class FightLogModel(RowsModel[LogRow]):
    """The list of a fight's latest hits. Those that can no longer be changed are dimmed."""

    def __init__(self, doc: Source[Table]) -> None:
        super().__init__()
        self._doc = doc

    def key(self, row: LogRow) -> Hashable:
        return row.hits[0].number

    def cells(self, row: LogRow) -> Cell:
        text, summary = who_did_what(self._doc.value, row.hits), _summary(row.hits)
        tip = joined("\n", text, detail(row.hits[0]) if len(row.hits) == 1 else summary)
        tone = tone_of(row.hits[0]) if row.is_open else ""
        return Cell(text, badge=summary, tone=tone or "muted", dim=not row.is_open, tip=tip)
