"""Suggesting the effects that an entry's text clearly states, for the Director to confirm.

An effect that is in doubt is not suggested.
"""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from davegui.rules.basics.effects import Ability, Attack, Effect, Evade, Knack, Needs, Power
from davegui.rules.basics.entries import Boon, Entry
from davegui.rules.basics.stats import Stat
from davegui.storage.importing import cells
from davegui.storage.importing.effects import SENTENCE_END, roll_of

_STAT = r"(?P<stat>vigou?r|agility|smarts|presence)"
_AMOUNTS = {"a": 1, "one": 1, "two": 2, "three": 3, "four": 4, "five": 5}
_DEMAND = re.compile(r"\b(must have|needs?|requires?|requirements?|prerequisites?)\b", re.IGNORECASE)
_RATINGS = (
    re.compile(rf"{_STAT}(?: score| rating| stat)?(?: of)?(?: at least)? (?P<rating>[1-5])\b", re.IGNORECASE),
    re.compile(rf"\b(?P<rating>[1-5])(?:\+| or (?:more|higher|better))? (?:in )?{_STAT}", re.IGNORECASE),
)
_KNACK = re.compile(
    r"\b(?!(?<=\ba )knack for)knack (?P<lead>on|when|whenever|while|for|to|with|against) (?P<rest>[^;]+)", re.IGNORECASE
)
_WHICH_ROLLS = re.compile(
    rf"(?:(?:all|any|every|your|the) )*(?:{_STAT} )?(?:(?:rolls?|tests?|checks?)\b(?: made)? ?)?"
    r"(?:(?P<link>to|for|when|whenever|while) )?",
    re.IGNORECASE,
)
_PRICE = r"(?P<amount>a|one|two|three|four|five|\d{1,2}) (?:points? of )?sparks?(?: points?)?"
_SPEND = re.compile(
    rf"(?:\b(?:spend(?:ing)?|pay(?:ing)?|expend|for|costs?|cost of) {_PRICE}|^(?P<lead>\d{{1,2}}) spark(?=:))"
    r"[,:]? ?(?:to |and |you (?:can|may) )?(?P<rest>.*)",
    re.IGNORECASE,
)
_DOUBT = re.compile(r"\b(not|never|no|cannot|lose|loses|without|unless|if you have|\w+n['’]t)\b", re.IGNORECASE)
_SOMEONE_ELSE = re.compile(r"\b(ally|allies|they|them|foes?|enem(y|ies)|opponents?|targets?|friends?)\b", re.IGNORECASE)


def _sentences(text: str) -> Iterator[str]:
    """Yield the sentences of a text. A line that was broken at the edge of a page is joined again."""
    for paragraph in re.split(r"\n\s*\n|\n\s*(?=[-–•*]|\w+:)", text):
        for sentence in SENTENCE_END.split(" ".join(paragraph.split())):
            yield sentence.lstrip("-–•* ").rstrip(".!")


def _stated(pattern: re.Pattern[str], sentence: str) -> re.Match[str] | None:
    """Return the pattern's match, unless the words before it cast doubt on it or give it to somebody else."""
    found = pattern.search(sentence)
    doubted = found and any(doubt.search(sentence[: found.start()]) for doubt in (_DOUBT, _SOMEONE_ELSE))
    return None if doubted else found


def _needs(sentence: str) -> list[Effect]:
    demand = _stated(_DEMAND, sentence)
    if not demand:
        return []
    rest = sentence[demand.end() :]
    if re.search(r"\bor (?!more|higher|better|above|greater)", rest):
        return []
    found = next(filter(None, (list(pattern.finditer(rest)) for pattern in _RATINGS)), [])
    return [Needs(cells.stat(each["stat"]), int(each["rating"])) for each in found]


def _knack(sentence: str, stat: Stat | None) -> list[Effect]:
    found = _stated(_KNACK, sentence)
    if not found:
        return []
    rolls = _WHICH_ROLLS.match(found["rest"])
    assert rolls  # every part of it may be missing
    occasion = re.split(r",? (?:and you|but)\b", found["rest"][rolls.end() :])[0].strip()
    stat = cells.stat(rolls["stat"]) if rolls["stat"] else stat
    if stat is None or not (occasion or rolls["stat"]):
        return []
    if (roll := roll_of(re.sub(r" (rolls|tests)$", "", occasion))) != "other":
        return [Knack(stat, "", roll)]
    if not occasion:
        return [Knack(stat, "", "always")]
    # It has to read well after "when".
    link = (rolls["link"] or found["lead"]).lower()
    if link == "to":
        occasion = f"trying to {occasion}"
    elif link in ("with", "against"):
        occasion = f"rolling {link} {occasion}"
    return [Knack(stat, occasion)]


def _ability(sentence: str) -> list[Effect]:
    found = _stated(_SPEND, sentence)
    if not found:
        return []
    amount = (found["amount"] or found["lead"]).lower()
    return [Ability(found["rest"].strip() or sentence, _AMOUNTS.get(amount) or int(amount))]


def proposed(text: str, stat: Stat | None) -> list[Effect]:
    """Return the effects that a text plainly states. `stat` is the Stat of a Knack that names none."""
    found: list[Effect] = []
    for sentence in _sentences(text):
        # A Knack that has to be paid for is an ability, and not one that is always there.
        found += _needs(sentence) + (_ability(sentence) or _knack(sentence, stat))
    return list(dict.fromkeys(found))


def has_knack_without_stat(entry: Entry) -> bool:
    """Return whether an entry's text states a Knack that cannot be proposed, because nothing names its Stat."""
    if (isinstance(entry, Boon) and entry.stat) or any(isinstance(effect, Knack) for effect in entry.effects):
        return False
    return "knack" in entry.text.lower() and proposed(entry.text, None) != proposed(entry.text, "vigor")


def _kind(effect: Effect) -> type[Effect]:
    """Return the type of effect that would be proposed from the words that describe `effect`."""
    if isinstance(effect, Evade | Attack | Power):
        return Ability
    return type(effect)


def with_proposals(entry: Entry, old: Entry | None) -> tuple[Entry, tuple[Effect, ...]]:
    """Return the entry, and the effects to propose for it. `old` is the entry that it replaces, if any.

    An effect of a kind that the entry has already is not proposed. Neither is an effect that `old` has: it is kept.
    """
    old_effects = old.effects if old else ()
    if old and old_effects and old.text == entry.text:
        return entry, ()
    kinds = set(map(_kind, entry.effects))
    stated = proposed(entry.text, entry.stat if isinstance(entry, Boon) else None)
    missing = [effect for effect in stated if type(effect) not in kinds]
    if not missing:
        return entry, ()
    kept = tuple(effect for effect in missing if effect in old_effects)
    proposals = tuple(effect for effect in missing if effect not in old_effects)
    return replace(entry, effects=entry.effects + kept, source="own"), proposals
