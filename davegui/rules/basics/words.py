"""Small pieces of English for the sentences that the rules give back."""

from collections.abc import Iterable
from fractions import Fraction


def _noun(number: int, one: str, many: str) -> str:
    return one if number == 1 else many or f"{one}s"


def count(number: int, one: str, many: str = "") -> str:
    return f"{number:,} {_noun(number, one, many)}"


def times(name: str, number: int) -> str:
    return name if number == 1 else f"{name} × {number:,}"


def successes(number: int) -> str:
    return count(number, "Success", "Successes")


def dice(number: int) -> str:
    return count(number, "die", "dice")


def damage(amount: int, kind: str) -> str:
    """Physical goes without saying."""
    return f"{amount:,} damage" if kind == "physical" else f"{amount:,} {kind} damage"


def number(amount: int) -> str:
    """The smallest in words."""
    return {0: "none", 1: "one", 2: "two", 3: "three"}.get(amount, f"{amount:,}")


def spelt(amount: int, one: str, many: str = "") -> str:
    """As `count`, with the smallest numbers in words: "one Wound"."""
    return f"{number(amount) if amount else 'no'} {_noun(amount, one, many)}"


def listed(items: Iterable[str], last: str = "and") -> str:
    *head, tail = list(items) or [""]
    return f"{', '.join(head)} {last} {tail}" if head else tail


def percent(chance: Fraction) -> str:
    """Rounded, but never to a certainty that is not one."""
    rounded = round(chance * 100)
    if rounded == 0 and chance > 0:
        return "under 1%"
    return "over 99%" if rounded == 100 and chance < 1 else f"{rounded}%"


def joined(separator: str, *parts: str) -> str:
    """Those parts that are not empty."""
    return separator.join(part for part in parts if part)


def capital(text: str) -> str:
    """Unlike `str.capitalize`, this leaves the names in the text as they are."""
    return text[:1].upper() + text[1:]
