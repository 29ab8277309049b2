"""A companion in the words of a card."""

from davegui.rules.basics.words import joined
from davegui.rules.character import figures
from davegui.rules.character.character import Character
from davegui.sheet.wording.brief import brief_of
from davegui.sheet.wording.entries import Aside, Wording
from davegui.sheet.wording.profile import Companion


def worded_companion(character: Character) -> Companion:
    brief = brief_of(character)
    numbers = ", ".join(f"{fact.caption} {fact.value}" for fact in brief.figures)
    wounds = figures.wound_limit(character)
    wording = Wording(
        brief.name,
        "Companion",
        f"{brief.stats.worded()}. {numbers}, Wounds {wounds:,}.",
        facts=joined(", ", character.concept.strip(), brief.rank),
        asides=tuple(Aside(heading, "; ".join(items)) for heading, items in brief.lists.items()),
    )
    return Companion(wording, wounds)


def companions_of(character: Character) -> tuple[Companion, ...]:
    return tuple(map(worded_companion, character.companions))
