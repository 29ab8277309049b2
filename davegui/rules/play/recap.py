"""The recap of a game session in a few lines. It is safe to share, because it leaves out what the owner wrote."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache

from davegui.rules.basics import luck, words
from davegui.rules.basics.dice import SIDES
from davegui.rules.character.journal import Chapter, JournalLine
from davegui.rules.play import clock

MAX_GAINS = 12


def _luck_text(rolls: Sequence[JournalLine]) -> str:
    """Describe how lucky the rolls that count Successes were, or return "" if there were none.

    Only first throws are passed in, because a re-roll is bought with Spark and so is not luck.
    """
    dice: Counter[luck.Scores] = Counter()
    scored = 0
    for roll in (line.dice for line in rolls if line.dice):
        if roll.faces and not roll.adds_faces:
            scores = (0, 0, 0, roll.four, roll.five, roll.six)
            dice[scores] += len(roll.faces)
            scored += sum(scores[face - 1] for face in roll.faces)
    return _luck_verdict(tuple(dice.items()), scored) if dice else ""


@lru_cache(maxsize=8)
def _luck_verdict(thrown: tuple[tuple[luck.Scores, int], ...], scored: int) -> str:
    """Compare the Successes scored with the odds. `thrown` gives the number of dice for each way of scoring."""
    dice = Counter(dict(thrown))
    average = sum(sum(scores) * number for scores, number in dice.items()) / SIDES
    chance_of_less, chance_of_more = luck.standing(dice, scored)
    verdict = "much as the odds say"
    if chance_of_less * 2 > 1:
        verdict = f"luckier than {words.percent(chance_of_less)} of such sessions"
    elif chance_of_more * 2 > 1:
        verdict = f"unluckier than {words.percent(chance_of_more)} of such sessions"
    return f"{words.successes(scored)} on {words.dice(dice.total())}, where the average is {average:,.1f}: {verdict}"


def _sum_of_increases(changes: Iterable[int]) -> int:
    return sum(change for change in changes if change > 0)


def _format_nonzero(*parts: tuple[int, str]) -> str:
    """Put each number into its template and join the results, leaving out the numbers that are 0."""
    return ", ".join(text.format(f"{number:,}") for number, text in parts if number)


def _gains_text(events: Sequence[JournalLine]) -> str:
    """List what was gained, adding up repeats of one item. Anything past `MAX_GAINS` is only counted."""
    gains: Counter[str] = Counter()
    for line in events:
        for label in line.gained:
            if several := re.fullmatch(r"(.+) × (\d[\d,]{0,12})", label):
                gains[several[1]] += int(several[2].replace(",", ""))
            else:
                gains[label] += 1
    named = [words.with_quantity(name, number) for name, number in gains.items()]
    if len(named) > MAX_GAINS:
        named[MAX_GAINS:] = [f"{len(named) - MAX_GAINS:,} more"]
    return ", ".join(named)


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
def recap_facts(chapter: Chapter) -> dict[str, str]:
    """Return the recap of a chapter as texts keyed by their headings. A heading with nothing to say is left out."""
    events = [line for line in chapter.lines if line.kind == "event"]
    rolls = [line for line in chapter.lines if line.kind == "roll"]
    wounds = _sum_of_increases(line.wounds for line in events)
    hours = sum(line.hours for line in events)
    found = {
        "XP": _xp_text(events),
        "Game time": clock.duration_text(hours) if hours else "",
        "Harm": words.joined(
            ", ",
            _format_nonzero((_sum_of_increases(-line.energy for line in events), "{} Energy lost")),
            words.with_count(wounds, "Wound") if wounds else "",
        ),
        "Spark spent": _format_nonzero((_sum_of_increases(-line.spark for line in events), "{}")),
        "Money": _format_nonzero(
            (_sum_of_increases(line.money for line in events), "{} gained"),
            (_sum_of_increases(-line.money for line in events), "{} spent"),
        ),
        "Gained": _gains_text(events),
        "Rolls": _format_nonzero((len(rolls), "{}")),
        "Luck": _luck_text(rolls),
    }
    return {heading: fact for heading, fact in found.items() if fact}
