"""A character taken apart into the things that a player and a Table can each change, and put together again."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from hashlib import blake2b
from typing import Any, NamedTuple

from msgspec import json
from msgspec.structs import replace

from davegui.rules.basics.entries import Entry, Gear
from davegui.rules.basics.ids import id_from_name
from davegui.rules.basics.rule_numbers import DEFAULT_NUMBERS
from davegui.rules.basics.stats import RANK_WORDS, STATS
from davegui.rules.basics.values import MAX_NUMBER, Address, clamp, get_at, name_key, put_at
from davegui.rules.basics.words import joined, with_count
from davegui.rules.building import advancement, equipment
from davegui.rules.character import figures
from davegui.rules.character.build import Award, Build, Purchase, with_build
from davegui.rules.character.character import Character, PlayState
from davegui.rules.directing.comparison import what_changed
from davegui.rules.play import changes, conditions
from davegui.rules.play.trackers import with_play

# Each side keeps its own of these. The journal and the wishes are private.
UNSHARED = (
    "id",
    "directors_notes",
    "seat",
    "copy_of",
    "rules",
    "own_rules",
    "past",
    "returned_by",
    "journal",
    "wishes",
    "play.hours",
)


class Mark(NamedTuple):
    """A fingerprint of a piece of a character, which is enough to tell whether it has changed but not what it was."""

    digest: str
    number: int = 0


class Thing(NamedTuple):
    """One piece of a character that a merge compares and replaces as a whole."""

    field: str
    label: str
    value: Any
    details: str  # the value in words
    digest: str
    number: int | None = None  # a quantity, which both sides can add to
    start: int = 0  # what a quantity of 0 stands for

    @property
    def mark(self) -> Mark:
        return Mark(self.digest, self.number or 0)

    @property
    def words(self) -> str:
        if self.number is None:
            return self.details
        return (
            f"{self.start + self.number:,}" if self.field == MONEY else joined(", ", f"× {self.number:,}", self.details)
        )


Things = dict[str, Thing]


def digest(value: object) -> str:
    return blake2b(json.encode(value), digest_size=6).hexdigest()


class _Single(NamedTuple):
    """A description of a piece that every character has exactly one of: its label and the paths of its fields."""

    label: str
    paths: tuple[str, ...]
    words: Callable[[Character], object] | None = None  # None for the first path's value as it is


def _yes(on: bool) -> str:
    return "yes" if on else "no"


def _spares(character: Character) -> str:
    return ", ".join(
        entry.title
        for category in character.build.spares.__struct_fields__
        for entry in getattr(character.build.spares, category)
    )


def _rest(character: Character) -> str:
    return f"{with_count(character.play.hours_rested, 'hour')} rested, {character.play.hours_since_meal:,} since a meal"


_REST = ("play.hours_rested", "play.hours_since_refill", "play.hours_since_meal", "play.hours_recovering")
_SINGLES = (
    _Single("Name", ("name",)),
    _Single("Player", ("player",)),
    _Single("Concept", ("concept",)),
    _Single("Rank", ("rank",), lambda character: RANK_WORDS[character.rank]),
    _Single("The Director's own", ("directors",), lambda character: _yes(character.directors)),
    _Single("Setting", ("setting", "setting_id")),
    _Single("The Director's permission", ("permission",), lambda character: _yes(character.permission)),
    _Single("Finished", ("finished",), lambda character: _yes(character.finished)),
    _Single(
        "Species",
        ("species", "species_boons", "species_edges"),
        lambda character: character.build.species.title if character.build.species else "",
    ),
    *(_Single(f"{stat.title()} at creation", (f"stats.{stat}",)) for stat in STATS),
    _Single("Strangecraft", ("craft",), lambda character: character.build.craft.title if character.build.craft else ""),
    _Single(
        "Portrait",
        ("portrait",),
        lambda character: f"a picture of {len(character.portrait):,} bytes" if character.portrait else "",
    ),
    _Single("Emblem", ("art", "framing"), lambda character: character.art),
    _Single("Creature traits", ("types", "incorporeal", "terminal", "extra_energy", "extra_wounds"), lambda _: "set"),
    _Single("Set aside", ("spares",), _spares),
    _Single("Energy", ("play.energy_lost",), figures.energy),
    _Single("Wounds", ("play.wounds",)),
    _Single("Spark", ("play.spark_spent",), figures.spark),
    _Single("On Guard", ("play.guarding",), lambda character: _yes(character.play.guarding)),
    _Single("Abilities used", ("play.used",), lambda character: len(character.play.used)),
    _Single("A child", ("play.child",), lambda character: _yes(character.play.child)),
    _Single("Exhaustion", ("play.exhaustion", "play.starving")),
    _Single("Contamination", ("play.contamination", "play.absorbed")),
    _Single("Hours exposed", ("play.hours_exposed", "play.tested_at")),
    _Single("Tests that wait", ("play.due", "play.rolled", "play.ahead"), lambda character: len(character.play.due)),
    _Single("Rest and meals", _REST, _rest),
)
MONEY = "money_change"
NOTES = "notes"
_COMPANIONS = "companions"
_COMPANIONS_PLAY = "play.of_companions"

# What makes an item the same one on both sides, its label, and its details in words.
_Told = tuple[object, str, str]


def _entry(_: Character, entry: Entry) -> _Told:
    return entry.identity, f"{type(entry).__name__} {entry.title}", ""


def _gear(character: Character, item: Gear) -> _Told:
    stowed = "" if item.equipped or item.kind == "other" else "stowed"
    details = joined(", ", equipment.summary(character.rules, item), *(each.title for each in item.qualities), stowed)
    return (item.id or id_from_name(item.base or item.name), name_key(item.name)), item.title, details


def _award(_: Character, award: Award) -> _Told:
    about = joined(", ", award.note, award.date)
    return award, joined(" ", f"{award.xp:,} XP", f"({about})" if about else ""), ""


def _purchase(_: Character, bought: Purchase) -> _Told:
    what = bought.entry.identity if bought.entry else advancement.describe(bought)
    return what, f"Bought {advancement.describe(bought)}", joined(", ", f"{bought.xp:,} XP", bought.date)


_LISTS: dict[str, Callable[[Character, Any], _Told]] = {
    "boons": _entry,
    "edges": _entry,
    "secrets": _entry,
    "languages": lambda _, language: (name_key(language), f"The language {language}", ""),
    "awards": _award,
    "purchases": _purchase,
    "gear": _gear,
    "play.conditions": lambda _, held: (
        name_key(held.name),
        f"The condition {held.title}",
        conditions.condition_label(held),
    ),
}
SHARED = (*(path for single in _SINGLES for path in single.paths), MONEY, *_LISTS, NOTES, _COMPANIONS)


def _address(path: str) -> Address:
    steps = tuple(path.split("."))
    return ("build", *steps) if steps[0] in Build.__struct_fields__ else steps


def _of_companion(character: Character) -> Iterator[tuple[object, Thing]]:
    """What it is, and how it is doing. Its clock and its numbers only follow its owner's."""
    built = replace(character, play=PlayState(), rules=DEFAULT_NUMBERS, own_rules=())
    yield character.identity, Thing(_COMPANIONS, f"The companion {character.title}", character, "", digest(built))
    play = replace(character.play, hours=0, hours_rested=0, hours_since_refill=None)
    details = joined(", ", with_count(play.wounds, "Wound"), conditions.conditions_line(character))
    yield (
        character.identity,
        Thing(_COMPANIONS_PLAY, f"How {character.title} is doing", character, details, digest(play)),
    )


def _note_lines(character: Character) -> list[str]:
    """Each comes with the blank ones before it."""
    return [line.removesuffix("\n") for line in re.findall(r"(?:[^\S\n]*\n)*.*\S.*\n?", character.notes)]


def _each(character: Character) -> Iterator[tuple[object, Thing]]:
    for label, paths, words in _SINGLES:
        value = tuple(get_at(character, _address(path)) for path in paths)
        yield None, Thing(paths[0], label, value, str(words(character) if words else value[0]) or "none", digest(value))
    yield (
        None,
        Thing(
            MONEY,
            "Money",
            None,
            "",
            digest(None),
            character.build.money_change,
            figures.money(character) - character.build.money_change,
        ),
    )
    for field, tell in _LISTS.items():
        for item in get_at(character, _address(field)):
            likeness, label, details = tell(character, item)
            if isinstance(item, Gear):
                yield likeness, Thing(field, label, item, details, digest(replace(item, quantity=1)), item.quantity)
            else:
                yield likeness, Thing(field, label, item, details, digest(item))
    for each in character.companions:
        yield from _of_companion(each)
    for line in _note_lines(character):
        yield line.strip(), Thing(NOTES, f"Notes: “{line.strip()}”", line, "", digest(None))


def take_apart(character: Character) -> Things:
    found: Things = {}
    copies: Counter[object] = Counter()
    for likeness, thing in _each(character):
        copies[thing.field, likeness] += 1
        found[digest((thing.field, likeness, copies[thing.field, likeness]))] = thing
    return found


def _item(thing: Thing) -> object:
    return thing.value if thing.number is None else replace(thing.value, quantity=clamp(thing.number))


def put_together(character: Character, things: Mapping[str, Thing]) -> Character:
    """`character` with these things in place of its own."""
    by_field: dict[str, list[Thing]] = {field: [] for field in (*SHARED, _COMPANIONS_PLAY)}
    for thing in things.values():
        by_field[thing.field].append(thing)
    lines = [thing.value for thing in by_field[NOTES]]
    notes = character.notes if lines == _note_lines(character) else "\n".join(lines)
    character = with_build(
        replace(character, notes=notes), money_change=clamp(by_field[MONEY][0].number or 0, -MAX_NUMBER)
    )
    for single in _SINGLES:
        for path, value in zip(single.paths, by_field[single.paths[0]][0].value, strict=True):
            character = put_at(character, _address(path), value)
    for field in _LISTS:
        character = put_at(character, _address(field), tuple(map(_item, by_field[field])))
    plays = {thing.value.identity: thing.value.play for thing in by_field[_COMPANIONS_PLAY]}
    companions = (thing.value for thing in by_field[_COMPANIONS])
    return replace(
        character, companions=tuple(replace(each, play=plays.get(each.identity, each.play)) for each in companions)
    )


def other_details(one: Thing, other: Thing) -> str:
    """What tells two things apart that come to the same words."""
    first, second = one.value, other.value
    if one.field == _COMPANIONS:
        return ", ".join(what_changed(replace(second, play=first.play, rules=first.rules), first)) or "other details"
    if one.field == _COMPANIONS_PLAY:
        return (
            ", ".join(changes.each_change(with_play(replace(first, play=second.play), hours=first.play.hours), first))
            or "other trackers"
        )
    if isinstance(first, tuple):
        first, second = first[0], second[0]
    fields = getattr(first, "__struct_fields__", ()) if type(first) is type(second) else ()
    named = [field.replace("_", " ") for field in fields if getattr(first, field) != getattr(second, field)]
    return "other " + (", ".join(named) or "details")
