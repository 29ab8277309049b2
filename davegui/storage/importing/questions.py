"""Settling how to read each imported list, and asking one question where the list leaves more than one reading."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from davegui.rules.basics.words import english_list, joined
from davegui.rules.setting.setting import CATEGORY_WORDS, LIST_CATEGORIES, Category, Setting
from davegui.storage.errors import InvalidContent
from davegui.storage.importing import prices
from davegui.storage.importing.cells import quoted
from davegui.storage.importing.columns import with_heading_unit
from davegui.storage.importing.labelled import with_labelled_columns
from davegui.storage.importing.listing import Listing, Row
from davegui.storage.importing.matching import matched, name_columns, possible_kinds
from davegui.storage.importing.titles import title_of


class Choice(NamedTuple):
    """One answer to a question: its label, the option that gives it on the command line, and the list that results."""

    label: str
    option: str
    listing: Listing


class Question(NamedTuple):
    """Something that an imported list does not say. The answer is one of `choices`, or else what `coin` is worth."""

    text: str
    choices: Sequence[Choice] = ()
    coin: str = ""


class Reading(NamedTuple):
    """A list, with the kind of entry that it lists and the field that each of its columns holds."""

    listing: Listing
    category: Category
    fields: Sequence[str]
    implied: Mapping[str, str]  # by the list's titles and by the heading of its names, such as "Weapon"
    notes: Sequence[str]  # on the subheadings that are left out


def _examples(texts: Sequence[str], conjunction: str = "and") -> str:
    return english_list(map(quoted, texts[:2]), conjunction)


def _ask_about_headings(listing: Listing) -> Question:
    first = listing.rows[0].filled
    choices = [
        Choice("Yes, these are headings", '--column "HEADING=name"', listing.with_first_row_as_headings(True)),
        Choice("No, this is an entry", "--column NUMBER=name", listing.with_first_row_as_headings(False)),
    ]
    return Question(f"Is the first row, {quoted(', '.join(first))}, a row of headings?", choices)


def _ask_about_subheadings(listing: Listing, doubtful: Sequence[Row]) -> Question:
    under = listing.rows[listing.rows.index(doubtful[0]) + 1].filled[0]
    heading, under = quoted(doubtful[0].filled[0]), quoted(under)
    choices = [
        Choice("A heading, to leave out", "--subheadings skip", listing._replace(subheadings="skip")),
        Choice(f"An entry, just as {under} is", "--subheadings entries", listing._replace(subheadings="entries")),
    ]
    if listing.is_prose:
        label = f"An entry, with {under} in its text"
        choices.append(Choice(label, "--subheadings merge", listing._replace(subheadings="merge")))
    others = [row.filled[0] for row in doubtful[1:4]]
    if len(doubtful) > 4:
        same = f"The answer goes for {len(doubtful) - 1:,} more like it, such as {_examples(others)}."
    else:
        same = f"The answer goes for {english_list(map(quoted, others))} too." if others else ""
    return Question(joined(" ", f"Is {heading} a heading or an entry?", same), choices)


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
    choices = [Choice(CATEGORY_WORDS[kind], f"--kind {kind}", listing.with_category(kind)) for kind in kinds]
    text = f"What kind of entry is {_examples(names or ['this'], 'or')}?"
    if said:
        text += f" The list could be of {english_list((choice.label for choice in choices[: len(said)]), 'or')}."
    return Question(text, choices)


def settle(listing: Listing, setting: Setting) -> Reading | Question:
    """Return the only sensible way to read a list, or else the next question about it."""
    if not listing.headings:
        return _ask_about_headings(listing)
    if listing.subheadings is None and (doubtful := [row for row in listing.rows if row.rows_under]):
        return _ask_about_subheadings(listing, doubtful)
    settled, notes = listing.with_subheadings_settled()
    places = name_columns(settled)
    if len(places) != 1:
        return _ask_about_names(listing, places)
    kinds = possible_kinds(settled, places[0], setting)
    if len(kinds) != 1:
        return _ask_about_kind(listing, settled.sample(places[0]), kinds)
    category = kinds.pop()
    if settled.is_prose:
        settled = with_labelled_columns(settled, category)
    title = settled.title.under(title_of(settled.file_name))
    implied = title_of(settled.headings[places[0]]).under(title).implied
    return Reading(settled, category, matched(settled, category, places[0]), implied, notes)


def coins_in(reading: Reading) -> Iterator[tuple[str, str]]:
    """Yield each coin that a list's prices are in, with a quotation of the price that it was found in."""
    if "price" not in reading.fields:
        return
    place = reading.fields.index("price")
    heading = reading.listing.headings[place]
    for text in dict.fromkeys(row.cell(place).strip() for row in reading.listing.rows):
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
