"""The columns that each of a Setting's lists can have: their headings, and how their cells are read and written."""

import re
from collections.abc import Callable, Mapping
from functools import cache, lru_cache, partial
from typing import Any, NamedTuple, get_args

from davegui.rules.basics.effects import Effect
from davegui.rules.basics.entries import CREDIT_WORDS, GEAR_WORDS, USE_WORDS, GearKind, Quality
from davegui.rules.basics.stats import CODE_WORDS, DAMAGE_WORDS, RANGE_WORDS, STAT_WORDS, read_ratings
from davegui.rules.setting.setting import CATEGORIES, LIST_CATEGORIES, Category
from davegui.storage.importing import cells, prices
from davegui.storage.importing.cells import bare
from davegui.storage.json_to_values import field_types

LEFT_OUT = ""  # in place of a column's field

_REMARK = re.compile(r"[(\[].*|(?<=cost) in \w+$|(?<=price) in \w+$", re.DOTALL | re.IGNORECASE)
_PRIVATE = re.compile(r"\b(gm|dm|director|referee|private|secret|spoiler|hidden)", re.IGNORECASE)

# The words for one entry of each list, and the words for the whole list.
_NOUNS: dict[Category, tuple[str, str]] = {
    "boons": ("boon talent", "boons talents"),
    "edges": ("edge", "edges"),
    "species": ("species race ancestry", "species races ancestries"),
    "qualities": ("quality", "qualities"),
    "gear": (
        "gear item equipment weapon armor shield heirloom",
        "gear items equipment supplies weapons armor shields heirlooms",
    ),
    "crafts": ("strangecraft craft", "strangecrafts crafts"),
    "secrets": ("secret spell power", "secrets spells powers"),
    "conditions": ("condition", "conditions"),
    "concepts": ("concept archetype", "concepts archetypes"),
}
PLURALS: dict[str, Category] = {word: kind for kind, (_, many) in _NOUNS.items() for word in many.split()}
NOUNS: dict[str, Category] = {word: kind for kind, words in _NOUNS.items() for word in " ".join(words).split()}
GEAR_KINDS: dict[str, GearKind] = {word: kind for kind in GEAR_WORDS for word in (kind, f"{kind}s")}


class Column(NamedTuple):
    """One column of a list: the field that it holds, its possible headings, and how its cells are read and written."""

    field: str  # a field of the entry, or a part of its effects
    heading: str
    synonyms: str = ""  # separated by commas
    read: Callable[[str], Any] | None = None  # None for text
    write: Callable[[Any], str | int] = str
    loose: str = ""  # headings that mean this column only where its cells read as such
    options: tuple[str, ...] = ()  # the choices that a workbook offers for the cell
    rare: bool = False  # a workbook has it only if some entry needs it

    @property
    def is_number(self) -> bool:
        return self.write is int

    @property
    def is_vital(self) -> bool:
        """Whether an entry must not be imported without this cell, because it might be exposed or lose its data."""
        return self.field in ("name", "directors_only", "struck", "effects", "qualities")

    def is_called(self, key: str) -> bool:
        """Return whether a heading, in the form that `heading_key` gives, means this column."""
        return key in _spellings(f"{self.heading},{self.synonyms}")

    def may_be_called(self, key: str) -> bool:
        """Return whether a heading means this column provided that its cells can be read as such."""
        return key in _spellings(self.loose)

    def read_cell(self, text: str) -> Any:
        return self.read(text) if self.read else text


@cache
def _spellings(names: str) -> frozenset[str]:
    words = filter(None, map(bare, names.split(",")))
    return frozenset(spelling for word in words for spelling in (word, f"{word}s"))


def heading_key(heading: str) -> str:
    """Return the form in which headings are compared, without a unit or a remark such as "(Units)".

    A remark that makes the column private stays, so that "Notes (GM only)" is not taken for the entry's text.
    """
    return bare(heading if _PRIVATE.search(heading) else _REMARK.sub("", heading))


def with_heading_unit(text: str, heading: str) -> str:
    """Return a number with the unit that its heading gives, so that "5" under "Cost (gp)" is "5 gp"."""
    remark = _REMARK.search(heading)
    unit = remark[0].strip("()[]: ").removeprefix("in ") if remark else ""
    number = cells.without_each(text)
    is_plain = re.fullmatch(r"[\d.,' ]+", number) is not None
    return f"{number} {unit}" if is_plain and re.fullmatch(r"\D+", unit) and " " not in unit else text


@lru_cache(maxsize=4096)
def is_known_heading(key: str) -> bool:
    """Return whether any list has a column with this heading, which is in the form that `heading_key` gives."""
    known = (column for category in LIST_CATEGORIES for column in columns(category).values())
    is_name = key.removesuffix("name") in NOUNS or key == "title"
    return is_name or any(column.is_called(key) or column.may_be_called(key) for column in known)


def _choice(field: str, heading: str, synonyms: str, labels: Mapping[Any, str], loose: str = "", **more: Any) -> Column:
    read = cells.one_of(labels, **more)
    return Column(field, heading, synonyms, read, lambda value: labels.get(value, ""), loose, tuple(labels.values()))


def _switch(field: str, heading: str, synonyms: str = "") -> Column:
    return Column(field, heading, synonyms, cells.truth, lambda on: "yes" if on else "no", options=("yes", "no"))


def _number(category: Category, field: str, heading: str, synonyms: str = "", unit: str = "") -> Column:
    low, high = get_args(field_types(CATEGORIES[category])[field])[1]
    return Column(field, heading, synonyms, partial(cells.whole_number, low=low, high=high, unit=unit or heading), int)


def _list(field: str, heading: str, synonyms: str = "") -> Column:
    return Column(field, heading, synonyms, cells.words, cells.words_text)


def _json(field: str, heading: str, hint: Any) -> Column:
    return Column(field, heading, "", partial(cells.from_json, hint=hint), cells.json_text)


def _stat(synonyms: str, loose: str = "") -> Column:
    return _choice("stat", "Stat", f"attribute, {synonyms}", STAT_WORDS, loose, **cells.STAT_NAMES)


def _gear_columns() -> list[Column]:
    kinds: dict[str, Any] = dict.fromkeys(("gear", "item", "equipment", "misc", "supplies", "tool"), "other")
    ranges: dict[str, Any] = {"melee": "close", "hand": "close", "missile": "ranged", "range": "ranged"}
    return [
        _choice("kind", "Kind", "", GEAR_WORDS, "type, category, class, group", **GEAR_KINDS, **kinds),
        Column("price", "Price", "cost, value, units", partial(prices.price, coins={}), int),
        _switch("for_sale", "For sale"),
        _choice("code", "Code", "damage code, dmg code", CODE_WORDS, "damage, dmg, colour, color"),
        _choice("range", "Range", "reach", RANGE_WORDS, "type, kind", **ranges),
        _choice("damage", "Damage", "damage type, damage kind, dmg type", DAMAGE_WORDS, "type, kind", fire="heat"),
        _stat("rolls, attack stat, rolled with"),
        _switch("bladed", "Bladed", "blade, edged"),
        _switch("throwable", "Throwable", "thrown, throw"),
        _switch("contaminates", "Contaminates", "contaminating, contamination"),
        _number("gear", "armor", "Armor Rating", "armor, ar, protection", "AR"),
        _choice("use", "Use", "", USE_WORDS, "used as", food="ration"),
        _number("gear", "restores", "Restores", "heals, restores energy", "Energy"),
        _number("gear", "targets", "Targets", "most targets, max targets"),
        _number("gear", "shots", "Shots", "ammo, ammunition, magazine"),
        _number("gear", "charges", "Charges", "doses"),
        _number("gear", "shots_used", "Shots used")._replace(rare=True),
        _number("gear", "charges_used", "Charges used")._replace(rare=True),
        _number("gear", "quantity", "Quantity", "qty")._replace(rare=True),
        _switch("equipped", "Equipped")._replace(rare=True),
        Column("base", "Sold as", rare=True),
        _json("qualities", "Qualities held", tuple[Quality, ...])._replace(rare=True),
        _list("altered", "Altered")._replace(rare=True),
    ]


def _own_columns(category: Category) -> list[Column]:
    drawback = Column("drawback", "Drawback", "downside, flaw, disadvantage, penalty")
    match category:
        case "boons":
            return [_stat("statistic, linked stat, boon stat", "type, category, group, ability, kind")]
        case "edges":
            second = Column("second", "Second grade", "second, grade 2, taken twice")
            return [drawback, second, _list("grade_names", "Grade names")]
        case "species":
            return [drawback]
        case "gear":
            return _gear_columns()
        case "crafts":
            return [Column("weakness", "Weakness", "drawback")]
        case "secrets":
            return [
                Column("craft", "Strangecraft", "craft, school"),
                _number(category, "cost", "Energy", "cost, energy cost"),
                _number(category, "invests", "Invests", "invest, invested, investment, invested energy", "Energy"),
                Column("stronger", "Stronger", "adept, stronger version"),
            ]
        case "conditions":
            return [_number(category, "rounds", "Rounds", "duration, lasts")]
        case "concepts":
            stats = Column("stats", "Best Stats", "stats", lambda text: tuple(map(cells.stat, cells.words(text))))
            ratings = Column("ratings", "Ratings", "", lambda text: read_ratings(cells.words(text)))
            return [
                Column("plays", "Plays"),
                stats._replace(write=lambda best: ", ".join(best).title()),
                ratings._replace(write=lambda numbers: ", ".join(map(str, numbers))),
                Column("species", "Species"),
                *(_list(name, name.title()) for name in ("boons", "edges", "choices", "secrets", "languages", "gear")),
            ]
    return []


def _effect_columns(category: Category) -> list[Column]:
    """Return the columns for effects. The template offers only those that are usual for the list."""
    spark = partial(cells.whole_number, low=0, high=9_999, unit="Spark")
    found = [
        Column("needs", "Needs", "need, requires, requirement, required, prerequisite, prereq, req, minimum", str),
        Column("grants", "Gives free", "grants, gives, free boon", str, rare=category != "species"),
        Column("knack", "Knack when", "knack, knack on, knack for", str),
        Column("bonus", "Bonus", "bonuses, modifier", str),
        Column("spark", "Spark", "spark cost", spark, int),
        Column("ability", "Ability", "spark ability, spark use", str),
        _json("effects", "More effects", tuple[Effect, ...]),
    ]
    return [column._replace(rare=True) for column in found] if category == "concepts" else found


@cache
def columns(category: Category) -> dict[str, Column]:
    """Return a list's columns by field, in the order of the workbook."""
    text = "description, desc, effect, benefit, rule, rules text, detail, note, summary, what it does"
    found = [
        Column("name", "Name"),
        Column("text", "Text", text),
        *_own_columns(category),
        *_effect_columns(category),
        _list("tags", "Tags", "tag, keyword"),
        _switch("directors_only", "Director's only", "director only, director, gm only, hidden"),
        Column(
            "directors_notes", "Director's notes", "director notes, gm notes, dm notes, private notes, notes gm only"
        ),
        _switch("struck", "Struck", "banned"),
        _choice("source", "Credit", "", CREDIT_WORDS),
        Column("art", "Art"),
        Column("choice", "Answer", rare=True),
        Column("id", "davegui id"),
    ]
    return {column.field: column for column in found}
