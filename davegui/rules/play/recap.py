"""The recap of a game session in a few lines. It is safe to share, because it leaves out what the owner wrote."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache

from davegui.rules.basics import words
from davegui.rules.character.journal import Chapter, JournalLine
from davegui.rules.play import clock

MAX_LISTED = 12


def _sum_of_increases(changes: Iterable[int]) -> int:
    return sum(change for change in changes if change > 0)


def _total_suffered(events: Sequence[JournalLine], amount: Callable[[JournalLine], int]) -> int:
    """Add up what the events cost. Healing takes nothing off the total, but the correction of a hit does."""
    return max(0, sum(amount(line) for line in events if line.corrects or amount(line) > 0))


def _format_nonzero(*parts: tuple[int, str]) -> str:
    """Put each number into its template and join the results, leaving out the numbers that are 0."""
    return ", ".join(text.format(f"{number:,}") for number, text in parts if number)


def _gains_text(events: Sequence[JournalLine]) -> str:
    """List what was gained, adding up repeats of one item."""
    gains: Counter[str] = Counter()
    for line in events:
        for label in line.gained:
            if several := re.fullmatch(r"(.+) × (\d[\d,]{0,12})", label):
                gains[several[1]] += int(several[2].replace(",", ""))
            else:
                gains[label] += 1
    return _shortened([words.with_quantity(name, number) for name, number in gains.items()])


def _wounds_text(events: Sequence[JournalLine], owner: str) -> str:
    """Say who took how many Wounds, such as "Dagna took 2, Biscuit took 1"."""
    taken: Counter[str] = Counter()
    for line in events:
        if line.wounds > 0 or line.corrects:
            taken[line.who or owner] += line.wounds
    return _shortened([f"{name} took {number:,}" for name, number in taken.items() if number > 0])


def _shortened(items: list[str]) -> str:
    """Join the items into a list. Those past `MAX_LISTED` are only counted."""
    more = [f"{len(items) - MAX_LISTED:,} more"] if len(items) > MAX_LISTED else []
    return ", ".join([*items[:MAX_LISTED], *more])


def _xp_text(events: Sequence[JournalLine]) -> str:
    """Describe the XP earned: one number for one character, and the amount or range for each of several."""
    earned: Counter[str] = Counter()
    for line in events:
        earned[line.who] += line.xp
    sums = sorted(xp for xp in earned.values() if xp)
    if len(sums) < 2:
        return _format_nonzero((sum(sums), "{}"))
    return f"{sums[0]:,} each" if sums[0] == sums[-1] else f"{sums[0]:,} to {sums[-1]:,} each"


@lru_cache(maxsize=8)
def recap_facts(chapter: Chapter, owner: str) -> dict[str, str]:
    """Return the recap of a chapter as texts keyed by their headings. A heading with nothing to say is left out.

    `owner` is the name of the character or Table whose journal it is.
    """
    events = [line for line in chapter.lines if line.kind == "event"]
    rolls = [line for line in chapter.lines if line.kind == "roll"]
    hours = sum(line.hours for line in events)
    found = {
        "XP": _xp_text(events),
        "Game time": clock.duration_text(hours) if hours else "",
        "Wounds": _wounds_text(events, owner),
        "Energy lost": _format_nonzero((_total_suffered(events, lambda line: -line.energy), "{}")),
        "Spark spent": _format_nonzero((_total_suffered(events, lambda line: -line.spark), "{}")),
        "Money": _format_nonzero(
            (_sum_of_increases(line.money for line in events), "{} gained"),
            (_sum_of_increases(-line.money for line in events), "{} spent"),
        ),
        "Gained": _gains_text(events),
        "Rolls": _format_nonzero((len(rolls), "{}")),
    }
    return {heading: fact for heading, fact in found.items() if fact}
