"""A companion in the words of a card."""

from davegui.rules.basics.words import joined
from davegui.rules.character import figures
from davegui.rules.character.character import Character
from davegui.sheet.content.character import CompanionText
from davegui.sheet.content.entries import EntryText, Remark
from davegui.sheet.content.stat_block import stat_block_of


def companion_text(character: Character) -> CompanionText:
    brief = stat_block_of(character)
    numbers = ", ".join(f"{fact.caption} {fact.value}" for fact in brief.figures)
    wounds = figures.wound_limit(character)
    wording = EntryText(
        brief.name,
        "Companion",
        f"{brief.stats.as_text()}. {numbers}, Wounds {wounds:,}.",
        facts=joined(", ", character.concept.strip(), brief.rank),
        asides=tuple(Remark(heading, "; ".join(items)) for heading, items in brief.lists.items()),
    )
    return CompanionText(wording, wounds)


def companions_of(character: Character) -> tuple[CompanionText, ...]:
    return tuple(map(companion_text, character.companions))
