"""Describes a Setting as a handbook, chapter by chapter."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from davegui.rules.basics.effects import Ability, Effect, Knack, Needs, Requires
from davegui.rules.basics.entries import Entry, Gear
from davegui.rules.basics.rule_numbers import DEFAULT_NUMBERS, RULE_LABELS, Numbers, value_text
from davegui.rules.basics.stats import CODES, RANKS, STATS
from davegui.rules.basics.values import name_key
from davegui.rules.basics.words import capitalized, dictionary_order, joined
from davegui.rules.building import bestiary, equipment
from davegui.rules.character import figures
from davegui.rules.character.traits import requirements
from davegui.rules.setting.creature import Creature
from davegui.rules.setting.hidden_entries import is_hidden, without_hidden
from davegui.rules.setting.setting import Category, Setting, allowed_entries
from davegui.sheet.content.character import Fact
from davegui.sheet.content.entries import EntryText, Remark, entry_text
from davegui.sheet.content.stat_block import StatBlock, stat_block_of

DAGGER = "†"
FOOTNOTE = f"{DAGGER} Written for davegui, in whole or in part. It is not from the book."


class HandbookTable(NamedTuple):
    """A table in a handbook. Each row describes one entry, and has a short cell under each caption."""

    captions: tuple[str, ...]
    rows: tuple[tuple[EntryText, tuple[str, ...]], ...]


class CreatureText(NamedTuple):
    """A creature's stat block, with a description of how it fights."""

    stat_block: StatBlock
    tactics: str


class Chapter(NamedTuple):
    """One chapter of a handbook, which holds prose, entries, a table or creatures."""

    title: str
    prose: str = ""
    entries: tuple[EntryText, ...] = ()
    grid: HandbookTable | None = None
    creatures: tuple[CreatureText, ...] = ()


class Handbook(NamedTuple):
    """Everything that a Setting's handbook says."""

    title: str
    subtitle: str
    about: str
    chapters: tuple[Chapter, ...]
    footnote: str  # explains the dagger, and is "" if no name has one


def _mark(entry: Entry) -> str:
    """Return the dagger that follows the name of an entry that was written for davegui, or "" for any other."""
    return DAGGER if entry.source in ("ours", "book-name") else ""


def _effects_missing_from_text(entry: Entry) -> list[str]:
    """Describe the effects that the entry's text leaves out, such as those imported from a spreadsheet's columns."""
    text = name_key(entry.text)

    def is_said(effect: Effect) -> bool:
        if isinstance(effect, Ability):
            return name_key(effect.text) in text
        return isinstance(effect, Needs | Requires) or (isinstance(effect, Knack) and "knack" in text)

    pairs = zip(entry.effects, entry_text(entry).effects, strict=True)
    return [words.rstrip(".") for effect, words in pairs if not is_said(effect)]


def _handbook_entry(setting: Setting, entry: Entry, facts: str = "") -> EntryText:
    """Describe an entry for the handbook, adding its requirements and marking it if it is ours or hidden."""
    wording = entry_text(entry)
    needs = (str(need) for need in requirements(entry) if not need.second_grade)
    hidden = "Director’s only" if is_hidden(setting, entry) else ""
    title = wording.title + _mark(entry)
    asides = wording.asides
    if entry.source == "own" and wording.written and (missing := _effects_missing_from_text(entry)):
        asides = (Remark("Rules", ". ".join(missing) + "."), *asides)
    return wording._replace(title=title, facts=joined(", ", facts, wording.facts, *needs, hidden), asides=asides)


def _sorted_entries(setting: Setting, category: Category) -> list[Any]:
    return sorted(allowed_entries(setting, category).values(), key=lambda entry: dictionary_order(entry.name))


def _entries_chapter(setting: Setting, title: str, entries: Iterable[Entry]) -> Chapter:
    return Chapter(title, entries=tuple(_handbook_entry(setting, entry) for entry in entries))


def _numbers_chapter(rules: Numbers) -> Chapter:
    """Return the chapter of changed numbers. A default that is ours and not the book's is marked as ours."""
    rows = []
    for name, rule in RULE_LABELS.items():
        here, usual = getattr(rules, name), getattr(DEFAULT_NUMBERS, name)
        if here != usual:
            whose = "" if rule.standing == "Book" else f" ({rule.standing})"
            rows.append((EntryText(rule.label, "", ""), (value_text(here), value_text(usual) + whose)))
    return Chapter("Numbers that Differ", grid=HandbookTable(("Here", "In the book"), tuple(rows)) if rows else None)


def _secret_chapters(setting: Setting) -> Iterator[Chapter]:
    secrets = _sorted_entries(setting, "secrets")
    crafts = allowed_entries(setting, "crafts")
    for name, craft in crafts.items():
        craft_secrets = [secret for secret in secrets if name_key(secret.craft) == name]
        yield _entries_chapter(setting, f"Secrets of {craft.title}", [craft, *craft_secrets])
    yield _entries_chapter(
        setting, "Other Secrets" if crafts else "Secrets", (s for s in secrets if name_key(s.craft) not in crafts)
    )


def _gear_chapters(setting: Setting) -> Iterator[Chapter]:
    rules = setting.rules
    price = f"Price in {rules.currency}" if len(rules.currency) <= 8 else "Price"
    gear: list[Gear] = _sorted_entries(setting, "gear")

    def chapter(title: str, captions: tuple[str, ...], rows: list[tuple[Gear, str, tuple[str, ...]]]) -> Chapter:
        cells = tuple((_handbook_entry(setting, item, facts), (*said, item.price_text())) for item, facts, said in rows)
        return Chapter(title, grid=HandbookTable((*captions, price), cells) if cells else None)

    def weapon(item: Gear) -> tuple[Gear, str, tuple[str, ...]]:
        code, reach, *traits = equipment.summary(rules, item).split(", ")
        return item, ", ".join(traits), (code, capitalized(reach))

    weapons = sorted((i for i in gear if i.kind == "weapon"), key=lambda i: (i.range, CODES.index(i.code)))
    yield chapter("Weapons", ("Code", "Range"), list(map(weapon, weapons)))
    worn = sorted((i for i in gear if i.kind in ("armor", "shield")), key=lambda i: (i.kind, i.armor))
    yield chapter(
        "Armor and Shields",
        ("Kind", "Armor Rating"),
        [(i, "throwable" if i.throwable else "", (i.kind.title(), str(i.armor))) for i in worn],
    )
    yield chapter("Heirlooms", (), [(i, "", ()) for i in gear if i.kind == "heirloom"])
    yield chapter("Other Gear", (), [(i, equipment.summary(rules, i), ()) for i in gear if i.kind == "other"])


def _creature_text(creature: Creature, setting: Setting) -> CreatureText:
    character = bestiary.as_character(creature, setting)
    summary = stat_block_of(character)
    pools = (
        ("Energy", figures.energy_max(character)),
        ("Spark", figures.spark_max(character)),
        ("Wounds", figures.wound_limit(character)),
    )
    facts = (*(Fact(caption, f"{most:,}") for caption, most in pools if most), *summary.figures)
    return CreatureText(summary._replace(name=summary.name + _mark(creature), figures=facts), creature.text.strip())


def _bestiary_chapter(setting: Setting) -> Chapter:
    creatures = sorted(_sorted_entries(setting, "creatures"), key=lambda each: -RANKS.index(each.rank))
    return Chapter("Bestiary", creatures=tuple(_creature_text(creature, setting) for creature in creatures))


def _chapters(setting: Setting) -> Iterator[Chapter]:
    yield Chapter("House Rules", setting.house_rules.strip())
    yield _numbers_chapter(setting.rules)
    yield _entries_chapter(setting, "Species", allowed_entries(setting, "species").values())
    boons = _sorted_entries(setting, "boons")
    for stat in (*STATS, None):
        yield _entries_chapter(
            setting, f"{(stat or 'other').title()} Boons", (boon for boon in boons if boon.stat == stat)
        )
    yield _entries_chapter(setting, "Edges", _sorted_entries(setting, "edges"))
    yield from _secret_chapters(setting)
    yield from _gear_chapters(setting)
    if setting.rules.trademark_items:
        yield _entries_chapter(setting, "Qualities", _sorted_entries(setting, "qualities"))
    yield _entries_chapter(setting, "Conditions", _sorted_entries(setting, "conditions"))


def handbook_of(setting: Setting, for_director: bool) -> Handbook:
    """Return a Setting's handbook. Only the Director's has the hidden entries and the bestiary."""
    if not for_director:
        setting = without_hidden(setting)
    chapters = [*_chapters(setting), *([_bestiary_chapter(setting)] if for_director else [])]
    written = [chapter for chapter in chapters if chapter.prose or chapter.entries or chapter.grid or chapter.creatures]
    titles = [
        *(wording.title for chapter in written for wording in chapter.entries),
        *(wording.title for chapter in written if chapter.grid for wording, _ in chapter.grid.rows),
        *(creature.stat_block.name for chapter in written for creature in chapter.creatures),
    ]
    return Handbook(
        " ".join(setting.name.split()) or "Unnamed Setting",
        "The Director’s handbook" if for_director else "The players’ handbook",
        setting.text.strip(),
        tuple(written),
        FOOTNOTE if any(title.endswith(DAGGER) for title in titles) else "",
    )
