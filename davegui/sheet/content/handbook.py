"""A Setting in words, chapter by chapter."""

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

OUR_CONTENT_NOTE = "†"
SOURCE_MARKS = f"{OUR_CONTENT_NOTE} Written for davegui, in whole or in its details: not the book’s."


class HandbookTable(NamedTuple):
    """A table. Each row is about one thing, and has a short cell under each caption."""

    captions: tuple[str, ...]
    rows: tuple[tuple[EntryText, tuple[str, ...]], ...]


class CreatureText(NamedTuple):
    stat_block: StatBlock
    fights: str


class Chapter(NamedTuple):
    title: str
    prose: str = ""
    entries: tuple[EntryText, ...] = ()
    grid: HandbookTable | None = None
    beasts: tuple[CreatureText, ...] = ()


class Handbook(NamedTuple):
    title: str
    reader: str
    about: str
    chapters: tuple[Chapter, ...]
    marks: str  # what the mark after a name means, if any has it


def _is_ours(entry: Entry) -> bool:
    return entry.source in ("ours", "book-name")


def _unsaid(entry: Entry) -> list[str]:
    """The effects that its text does not state, as where they came from the columns of a spreadsheet."""
    text = name_key(entry.text)

    def is_said(effect: Effect) -> bool:
        if isinstance(effect, Ability):
            return name_key(effect.text) in text
        return isinstance(effect, Needs | Requires) or (isinstance(effect, Knack) and "knack" in text)

    pairs = zip(entry.effects, entry_text(entry).effects, strict=True)
    return [words.rstrip(".") for effect, words in pairs if not is_said(effect)]


def _worded(setting: Setting, entry: Entry, facts: str = "") -> EntryText:
    wording = entry_text(entry)
    needs = (str(need) for need in requirements(entry) if not need.second_grade)
    hidden = "Director’s only" if is_hidden(setting, entry) else ""
    title = wording.title + (OUR_CONTENT_NOTE if _is_ours(entry) else "")
    asides = wording.asides
    if entry.source == "own" and wording.written and (unsaid := _unsaid(entry)):
        asides = (Remark("Rules", ". ".join(unsaid) + "."), *asides)
    return wording._replace(title=title, facts=joined(", ", facts, wording.facts, *needs, hidden), asides=asides)


def _sorted(setting: Setting, category: Category) -> list[Any]:
    return sorted(allowed_entries(setting, category).values(), key=lambda entry: dictionary_order(entry.name))


def _listed(setting: Setting, title: str, entries: Iterable[Entry]) -> Chapter:
    return Chapter(title, entries=tuple(_worded(setting, entry) for entry in entries))


def _numbers(rules: Numbers) -> Chapter:
    """Where the book gives no number, the usual one is ours, and says so."""
    rows = []
    for name, rule in RULE_LABELS.items():
        here, usual = getattr(rules, name), getattr(DEFAULT_NUMBERS, name)
        if here != usual:
            whose = "" if rule.standing == "Book" else f" ({rule.standing})"
            rows.append((EntryText(rule.label, "", ""), (value_text(here), value_text(usual) + whose)))
    return Chapter("Numbers that Differ", grid=HandbookTable(("Here", "In the book"), tuple(rows)) if rows else None)


def _secrets(setting: Setting) -> Iterator[Chapter]:
    secrets = _sorted(setting, "secrets")
    crafts = allowed_entries(setting, "crafts")
    for name, craft in crafts.items():
        its = [secret for secret in secrets if name_key(secret.craft) == name]
        yield _listed(setting, f"Secrets of {craft.title}", [craft, *its])
    yield _listed(
        setting, "Other Secrets" if crafts else "Secrets", (s for s in secrets if name_key(s.craft) not in crafts)
    )


def _gear(setting: Setting) -> Iterator[Chapter]:
    rules = setting.rules
    price = f"Price in {rules.currency}" if len(rules.currency) <= 8 else "Price"
    gear: list[Gear] = _sorted(setting, "gear")

    def chapter(title: str, captions: tuple[str, ...], rows: list[tuple[Gear, str, tuple[str, ...]]]) -> Chapter:
        cells = tuple((_worded(setting, item, facts), (*said, item.price_text())) for item, facts, said in rows)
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


def creature_text(creature: Creature, setting: Setting) -> CreatureText:
    character = bestiary.as_character(creature, setting)
    brief = stat_block_of(character)
    pools = (
        ("Energy", figures.energy_max(character)),
        ("Spark", figures.spark_max(character)),
        ("Wounds", figures.wound_limit(character)),
    )
    facts = (*(Fact(caption, f"{most:,}") for caption, most in pools if most), *brief.figures)
    return CreatureText(brief._replace(figures=facts), creature.text.strip())


def _bestiary(setting: Setting) -> Chapter:
    beasts = []
    for creature in sorted(_sorted(setting, "creatures"), key=lambda each: -RANKS.index(each.rank)):
        brief, fights = creature_text(creature, setting)
        beasts.append(
            CreatureText(brief._replace(name=brief.name + (OUR_CONTENT_NOTE if _is_ours(creature) else "")), fights)
        )
    return Chapter("Bestiary", beasts=tuple(beasts))


def _chapters(setting: Setting) -> Iterator[Chapter]:
    yield Chapter("House Rules", setting.house_rules.strip())
    yield _numbers(setting.rules)
    yield _listed(setting, "Species", allowed_entries(setting, "species").values())
    boons = _sorted(setting, "boons")
    for stat in (*STATS, None):
        yield _listed(setting, f"{(stat or 'other').title()} Boons", (boon for boon in boons if boon.stat == stat))
    yield _listed(setting, "Edges", _sorted(setting, "edges"))
    yield from _secrets(setting)
    yield from _gear(setting)
    if setting.rules.trademark_items:
        yield _listed(setting, "Qualities", _sorted(setting, "qualities"))
    yield _listed(setting, "Conditions", _sorted(setting, "conditions"))


def handbook_of(setting: Setting, for_director: bool) -> Handbook:
    if not for_director:
        setting = without_hidden(setting)
    chapters = [*_chapters(setting), *([_bestiary(setting)] if for_director else [])]
    written = [chapter for chapter in chapters if any(chapter[1:])]
    titles = [
        *(wording.title for chapter in written for wording in chapter.entries),
        *(wording.title for chapter in written if chapter.grid for wording, _ in chapter.grid.rows),
        *(beast.stat_block.name for chapter in written for beast in chapter.beasts),
    ]
    return Handbook(
        " ".join(setting.name.split()) or "Unnamed Setting",
        "The Director’s handbook" if for_director else "The players’ handbook",
        setting.text.strip(),
        tuple(written),
        SOURCE_MARKS if any(title.endswith(OUR_CONTENT_NOTE) for title in titles) else "",
    )
