"""Converting the common effects to plain cells, such as "Vigor 3" in the Needs column, and back."""

import re
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from davegui.rules.basics.effects import (
    NUMBER_WORDS,
    ROLL_NAMES,
    Ability,
    Change,
    Effect,
    Grants,
    Knack,
    Needs,
    NumberName,
    Requires,
    RollKind,
)
from davegui.rules.basics.stats import HIGHEST_RATING, Stat
from davegui.rules.basics.words import joined
from davegui.storage.errors import InvalidContent
from davegui.storage.importing import cells

_ROLLS: dict[str, RollKind] = {cells.bare(name): roll for roll, name in ROLL_NAMES.items()}
_ROLLS |= {"closecombat": "close", "melee": "close", "meleeattacks": "close", "rangedcombat": "ranged"}
_NUMBERS: dict[str, NumberName] = {
    cells.bare(w): number for number, label in NUMBER_WORDS.items() for w in (number, label)
}
_NUMBERS |= {"armor": "natural-armor", "maxenergy": "energy"}
_NEED = re.compile(r"(?:(?P<before>[^\d\s]+?)[\s:≥>=]*(?:of )?)?(?P<rating>\d+) ?(?:\+|or \w+)?(?: (?P<after>\w+))?")
_BONUS = re.compile(r"(?P<by>[-+−]?\d[\d,]*) (?P<what>\D+)|(?P<what2>\D+?):? (?P<by2>[-+−]?\d[\d,]*)")
SENTENCE_END = re.compile(r"(?<=[.!?])\s+")


class Owner(NamedTuple):
    """The name, text and Stat of the entry whose effects are being read or written."""

    name: str
    text: str
    stat: Stat | None


def roll_of(occasion: str) -> RollKind:
    """Return the kind of roll that an occasion names, or "other" for a roll that a player must claim."""
    return _ROLLS.get(cells.bare(occasion), "other")


def _parts(text: str, marks: str = ";\n") -> list[str]:
    return [part.strip() for part in re.split(f"[{marks}]", text) if not cells.says_nothing(part)]


def _need(text: str, owner: Owner) -> Effect:
    found = _NEED.fullmatch(text)
    if not found:
        if cells.bare(text) in cells.STAT_NAMES:
            raise InvalidContent(f"{cells.quoted(text)} has no rating, as in “Vigor 3”")
        return Requires(text)
    word = found["before"] or found["after"]
    stat = cells.stat(word) if word else owner.stat
    if stat is None:
        raise InvalidContent(f"{cells.quoted(text)} names no Stat, as in “Vigor 3”")
    return Needs(stat, cells.whole_number(found["rating"], 1, HIGHEST_RATING))


def _needs(text: str, owner: Owner) -> list[Effect]:
    if re.search(r"\d\+? or \w+ \d", text):
        raise InvalidContent(f"{cells.quoted(text)} is a choice, and an entry can only need all that it lists")
    return [_need(part, owner) for part in _parts(re.sub(r"(?<=[\d+]) (and|&) ", ";", text), ",;\n")]


def _knack(text: str, owner: Owner) -> Effect:
    lead, colon, rest = text.partition(":")
    named = cells.STAT_NAMES.get(cells.bare(lead)) if colon else None
    when = rest.strip() if named else text
    stat = named or owner.stat
    if stat is None:
        raise InvalidContent(f"{cells.quoted(text)} names no Stat, as in “Agility: climbing”")
    roll = roll_of(when)
    return Knack(stat, when if roll == "other" else "", roll)


def _bonus(text: str) -> Effect:
    found = _BONUS.fullmatch(text)
    number = _NUMBERS.get(cells.bare(found["what"] or found["what2"])) if found else None
    if not (found and number):
        raise InvalidContent(f"{cells.quoted(text)} is not a change to a number, as in “+2 Initiative” or “-5 Speed”")
    return Change(number, cells.whole_number(found["by"] or found["by2"], -1_000_000, 1_000_000))


READERS: dict[str, Callable[[str, Owner], list[Effect]]] = {
    "needs": _needs,
    "grants": lambda text, _: [Grants(name) for name in _parts(text, ",;\n")],
    "knack": lambda text, owner: [_knack(part, owner) for part in _parts(text)],
    "bonus": lambda text, _: [_bonus(part) for part in _parts(re.sub(r",(?!\d)", ";", text))],
}


def ability(spark: int, text: str, owner: Owner) -> list[Effect]:
    """Return the ability that a row describes. With only a cost, it does what the entry's text says of Spark."""
    if not (spark or text):
        return []
    about_spark = (sentence for sentence in SENTENCE_END.split(owner.text) if "spark" in sentence.casefold())
    return [Ability(text or next(about_spark, owner.name).strip().rstrip("."), spark)]


def _cell_of(effect: Effect, owner: Owner) -> tuple[str, str] | None:
    match effect:
        case Needs():
            return "needs", f"{effect.stat.title()} {effect.rating}"
        case Requires():
            return "needs", effect.name
        case Grants():
            return "grants", effect.name
        case Knack():
            lead = "" if effect.stat == owner.stat else effect.stat.title()
            return "knack", joined(": ", lead, ROLL_NAMES.get(effect.roll, effect.when))
        case Change():
            return "bonus", f"{effect.by:+} {effect.number.replace('-', ' ').capitalize()}"
    return None


def _read(plain: Mapping[str, str], owner: Owner) -> list[Effect] | None:
    with suppress(InvalidContent):
        return [effect for name, read in READERS.items() for effect in read(plain.get(name, ""), owner)]
    return None


def _is_simple(effect: Ability) -> bool:
    return effect == Ability(effect.text.strip(), effect.spark) and not cells.says_nothing(effect.text)


def as_cells(effects: Sequence[Effect], owner: Owner) -> dict[str, str | int]:
    """Return the effects as cells: plain columns for as many as read back exactly, and JSON for the rest."""
    plain: dict[str, str] = {}
    rest = list(effects)
    while rest and (cell := _cell_of(rest[0], owner)):
        name, text = cell
        tried = plain | {name: joined("; ", plain.get(name, ""), text)}
        if _read(tried, owner) != list(effects[: len(effects) - len(rest) + 1]):
            break
        plain = tried
        del rest[0]
    found: dict[str, str | int] = dict(plain)
    first = rest[0] if rest else None
    if isinstance(first, Ability) and _is_simple(first):
        found |= {"ability": first.text, "spark": first.spark or ""}
        del rest[0]
    return found | {"effects": cells.json_text(tuple(rest))}
