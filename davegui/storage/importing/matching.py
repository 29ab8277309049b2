"""Working out, from what a list says, which kind of entry it lists and which field each of its columns holds."""

from collections.abc import Sequence

from davegui.rules.basics.values import name_key
from davegui.rules.setting.setting import LIST_CATEGORIES, Category, Setting
from davegui.storage.errors import InvalidContent
from davegui.storage.importing.cells import STAT_NAMES, bare, is_most, is_short_phrase
from davegui.storage.importing.columns import LEFT_OUT, NOUNS, Column, columns, heading_key, is_known_heading
from davegui.storage.importing.listing import Listing
from davegui.storage.importing.titles import title_of

# The headings that only one kind of list has. Others, such as Cost, Range and Duration, say nothing about the kind.
_TELLING_HEADINGS: dict[Category, set[str]] = {
    "boons": {"stat", "attribute", "linkedstat", "boonstat"},
    "edges": {"secondgrade", "gradenames"},
    "gear": {"price", "code", "damagecode", "armorrating", "ar", "bladed", "throwable", "forsale"},
    "secrets": {"strangecraft", "craft", "energy", "energycost", "invests", "stronger"},
    "conditions": {"rounds"},
    "concepts": {"plays", "beststats"},
}


def _can_read(column: Column, text: str) -> bool:
    try:
        column.read_cell(text)
    except InvalidContent:
        return False
    return True


def _keys(listing: Listing) -> list[str]:
    """Return the heading that each column is read by, in the form that `heading_key` gives."""
    return [heading_key(listing.assigned.get(place, heading)) for place, heading in enumerate(listing.headings)]


def _could_be_names(texts: Sequence[str]) -> bool:
    """Return whether the cells are mostly different short phrases."""
    are_phrases = [is_short_phrase(text) and not text[0].isdigit() and bare(text) not in STAT_NAMES for text in texts]
    return is_most(are_phrases) and len(set(texts)) * 2 > len(texts)


def name_columns(listing: Listing) -> list[int]:
    """Return the columns that may hold the names. If there is exactly one, the list leaves no doubt."""
    keys = _keys(listing)
    if headed_name := [place for place, key in enumerate(keys) if key in ("name", "names")]:
        return [place for place in headed_name if place in listing.assigned] or headed_name[:1]
    possible = [
        place for place in range(len(keys)) if place not in listing.assigned and _could_be_names(listing.sample(place))
    ]
    if by_noun := [place for place in possible if keys[place] in NOUNS or keys[place].endswith(("name", "title"))]:
        return by_noun
    # A column such as Description is a rival for the names, but is never taken for them unasked.
    unclaimed = [
        place for place in possible if keys[place] in ("ability", "abilities") or not is_known_heading(keys[place])
    ]
    rivals = [place for place in possible if columns("boons")["text"].is_called(keys[place])]
    return sorted(unclaimed + rivals) if unclaimed else []


def matched(listing: Listing, category: Category, name_column: int | None) -> list[str]:
    """Return the field that each column holds. The columns that the Director assigned have the first choice."""
    keys = _keys(listing)
    fields = ["name" if place == name_column else LEFT_OUT for place in range(len(keys))]
    known = [column for column in columns(category).values() if column.field != "name"]
    for place in sorted(range(len(keys)), key=lambda place: place not in listing.assigned):
        free = [column for column in known if column.field == "text" or column.field not in fields]
        if not (listing.is_ours or place in listing.assigned):
            free = [column for column in free if column.field != "quantity"]  # It may be a shop's stock.
        by_cells = [
            column
            for column in free
            if column.may_be_called(keys[place])
            and is_most([_can_read(column, text) for text in listing.sample(place)])
        ]
        meant = by_cells + [column for column in free if column.is_called(keys[place])]
        if meant and not fields[place]:
            fields[place] = meant[0].field
    return fields


def _kinds_by_columns(listing: Listing, name_column: int | None, named: set[Category]) -> set[Category]:
    """Return the kinds that the headings point to. `named` holds the kinds that the titles name."""
    keys = _keys(listing)
    told: set[Category] = set()
    for category, headings in _TELLING_HEADINGS.items():
        for place, key in enumerate(keys):
            if key in headings and place != name_column:
                column = next(each for each in columns(category).values() if each.is_called(key))
                if not (texts := listing.sample(place)) or any(_can_read(column, text) for text in texts):
                    told.add(category)
    if "gear" in told | named:
        told.discard("boons")  # A weapon has a Stat too.
    elif told == {"boons"} and {"code", "damage", "range", "price"} & set(matched(listing, "gear", name_column)):
        told.add("gear")
    return told


def _kinds_by_names(listing: Listing, name_column: int, setting: Setting) -> set[Category]:
    """Return the kinds whose list in the Setting already has most of these names."""
    names = [name_key(text) for text in listing.sample(name_column)]
    lists = {category: {name_key(entry.name) for entry in getattr(setting, category)} for category in LIST_CATEGORIES}
    return {category for category, known in lists.items() if is_most([name in known for name in names])}


def possible_kinds(listing: Listing, name_column: int | None, setting: Setting) -> set[Category]:
    """Return each kind of entry that the list says it holds. If there is exactly one, the list leaves no doubt."""
    if listing.category:
        return {listing.category}
    by_heading = None if name_column is None else NOUNS.get(heading_key(listing.headings[name_column]))
    named = {kind for kind in (listing.title.category, by_heading) if kind}
    by_file = {kind for kind in [title_of(listing.file_name).category] if kind and not named}
    said = named | _kinds_by_columns(listing, name_column, named | by_file)
    if not said and name_column is not None:
        said = _kinds_by_names(listing, name_column, setting)
    said |= by_file
    if not said and listing.pasted_on:
        return {listing.pasted_on}
    return said
