"""A game session in a few lines, fit to be shared: the owner's own entries are not in it."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache

from davegui.rules.basics import luck, words
from davegui.rules.basics.dice import SIDES
from davegui.rules.basics.memory import remembered
from davegui.rules.character.journal import Chapter, Line
from davegui.rules.play import clock

MOST_GAINS = 12


def _luck(rolls: Sequence[Line]) -> str:
    """Of first throws that count Successes. A re-roll is bought, and so is no luck."""
    dice: Counter[luck.Scores] = Counter()
    scored = 0
    for roll in rolls:
        if roll.faces and not roll.adds_faces:
            scores = roll.scores
            dice[scores] += len(roll.faces)
            scored += sum(scores[face - 1] for face in roll.faces)
    return _verdict(tuple(dice.items()), scored) if dice else ""


@lru_cache(maxsize=8)
def _verdict(thrown: tuple[tuple[luck.Scores, int], ...], scored: int) -> str:
    dice = Counter(dict(thrown))
    average = sum(sum(scores) * number for scores, number in dice.items()) / SIDES
    less, more = luck.standing(dice, scored)
    verdict = "much as the odds say"
    if less * 2 > 1:
        verdict = f"luckier than {words.percent(less)} of such sessions"
    elif more * 2 > 1:
        verdict = f"unluckier than {words.percent(more)} of such sessions"
    return f"{words.successes(scored)} on {words.dice(dice.total())}, where the average is {average:,.1f}: {verdict}"


def _rises(changes: Iterable[int]) -> int:
    return sum(change for change in changes if change > 0)


def _told(*parts: tuple[int, str]) -> str:
    return ", ".join(text.format(f"{number:,}") for number, text in parts if number)


def _gains(events: Sequence[Line]) -> str:
    gains: Counter[str] = Counter()
    for each in (each for line in events for each in line.gained):
        several = re.fullmatch(r"(.+) × (\d[\d,]{0,12})", each)
        gains[several[1] if several else each] += int(several[2].replace(",", "")) if several else 1
    named = [words.times(name, number) for name, number in gains.items()]
    if len(named) > MOST_GAINS:
        named[MOST_GAINS:] = [f"{len(named) - MOST_GAINS:,} more"]
    return ", ".join(named)


def _xp(events: Sequence[Line]) -> str:
    earned: Counter[str] = Counter()
    for line in events:
        earned[line.who] += line.xp
    sums = sorted(filter(None, earned.values()))
    if len(sums) < 2:
        return _told((sum(sums), "{}"))
    return f"{sums[0]:,} each" if sums[0] == sums[-1] else f"{sums[0]:,} to {sums[-1]:,} each"


@remembered(8)
def facts(chapter: Chapter) -> dict[str, str]:
    """Under their headings. None is empty."""
    events = [line for line in chapter.lines if line.kind == "event"]
    rolls = [line for line in chapter.lines if line.kind == "roll"]
    wounds = _rises(line.wounds for line in events)
    hours = sum(line.hours for line in events)
    found = {
        "XP": _xp(events),
        "Game time": clock.length(hours) if hours else "",
        "Harm": words.joined(
            ", ",
            _told((_rises(-line.energy for line in events), "{} Energy lost")),
            words.count(wounds, "Wound") if wounds else "",
        ),
        "Spark spent": _told((_rises(-line.spark for line in events), "{}")),
        "Money": _told(
            (_rises(line.money for line in events), "{} gained"), (_rises(-line.money for line in events), "{} spent")
        ),
        "Gained": _gains(events),
        "Rolls": _told((len(rolls), "{}")),
        "Luck": _luck(rolls),
    }
    return {heading: fact for heading, fact in found.items() if fact}
