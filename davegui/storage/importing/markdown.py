"""Reading Markdown: its tables if it has any, or else its text as prose without the marks."""

import re
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from davegui.storage.importing.limits import MAX_COLUMNS, MAX_ROWS, MAX_WORKBOOK_CELLS, check_limit
from davegui.storage.importing.listing import Found, Listing, Row, left_out_note, place_of
from davegui.storage.importing.outline import BOLD_RANK, PLAIN_RANK, TextLine
from davegui.storage.importing.prose import find_entries
from davegui.storage.importing.tables import read_table
from davegui.storage.importing.titles import Title, title_of

if TYPE_CHECKING:
    from markdown_it.token import Token

_MARKS = re.compile(
    r"^(#{1,6} \S|([-*+] |\d+[.)] )?\*\*\S|\|? ?:?-++:? ?\| ?:?-[-:| ]*$|\| ?:?-++:? ?\|$)", re.MULTILINE
)
_PIPE = re.compile(r"(?<!\\)\|")
_LINE_BREAK = re.compile(r"<br ?/?>", re.IGNORECASE)


def looks_like_markdown(text: str) -> bool:
    """Return whether the text has a Markdown heading or table, or a line that starts in bold."""
    return _MARKS.search(text[:50_000]) is not None


def _plain(tokens: Sequence["Token"]) -> str:
    """Return the text of inline tokens without emphasis, links or pictures."""
    pieces = ("\n" if token.type.endswith("break") else token.content for token in tokens if token.type != "image")
    return _LINE_BREAK.sub("\n", "".join(pieces))


def _inline_lines(token: "Token", bullet: str, rank: int) -> Iterator[TextLine]:
    """Yield the lines of a paragraph or heading. Bold words at the start of a line become "Name:"."""
    lines: list[list[Token]] = [[]]
    for child in token.children or ():
        if child.type.endswith("break"):
            lines.append([])
        elif child.content or child.type.startswith("strong"):
            lines[-1].append(child)
    for number, parts in enumerate(lines, _line_number(token)):
        kinds = [part.type for part in parts]
        if kinds[:1] == ["strong_open"] and "strong_close" in kinds and rank == PLAIN_RANK:
            end = kinds.index("strong_close")
            name = _plain(parts[:end]).rstrip(".: ")
            rest = _plain(parts[end:]).lstrip(".:-–— ")
            if rest:
                mark = " " if rest.startswith("(") else ": "
                yield TextLine(number, bullet + name + mark + rest, starts_bold=True)
            else:
                yield TextLine(number, bullet + name, BOLD_RANK)
        else:
            yield TextLine(number, bullet + _plain(parts), rank)
        bullet = ""


def _line_number(token: "Token") -> int:
    return token.map[0] + 1 if token.map else 0


def _with_extra_cells(row: Row, line: str) -> Row:
    """Return the row with the cells beyond the last heading, which the library drops, so that the preview objects."""
    written = _PIPE.split(line.strip().removeprefix("|").removesuffix("|"))
    return row._replace(cells=[*row.cells, *written[len(row.cells) :]])


def _blocks(tokens: Sequence["Token"], source: Sequence[str]) -> Iterator[TextLine | list[Row]]:
    """Yield each line of text, with an empty line after each paragraph, and the rows of each table."""
    table: list[Row] = []
    bullet = ""
    for before, token in zip([tokens[0], *tokens], tokens, strict=False):
        number = _line_number(token)
        if token.type == "tr_open":
            table.append(Row(number, []))
        elif token.type == "inline" and table:
            table[-1] = table[-1]._replace(cells=[*table[-1].cells, _plain(token.children or ())])
        elif token.type == "table_close":
            yield [_with_extra_cells(row, source[row.number - 1]) for row in table]
            table = []
        elif token.type == "list_item_open":
            bullet = " " * (token.level - 1) + "- "
        elif token.type == "inline":
            rank = int(before.tag[1]) if before.type == "heading_open" else PLAIN_RANK
            yield from _inline_lines(token, bullet, rank)
            if not before.hidden:
                yield TextLine(number, "")
            bullet = ""
        elif token.type.endswith("list_close") and token.level == 0:
            yield TextLine(number, "")
        elif token.type == "fence":
            yield from (TextLine(*line) for line in enumerate(token.content.split("\n"), number + 1))


def _read_tables(blocks: Sequence[TextLine | list[Row]], where: str) -> Found:
    """Return the lists in the tables. The headings above a table are its titles, and other text is left out."""
    found = Found()
    titles: dict[int, Title] = {}  # by the rank of each heading that is still in force
    for block in blocks:
        if isinstance(block, list):
            title = Title()
            for inner in titles.values():
                title = inner.under(title)
            headings, *rows = block
            found = found.with_more(
                read_table(Listing(where, headings.cells, [row for row in rows if row.filled], title))
            )
        elif block.rank < PLAIN_RANK or title_of(block.text).says_no_more:
            titles = {rank: title for rank, title in titles.items() if rank < block.rank}
            titles[block.rank] = title_of(block.text)
        elif block.text:
            note = left_out_note(place_of(where, "line", block.number), block.text, "is outside the tables")
            found = found.with_more(Found(notes=[note]))
    return found


def find_in_markdown(text: str, where: str) -> Found:
    source = text.split("\n")
    check_limit(sum(map(bool, source)), MAX_ROWS, "lines of Markdown")
    check_limit(max(line.strip("| ").count("|") - line.count("\\|") for line in source) + 1, MAX_COLUMNS, "columns")
    check_limit(text.count("|"), MAX_WORKBOOK_CELLS, "cells")
    from markdown_it import MarkdownIt  # Only Markdown pays for this import.

    tokens = MarkdownIt("commonmark", {"html": False}).enable("table").disable("code").parse(text)
    blocks = list(_blocks(tokens, source)) if tokens else []
    lines = [block for block in blocks if isinstance(block, TextLine)]
    return find_entries(lines, where) if len(lines) == len(blocks) else _read_tables(blocks, where)
