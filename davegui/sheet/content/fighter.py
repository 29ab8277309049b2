"""Everything that the Director needs to run one fighter. The Fight page and an encounter's page both show it."""

from typing import NamedTuple

from davegui.rules.basics.words import joined
from davegui.rules.character.character import Character
from davegui.rules.character.traits import has_strong_secrets, traits
from davegui.sheet.content import actions
from davegui.sheet.content.actions import AbilityText
from davegui.sheet.content.attacks import AttackText, attacks_of
from davegui.sheet.content.entries import EntryText, entry_text
from davegui.sheet.content.stat_block import StatBlock, stat_block_of


class FighterText(NamedTuple):
    """A fighter's stat block, with its attacks, abilities, Boons and conditions written out in full."""

    block: StatBlock
    nature: str  # such as "Undead · Incorporeal"
    tactics: str  # how one of the Director's characters fights
    attacks: tuple[AttackText, ...]
    abilities: tuple[AbilityText, ...]
    boons: tuple[EntryText, ...]  # with the Edges and Secrets
    conditions: tuple[EntryText, ...]
    directors_notes: str


def fighter_text(character: Character) -> FighterText:
    """Return the description of a fighter. It is private, because it has the Director's notes."""
    build, held = character.build, traits(character)
    nature = joined(
        " · ",
        *build.types,
        "Incorporeal" if build.incorporeal else "",
        "Terminal" if build.is_terminal_by_nature else "",
    )
    edges = (entry_text(each.edge, each.grade) for each in held.edges.values())
    secrets = (entry_text(each, strong=has_strong_secrets(character)) for each in held.secrets)
    return FighterText(
        stat_block_of(character),
        nature,
        "" if character.is_player else character.notes.strip(),
        attacks_of(character),
        actions.abilities_of(character),
        (*map(entry_text, held.boons), *edges, *secrets),
        tuple(map(entry_text, character.play.conditions)),
        character.directors_notes.strip(),
    )
