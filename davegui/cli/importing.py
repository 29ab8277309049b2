"""`davegui import`, which makes a new Setting from lists. Its options answer the preview's questions."""

import argparse
import re
import shlex
from collections.abc import Sequence
from functools import reduce
from typing import cast

from davegui.cli.input_files import print_error
from davegui.cli.progress import run_with_progress
from davegui.rules.basics.ids import id_from_name
from davegui.rules.basics.values import Refused
from davegui.rules.basics.words import english_list, with_count
from davegui.rules.setting.setting import CATEGORY_WORDS, LIST_CATEGORIES, Category, Setting, merge_with_default
from davegui.storage.errors import FileError
from davegui.storage.formats import default_setting, encode
from davegui.storage.importing.cells import bare, quoted
from davegui.storage.importing.columns import LEFT_OUT, columns, is_known_heading
from davegui.storage.importing.listing import Found, Listing
from davegui.storage.importing.outline import Outline, Role
from davegui.storage.importing.preview import Line, imported, preview, summary
from davegui.storage.importing.prices import coin_key
from davegui.storage.importing.prose import with_outline
from davegui.storage.importing.questions import Question, Reading, settle
from davegui.storage.importing.sources import from_file
from davegui.storage.importing.tables import outline_of_table
from davegui.storage.safe_write import create

_LINE_OPTION = re.compile(r"((?P<file>.+):)?(?P<numbers>\d{1,9}(, ?\d{1,9})*)=(?P<role>entry|text|out)")
_MOST_LISTED = 100  # names, or lines in doubt


def _heading_for(field: str) -> str:
    """Return the heading that the FIELD of a --column option stands for."""
    if bare(field) == "none":
        return LEFT_OUT
    known = [column for category in LIST_CATEGORIES for column in columns(category).values()]
    for column in known:
        if bare(field) == bare(column.heading):
            return column.heading
    if is_known_heading(bare(field)):
        return field
    names = ", ".join(dict.fromkeys(column.heading.lower() for column in known if not column.rare))
    raise Refused(f"--column: {quoted(field)} is not a field. The fields are none, {names}.")


def _with_column(listing: Listing, named: str, heading: str) -> Listing | None:
    """Return the list with the column of that heading or number read by `heading`, or None if it has no such column."""
    if listing.is_prose:
        return None
    written = [" ".join(cell.split()).casefold() for cell in listing.headings or listing.rows[0].cells]
    is_heading = named.casefold() in written
    if not (is_heading or (named.isdecimal() and 0 < int(named) <= len(written))):
        return None
    if not listing.headings:
        listing = listing.with_first_row_as_headings(is_heading and not named.isdecimal())
    by_number = named.isdecimal() and not (is_heading and any(listing.headings))
    return listing.with_column(int(named) - 1 if by_number else written.index(named.casefold()), heading)


def _with_columns(listings: Sequence[Listing], options: Sequence[str]) -> Sequence[Listing]:
    for option in options:
        named, equals, field = map(str.strip, option.rpartition("="))
        if not (named and equals):
            raise Refused(f"--column takes HEADING=FIELD, as in Perk=name, and not {quoted(option)}.")
        changed = [_with_column(listing, named, _heading_for(field)) for listing in listings]
        if not any(changed):
            raise Refused(f"--column: no list has a column {quoted(named)}.")
        listings = [new or old for new, old in zip(changed, listings, strict=True)]
    return listings


def _corrections(option: str, outlines: Sequence[Outline]) -> tuple[str, set[int], Role]:
    """Return the file, the numbers of the lines and the role that a --line option names."""
    found = _LINE_OPTION.fullmatch(option.strip())
    if not found:
        raise Refused(f"--line takes NUMBER=entry, text or out, as in 4,9=text, and not {quoted(option)}.")
    files = list(dict.fromkeys(outline.where for outline in outlines))
    if not files:
        raise Refused("--line: every row of these tables is plainly an entry.")
    where = found["file"] or (files[0] if len(files) == 1 else "")
    if where not in files:
        choices = english_list((f"“{file}:”" for file in files), "or")
        raise Refused(f"--line: put {choices} before the number in {quoted(option)}.")
    numbers = set(map(int, found["numbers"].split(",")))
    known = {line.number for outline in outlines if outline.where == where for line in outline.lines if line.text}
    if numbers - known:
        raise Refused(f"--line: {where} has nothing to correct on line {min(numbers - known)}.")
    return where, numbers, cast(Role, found["role"])


def _with_outlines(found: Found, options: Sequence[str], accepts: bool) -> Found:
    """Return what was found, with the answers about which lines are entries."""
    outlines: dict[int, Outline] = {}  # by the index of the first list that each gave
    for index, listing in enumerate(found.listings):
        outline = listing.outline or outline_of_table(listing)
        if outline and outline not in outlines.values():
            outlines[index] = outline
    corrections = [_corrections(option, list(outlines.values())) for option in options]
    for index, outline in reversed(outlines.items()):
        corrected = outline._replace(is_accepted=accepts or None)
        for where, numbers, role in corrections:
            corrected = corrected.corrected(numbers if where == outline.where else (), role)
        found = with_outline(found, index, corrected)
    return found


def _with_kind(listings: Sequence[Listing], kind: Category, setting: Setting) -> list[Listing]:
    """Return the lists with `kind` for those that do not say what they hold, or for all if they all say the same."""
    settled = [settle(listing, setting) for listing in listings]
    said = [each.category if isinstance(each, Reading) else None for each in settled]
    return [
        listing if own_kind and len(set(said)) > 1 else listing._replace(category=kind)
        for listing, own_kind in zip(listings, said, strict=True)
    ]


def _coins(options: Sequence[str]) -> dict[str, int]:
    coins = {}
    for option in options:
        coin, _, worth = map(str.strip, option.rpartition("="))
        if not (coin_key(coin) and worth.isdecimal() and len(worth) < 10 and int(worth)):
            raise Refused(f"--coin takes a coin and a whole number above 0, as in gp=100, and not {quoted(option)}.")
        coins[coin_key(coin)] = int(worth)
    return coins


def _previewed(args: argparse.Namespace) -> tuple[Setting, list[Line]]:
    """Return the new, empty Setting, and the preview of importing the files into it."""
    found = reduce(Found.with_more, map(from_file, args.files))
    default = default_setting()
    name = args.name or args.output.stem
    blank = Setting(id=id_from_name(name), name=name, builds_on_default=found.builds_on_default, rules=default.rules)
    setting = merge_with_default(blank, default)
    found = found._replace(listings=_with_columns(found.listings, args.column))
    listings = _with_outlines(found, args.line, args.accept).listings if args.line or args.accept else found.listings
    if args.kind:
        listings = _with_kind(listings, args.kind, setting)
    return setting, preview(setting, found._replace(listings=listings, coins=_coins(args.coin)))


def _how_to_correct(outline: Outline, file_prefix: str) -> str:
    """Return the names that were found, the lines that are in doubt, and the options that settle them."""
    passages = outline.passages()
    names = [f"{each.name} ({each.first.number})" for each in passages if each.role == "entry"]
    doubts = outline.open_doubts
    doubtful = []
    for passage in passages:
        name = quoted(passage.name)
        for line in (line for line in (passage.first, *passage.rest) if line.text and line.number in doubts):
            taken = "an entry" if line is passage.first else f"part of {name}"
            reading = f"It is read as {taken}." if passage.role == "entry" else "It is left out."
            doubtful.append(f"Line {line.number}: {quoted(line.text)} {doubts[line.number]}. {reading}")
    example = shlex.quote(f"{file_prefix}{next(iter(doubts), passages[0].first.number)}=text")
    report = [
        f"Found, with their line numbers: {', '.join(_first_few(names)) or 'none'}",
        *_first_few(doubtful),
        "If that is right, pass --accept. To correct a line, pass --line with its number and one of these:",
        "  entry  It starts a new entry",
        f"  text   It is part of the entry above, as in --line {example}",
        "  out    Leave it out",
    ]
    return "\n".join(f"  {line}" for line in report)


def _first_few(texts: list[str]) -> list[str]:
    more = len(texts) - _MOST_LISTED
    return [*texts[:_MOST_LISTED], f"and {more:,} more"] if more > 0 else texts


def _how_to_answer(question: Question, has_several_lists: bool) -> str:
    if question.outline:
        return _how_to_correct(question.outline, f"{question.outline.where}:" if has_several_lists else "")
    if question.coin:
        option = shlex.quote(f"{question.coin}=NUMBER")
        return f"  Pass --coin {option}, and the same for each other coin. A price that names no coin needs no option."
    width = max(len(choice.option) for choice in question.choices)
    return "\n".join(f"  {choice.option:{width}}  {choice.label}" for choice in question.choices)


def _report(args: argparse.Namespace, lines: list[Line]) -> None:
    for line in lines:
        if line.outcome == "replaces" and line.arrival and not line.arrival.struck:
            print(f"{line.name}: replaces the default Setting's")
        for effect in line.proposals:
            print(f"{line.name}: from its text, please check: {effect}")
    sizes = {category: sum(line.category == category for line in lines) for category in LIST_CATEGORIES}
    lists = english_list(f"{size:,} in {CATEGORY_WORDS[category]}" for category, size in sizes.items() if size)
    print(f"{args.output}: {lists}; {summary(lines)}")


def run(args: argparse.Namespace) -> int:
    if args.output.suffix.lower() != ".json":
        raise FileError(args.output, "the name must end in .json")
    setting, lines = run_with_progress("Reading the lists…", lambda: _previewed(args))
    questions = [(line.says, line.question) for line in lines if line.question]
    for says, question in questions:
        print_error(f"{says}\n{_how_to_answer(question, len(args.files) > 1 or len(questions) > 1)}")
    if questions:
        raise Refused("Nothing was written. Run the command again with your answer.")
    for line in lines:
        if line.is_trouble or line.outcome in ("note", "assumed") or line.remark:
            print_error(line.says)
    if faults := sum(line.is_trouble for line in lines):
        raise Refused(f"{with_count(faults, 'row')} could not be read, so nothing was written")
    if args.text_only:
        lines = [line._replace(proposals=()) for line in lines]
    create(args.output, run_with_progress("Importing…", lambda: encode(imported(setting, lines))))
    _report(args, lines)
    return 0
