"""Settling how to read each imported list, and asking one question where the list leaves more than one reading."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from davegui.rules.basics.words import english_list
from davegui.rules.setting.setting import CATEGORY_WORDS, LIST_CATEGORIES, Category, Setting
from davegui.storage.errors import InvalidContent
from davegui.storage.importing import prices
from davegui.storage.importing.cells import quoted
from davegui.storage.importing.columns import with_heading_unit
from davegui.storage.importing.labelled import FieldText, with_labelled_parts
from davegui.storage.importing.listing import Listing, Row
from davegui.storage.importing.matching import matched, name_columns, possible_kinds
from davegui.storage.importing.outline import Outline
from davegui.storage.importing.tables import by_outline, outline_of_table
from davegui.storage.importing.titles import title_of


class Choice(NamedTuple):
    """One answer to a question: its label, the option that gives it on the command line, and the list that results."""

    label: str
    option: str
    listing: Listing


class Question(NamedTuple):
    """Something that an imported list does not say. The answer is a choice, a coin's worth or a corrected outline."""

    text: str
    choices: Sequence[Choice] = ()
    coin: str = ""
    outline: Outline | None = None


class Reading(NamedTuple):
    """A list, with the kind of entry that it lists and the field that each of its columns holds."""

    listing: Listing
    category: Category
    fields: Sequence[str]
    implied: Mapping[str, str]  # by the list's titles and by the heading of its names, such as "Weapon"

    def cells(self, row: Row) -> list[FieldText]:
        """Return the filled cells of a row that are read, with the labelled parts of its text as further cells."""
        listing = self.listing
        columns = zip(self.fields, listing.headings, row.cells, strict=False)
        cells = [FieldText(field, heading, text) for field, heading, text in columns if field and text]
        cells += [FieldText("text", "", row.more_text)] if row.more_text else []
        return cells if listing.is_ours else with_labelled_parts(cells, self.category, listing.is_prose)


def _ask_about_headings(listing: Listing) -> Question:
    first = listing.rows[0].filled
    choices = [
        Choice("Yes, these are headings", '--column "HEADING=name"', listing.with_first_row_as_headings(True)),
        Choice("No, this is an entry", "--column NUMBER=name", listing.with_first_row_as_headings(False)),
    ]
    return Question(f"Is the first row, {quoted(', '.join(first))}, a row of headings?", choices)


def _how_to_name(listing: Listing, place: int) -> str:
    """Return the heading by which --column finds a column, or its number if no heading is its own."""
    heading = listing.headings[place]
    return listing.column_name(place) if heading.strip() and listing.headings.count(heading) == 1 else str(place + 1)


def _ask_about_names(listing: Listing, likely: Sequence[int]) -> Question:
    places = likely or [place for place in range(len(listing.headings)) if listing.example(place)]
    choices = [
        Choice(
            f"{listing.column_name(place)}, such as {quoted(listing.example(place))}",
            f'--column "{_how_to_name(listing, place)}=name"',
            listing.with_column(place, "Name"),
        )
        for place in places
    ]
    return Question("Which column holds the names?", choices)


def _ask_about_kind(listing: Listing, names: Sequence[str], said: set[Category]) -> Question:
    kinds = sorted(LIST_CATEGORIES, key=lambda kind: kind not in said)
    choices = [Choice(CATEGORY_WORDS[kind], f"--kind {kind}", listing._replace(category=kind)) for kind in kinds]
    text = f"What kind of entry is {english_list(map(quoted, names[:2] or ['this']), 'or')}?"
    if said:
        text += f" The list could be of {english_list((choice.label for choice in choices[: len(said)]), 'or')}."
    return Question(text, choices)


def settle(listing: Listing, setting: Setting) -> Reading | Question:
    """Return the only sensible way to read a list, or else the next question about it."""
    if not listing.headings:
        return _ask_about_headings(listing)
    if (outline := listing.outline or outline_of_table(listing)) and not outline.is_settled:
        return Question("Are these the entries?", outline=outline)
    settled = by_outline(listing, outline) if outline and not listing.is_prose else listing
    places = name_columns(settled)
    if len(places) != 1:
        return _ask_about_names(listing, places)
    kinds = possible_kinds(settled, places[0], setting)
    if len(kinds) != 1:
        return _ask_about_kind(listing, settled.sample(places[0]), kinds)
    category = kinds.pop()
    title = settled.title.under(title_of(settled.file_name))
    implied = title_of(settled.headings[places[0]]).under(title).implied
    return Reading(settled, category, matched(settled, category, places[0]), implied)


def coins_in(reading: Reading) -> Iterator[tuple[str, str]]:
    """Yield each coin that a list's prices are in, with a quotation of the price that it was found in."""
    if reading.category != "gear":
        return
    cells = (cell for row in reading.listing.rows for cell in reading.cells(row) if cell.field == "price")
    for heading, text in dict.fromkeys((cell.heading, cell.text.strip()) for cell in cells):
        written = with_heading_unit(text, heading)
        example = quoted(text) if written == text else f"{quoted(text)} under {quoted(heading)}"
        with suppress(InvalidContent):
            yield from ((coin, example) for number, coin in prices.amounts(written) if number)


def ask_about_coins(used: Mapping[str, str], answers: Mapping[str, int], currency: str) -> Question | None:
    """Return the question about the next coin of unknown worth, if the prices are in more than one coin.

    `used` has an example of a price in each coin.
    """
    unknown = [coin for coin in used if coin not in (*answers, prices.PLAIN, prices.coin_key(currency))]
    if len(used) < 2 or not unknown:
        return None
    examples = english_list(list(dict.fromkeys(used.values()))[:5])
    text = f"The prices are in different coins: {examples}. What is 1 {unknown[0]} worth in {currency}?"
    return Question(text, coin=unknown[0])
