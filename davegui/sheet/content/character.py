"""Collects everything that a character's sheet says. Every layout and format is drawn from this one value."""

from collections.abc import Iterable
from itertools import chain
from typing import NamedTuple

from davegui.art import art_of
from davegui.rules.basics.entries import Condition
from davegui.rules.basics.rule_numbers import Numbers
from davegui.rules.basics.stats import Stats
from davegui.rules.basics.words import with_count
from davegui.rules.building import forge
from davegui.rules.character import figures, qualities
from davegui.rules.character.character import Character
from davegui.rules.character.framing import Framing
from davegui.rules.character.traits import has_strong_secrets, traits
from davegui.sheet.content import actions
from davegui.sheet.content.attacks import AttackText, attacks_of
from davegui.sheet.content.conditions import definitions
from davegui.sheet.content.entries import EntryText, Remark, entry_text
from davegui.sheet.content.gear import CarriedItem, TrademarkItem, gear_of, trademarks_of
from davegui.sheet.content.rule_reminders import Reminders, reminders_of
from davegui.sheet.content.trackers import Trackers, blank_trackers, trackers_of


class Fact(NamedTuple):
    """A value with its caption, such as "Speed" and "30 ft". An empty value leaves room to write one in."""

    caption: str
    value: str = ""
    name: str = ""  # the name of its field on a fillable sheet, if it has one
    note: str = ""


class CompanionText(NamedTuple):
    """A companion's description, with the number of Wounds to draw boxes for."""

    wording: EntryText
    wounds: int  # how many Wounds Knock it Out


class Portrait(NamedTuple):
    """A character's photo with its framing, and the emblem that stands in if there is no photo."""

    art: str
    photo: bytes
    framing: Framing


def portrait_of(character: Character) -> Portrait:
    return Portrait(art_of(character), character.portrait, character.framing)


class SheetContent(NamedTuple):
    """Everything that a character's sheet says, whatever its layout."""

    name: str
    concept: str
    rank: str
    details: tuple[Fact, ...]  # the last detail gets the widest column
    stats: Stats | None
    figures: tuple[Fact, ...]
    tallies: tuple[Fact, ...]  # money and XP, which players update by hand
    trackers: Trackers
    reminders: Reminders
    attacks: tuple[AttackText, ...] = ()
    knacks: tuple[actions.KnackText, ...] = ()
    abilities: tuple[actions.AbilityText, ...] = ()
    other_talents: tuple[actions.AbilityText, ...] = ()  # the Boons, Edges and Secrets that the lists above leave out
    drawbacks: tuple[EntryText, ...] = ()
    known_conditions: tuple[Condition, ...] = ()  # the conditions to define, if a printed text names them
    boons: tuple[EntryText, ...] = ()
    edges: tuple[EntryText, ...] = ()
    species: tuple[EntryText, ...] = ()
    craft: tuple[EntryText, ...] = ()
    secrets: tuple[EntryText, ...] = ()
    trademarks: tuple[TrademarkItem, ...] = ()
    forge_note: str = ""
    gear: tuple[CarriedItem, ...] = ()
    companions: tuple[CompanionText, ...] = ()
    story: str = ""
    portrait: Portrait | None = None  # None only on the blank sheet

    def conditions_given_by(self, title: str) -> list[Condition]:
        """Return the conditions with effects that the abilities of the entry with this title give."""
        given = (each.action.confers for each in self.abilities if each.action and each.name == title)
        return [condition for condition in given if condition and condition.effects]

    @property
    def is_current(self) -> bool:
        """Whether the sheet shows the state of play, or leaves its trackers empty."""
        return self.trackers.wounds.now is not None

    @property
    def conditions_to_define(self) -> tuple[Remark, ...]:
        """The definitions of the conditions that the sheet names, apart from those that an ability defines itself."""
        defined = {given.title for each in self.abilities for given in self.conditions_given_by(each.name)}
        entries = [*chain(*self.texts.values()), *(item.wording for item in self.gear)]
        entries += [entry for item in self.trademarks for entry in (item.wording, *item.qualities)]
        texts = [*(each.does for each in self.abilities), *(entry.whole_text for entry in entries)]
        return definitions((each for each in self.known_conditions if each.title not in defined), *texts)

    @property
    def texts(self) -> dict[str, tuple[EntryText, ...]]:
        """Return the entries under their headings, in the order in which they are printed."""
        craft = (*self.craft, *self.secrets)
        return {
            "Boons": self.boons,
            "Edges": self.edges,
            "Species": self.species,
            "Strangecraft": craft,
            "Companions": tuple(each.wording for each in self.companions),
        }


def sheet_content(character: Character, current: bool, conditions: Iterable[Condition] = ()) -> SheetContent:
    """Describe a character. `conditions` are the Setting's, which the character's texts may name."""
    attacks, knacks, own = attacks_of(character), actions.knacks_of(character), actions.abilities_of(character)
    named = {*(each.name for each in attacks), *(each.name for each in own), *(knack.giver for knack in knacks)}
    held_traits, strong = traits(character), has_strong_secrets(character)
    unplaced = forge.unplaced_count(character)
    return SheetContent(
        name=character.title,
        concept=character.concept.strip(),
        rank=character.rank.title(),
        details=(
            Fact("Player", character.player.strip()),
            Fact("Species", character.build.species.title if character.build.species else ""),
            Fact("Setting", character.setting.strip()),
            Fact("Languages", ", ".join(held_traits.languages)),
        ),
        stats=held_traits.stats,
        figures=figures_of(character),
        tallies=_tallies(character),
        trackers=trackers_of(character, current),
        reminders=reminders_of(character.rules, character.rank),
        attacks=attacks,
        knacks=knacks,
        abilities=own,
        other_talents=actions.other_talents_of(character, named),
        drawbacks=actions.drawbacks_of(character),
        known_conditions=tuple(conditions),
        boons=tuple(entry_text(boon) for boon in held_traits.boons),
        edges=tuple(
            entry_text(held.edge, held.grade)._replace(title=held.title) for held in held_traits.edges.values()
        ),
        species=_species(character),
        craft=(entry_text(character.build.craft, strong=strong),) if character.build.craft else (),
        secrets=tuple(entry_text(secret, strong=strong) for secret in held_traits.secrets),
        trademarks=trademarks_of(character),
        forge_note=f"{with_count(unplaced, 'Quality', 'Qualities')} to place" if unplaced else "",
        gear=gear_of(character),
        story=character.notes.strip(),
        portrait=portrait_of(character),
    )


def figures_of(character: Character) -> tuple[Fact, ...]:
    return (
        Fact("Speed", f"{figures.speed(character):,} ft"),
        Fact("Initiative", actions.initiative_of(character)),
        Fact("Armor Rating", f"{figures.armor_rating(character)[0]:,}"),
    )


def _tallies(character: Character) -> tuple[Fact, ...]:
    held_traits = traits(character)
    forging = character.rules.trademark_items and qualities.item_limit(character)
    return (
        Fact(character.rules.currency.strip() or "Money", f"{figures.money(character):,}", "money"),
        Fact(
            "XP earned",
            f"{held_traits.xp_earned:,}",
            "xp_earned",
            f"next Quality at {forge.xp_for_next_quality(character):,}" if forging else "",
        ),
        Fact("XP left", f"{held_traits.xp_left:,}"),
    )


def _species(character: Character) -> tuple[EntryText, ...]:
    """Return the description of the species, or nothing if it only has a name, which the details already show."""
    if character.build.species is None:
        return ()
    wording = entry_text(character.build.species)
    if gifts := ", ".join(gift.title for gift in (*character.build.species_boons, *character.build.species_edges)):
        wording = wording._replace(asides=(Remark("Gifts", gifts), *wording.asides))
    return (wording,) if wording.text or wording.asides else ()


def blank_content(rules: Numbers) -> SheetContent:
    """Return the content of a blank sheet, in which every value is left to be written in."""
    nobody = Character(rules=rules)

    def empty_fact(caption: str, name: str = "") -> Fact:
        return Fact(caption, name=name or caption.lower().replace(" ", "_"))

    return SheetContent(
        name="",
        concept="",
        rank="",
        details=tuple(map(empty_fact, ("Player", "Species", "Languages", "Concept"))),
        stats=None,
        figures=tuple(empty_fact(fact.caption) for fact in figures_of(nobody)),
        tallies=tuple(empty_fact(fact.caption, fact.name) for fact in _tallies(nobody)),
        trackers=blank_trackers(nobody),
        reminders=reminders_of(rules, "star"),
        forge_note=f"a Quality for every {rules.quality_xp} XP earned" if rules.trademark_items else "",
    )
