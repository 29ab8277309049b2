"""Summarises a character in a few lines, for chat, pictures, a companion's card and the Director's cast sheet."""

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from msgspec.structs import replace

from davegui.art import art_of
from davegui.rules.basics.stats import RANKS, Stats
from davegui.rules.basics.words import joined, with_count
from davegui.rules.character import figures, qualities
from davegui.rules.character.build import with_build
from davegui.rules.character.character import Character, PlayState
from davegui.rules.character.traits import traits
from davegui.rules.directing.table import Table
from davegui.rules.play.trackers import with_play
from davegui.sheet.content import actions
from davegui.sheet.content.attacks import attacks_of
from davegui.sheet.content.character import CompanionText, Fact, figures_of
from davegui.sheet.content.entries import EntryText, Remark, entry_text
from davegui.sheet.content.trackers import Trackers, trackers_of

LISTS_SHOWN_BY_LINE = ("Attacks", "Knack")  # the lists whose items are too long to run together, where there is room


class StatBlock(NamedTuple):
    """A short summary of a character: its name, Stats and figures, and lists of what it has."""

    name: str
    rank: str
    about: tuple[str, ...]
    stats: Stats
    figures: tuple[Fact, ...]
    lists: dict[str, tuple[str, ...]]  # the items under each heading; empty lists are left out
    art: str

    def cut(self, items: int, letters: int) -> "StatBlock":
        """Return a copy with at most `items` items in each list and `letters` letters in each text."""

        def clipped(text: str) -> str:
            text = " ".join(text.split())
            return text if len(text) <= letters else text[: letters - 1].rstrip() + "…"

        def shortened(texts: tuple[str, ...]) -> tuple[str, ...]:
            kept = tuple(map(clipped, texts[:items]))
            return (*kept, f"and {len(texts) - items:,} more") if len(texts) > items else kept

        lists = {heading: shortened(texts) for heading, texts in self.lists.items()}
        return self._replace(name=clipped(self.name), about=tuple(map(clipped, self.about)), lists=lists)


class CastGroup(NamedTuple):
    """One member of a cast, or several who differ only in their names and their state of play."""

    summary: StatBlock
    boons: tuple[EntryText, ...]  # written out in full, for members who have no sheet of their own
    members: tuple[tuple[str, Trackers], ...]
    story: str  # a single member's notes and the Director's notes, if they were asked for


def stat_block_of(character: Character) -> StatBlock:
    held_traits = traits(character)
    knacks = groupby(actions.knacks_of(character), lambda knack: knack.stat)
    lists = {
        "Attacks": tuple(f"{attack.name} ({attack.line})" for attack in attacks_of(character)),
        "Knack": tuple(f"{stat.title()}: {'; '.join(knack.when for knack in group)}" for stat, group in knacks),
        "Boons": tuple(boon.title for boon in held_traits.boons),
        "Edges": tuple(held.title for held in held_traits.edges.values()),
        "Secrets": tuple(f"{secret.title} ({secret.price})" for secret in held_traits.secrets),
        "Qualities": tuple(quality.title for _, quality in qualities.working_qualities(character)),
    }
    about = (character.concept, character.build.species.title if character.build.species else "", character.player)
    return StatBlock(
        character.title,
        character.rank.title(),
        tuple(text.strip() for text in about if text.strip()),
        held_traits.stats,
        figures_of(character),
        {heading: texts for heading, texts in lists.items() if texts},
        art_of(character),
    )


def tracker_facts(trackers: Trackers) -> list[Fact]:
    """Return the current trackers as numbers, for formats that have no boxes to tick."""
    wounds, energy, spark, survival, contamination, conditions = trackers
    facts = []
    if energy:
        facts.append(Fact("Energy", f"{energy.now:,}/{energy.most:,}"))
    facts.append(Fact("Wounds", f"{wounds.now:,}/{wounds.most:,}"))
    if spark:
        facts.append(Fact("Spark", f"{spark.most - (spark.now or 0):,}/{spark.most:,}"))
    if survival:
        facts += [Fact(track.label, f"{track.now:,}") for track in (survival.rations, survival.exhaustion)]
    if contamination:
        facts.append(Fact(contamination.points.label, f"{contamination.points.now:,}"))
    if conditions:
        facts.append(Fact("Conditions", ", ".join(conditions)))
    return facts


def head_count(table: Table) -> str:
    """Return the size of the cast in words, such as "2 Stars, 5 Extras"."""
    ranks = [character.rank for character in table.cast]
    return ", ".join(with_count(ranks.count(rank), rank.title()) for rank in RANKS if rank in ranks) or "Nobody yet"


def cast_groups(table: Table, current: bool, with_stories: bool) -> Iterator[CastGroup]:
    """Yield the cast in groups of identical members. Each group is described only when it is needed."""
    alike: dict[Character, list[Character]] = {}
    for character in table.cast:
        alike.setdefault(character if character.rank == "star" else _shared_part(character), []).append(character)
    for shared_part, members in alike.items():
        first = members[0]
        summary = stat_block_of(
            _without_conditions(first) if len(members) == 1 else replace(shared_part, name=_group_name(members))
        )
        boons: tuple[EntryText, ...] = ()
        if len(members) > 1 or first.rank == "extra":
            boons = tuple(entry_text(boon) for boon in traits(first).boons)
            summary.lists.pop("Boons", None)
        trackers = tuple((character.title, trackers_of(character, current)) for character in members)
        story = joined("\n", first.notes, first.directors_notes) if with_stories and len(members) == 1 else ""
        yield CastGroup(summary, boons, trackers, story)


def _without_conditions(character: Character) -> Character:
    """Remove the conditions, so that they do not change the dice on a card. They are listed with the trackers."""
    return with_play(character, conditions=())


def _shared_part(character: Character) -> Character:
    """Remove everything in which the members of one group may differ, so that they compare as equal."""
    gear = tuple(replace(item, item_id="") for item in character.build.gear if item.use != "ration")
    return with_build(
        replace(
            character, id="", name="", seat=0, copy_of="", notes="", directors_notes="", portrait=b"", play=PlayState()
        ),
        money_change=0,
        payments=(),
        gear=gear,
    )


def _group_name(members: list[Character]) -> str:
    stems = {character.copy_of for character in members}
    shared = stems.pop() if len(stems) == 1 else ""
    return f"{shared or members[0].concept.strip() or members[0].rank.title()} ×{len(members):,}"


def companion_text(character: Character) -> CompanionText:
    """Return a companion's stat block as an entry, for its card and for its owner's sheet."""
    summary = stat_block_of(character)
    numbers = ", ".join(f"{fact.caption} {fact.value}" for fact in summary.figures)
    wounds = figures.wound_limit(character)
    wording = EntryText(
        summary.name,
        "Companion",
        f"{summary.stats.as_text()}. {numbers}, Wounds {wounds:,}.",
        facts=joined(", ", character.concept.strip(), summary.rank),
        asides=tuple(Remark(heading, "; ".join(items)) for heading, items in summary.lists.items()),
        art=summary.art,
    )
    return CompanionText(wording, wounds)


def companions_of(character: Character) -> tuple[CompanionText, ...]:
    return tuple(map(companion_text, character.companions))
