"""A character in a few lines, for a stat block, a picture and the Director's cast sheet."""

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from msgspec.structs import replace

from davegui.rules.basics.stats import RANKS, Stats
from davegui.rules.basics.words import count, joined
from davegui.rules.character import qualities
from davegui.rules.character.build import with_build
from davegui.rules.character.character import Character, Play
from davegui.rules.character.traits import traits
from davegui.rules.directing.table import Table
from davegui.rules.play.trackers import with_play
from davegui.sheet.wording import scene
from davegui.sheet.wording.entries import Wording, worded
from davegui.sheet.wording.profile import Fact, figures_of
from davegui.sheet.wording.trackers import Trackers, trackers_of

ONE_A_LINE = ("Attacks", "Knack")  # the lists whose items are too long to run together, where there is room


class Brief(NamedTuple):
    name: str
    rank: str
    about: tuple[str, ...]
    stats: Stats
    figures: tuple[Fact, ...]
    lists: dict[str, tuple[str, ...]]  # by heading; none is empty

    def cut(self, items: int, letters: int) -> "Brief":
        """With no list longer than `items`, and no text longer than `letters`."""

        def clipped(text: str) -> str:
            text = " ".join(text.split())
            return text if len(text) <= letters else text[: letters - 1].rstrip() + "…"

        def shortened(texts: tuple[str, ...]) -> tuple[str, ...]:
            kept = tuple(map(clipped, texts[:items]))
            return (*kept, f"and {len(texts) - items:,} more") if len(texts) > items else kept

        lists = {heading: shortened(texts) for heading, texts in self.lists.items()}
        return self._replace(name=clipped(self.name), about=tuple(map(clipped, self.about)), lists=lists)


class Troop(NamedTuple):
    """One member of a cast, or several who differ only in name and in what has befallen them."""

    brief: Brief
    boons: tuple[Wording, ...]  # in full, for those who will have no sheet of their own
    members: tuple[tuple[str, Trackers], ...]


def brief_of(character: Character) -> Brief:
    has = traits(character)
    knacks = groupby(scene.knacks_of(character), lambda knack: knack.stat)
    lists = {
        "Attacks": tuple(
            f"{a.name} ({joined('; ', a.roll, a.damage, a.remarks)})" for a in scene.attacks_of(character)
        ),
        "Knack": tuple(f"{stat.title()}: {'; '.join(knack.when for knack in group)}" for stat, group in knacks),
        "Boons": tuple(boon.title for boon in has.boons),
        "Edges": tuple(held.title for held in has.edges.values()),
        "Secrets": tuple(f"{secret.title} ({secret.price})" for secret in has.secrets),
        "Qualities": tuple(quality.title for _, quality in qualities.working(character)),
    }
    about = (character.concept, character.build.species.title if character.build.species else "", character.player)
    return Brief(
        character.title,
        character.rank.title(),
        tuple(text.strip() for text in about if text.strip()),
        has.stats,
        figures_of(character),
        {heading: texts for heading, texts in lists.items() if texts},
    )


def standing(trackers: Trackers) -> list[Fact]:
    """Today's trackers as figures, where there are no boxes to draw them in."""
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
    ranks = [character.rank for character in table.cast]
    return ", ".join(count(ranks.count(rank), rank.title()) for rank in RANKS if rank in ranks) or "Nobody yet"


def troops_of(table: Table, current: bool) -> Iterator[Troop]:
    """Each is worded only when it is asked for."""
    alike: dict[Character, list[Character]] = {}
    for character in table.cast:
        alike.setdefault(character if character.rank == "star" else _mould(character), []).append(character)
    for mould, members in alike.items():
        first = members[0]
        brief = brief_of(_unaffected(first) if len(members) == 1 else replace(mould, name=_troop_name(members)))
        boons: tuple[Wording, ...] = ()
        if len(members) > 1 or first.rank == "extra":
            boons = tuple(worded(boon) for boon in traits(first).boons)
            brief.lists.pop("Boons", None)
        yield Troop(brief, boons, tuple((character.title, trackers_of(character, current)) for character in members))


def _unaffected(character: Character) -> Character:
    """A card's dice are the member's own. Conditions are listed with the trackers."""
    return with_play(character, conditions=())


def _mould(character: Character) -> Character:
    """What is left without all that a card does not show, or shows for each member."""
    gear = tuple(item for item in character.build.gear if item.use != "ration")
    return with_build(
        replace(character, id="", name="", seat=0, notes="", portrait=b"", play=Play()), money_change=0, gear=gear
    )


def _troop_name(members: list[Character]) -> str:
    stems = {character.title.rstrip("0123456789 ") for character in members}
    shared = stems.pop() if len(stems) == 1 else ""
    return f"{shared or members[0].concept.strip() or members[0].rank.title()} ×{len(members):,}"
