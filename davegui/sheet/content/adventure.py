"""Reads a Table's adventure, which is Markdown, as scenes of plain paragraphs for the window and for paper."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from markdown_it import MarkdownIt
from markdown_it.token import Token

from davegui.rules.basics.values import name_key
from davegui.rules.directing.table import Encounter, Table

Face = Literal["regular", "bold", "italic"]

_FIRST_SCENE = "Introduction"  # the title of any text that comes before the first heading
_SCENE_HEADINGS = ("h1", "h2")


class Paragraph(NamedTuple):
    """One paragraph of an adventure, as pieces of plain text that each have a face."""

    spans: tuple[tuple[str, Face], ...]
    is_read_aloud: bool = False
    bullet: str = ""  # such as "•" or "2." for an item of a list


class Scene(NamedTuple):
    """The part of an adventure under one heading, with the encounters whose names it has in bold."""

    title: str
    paragraphs: tuple[Paragraph, ...]
    encounters: tuple[Encounter, ...]


def scenes_of(table: Table) -> list[Scene]:
    """Divide the Table's adventure into scenes. Links, pictures and HTML are read as plain text."""
    parts: list[tuple[str, list[Paragraph]]] = []
    tokens = MarkdownIt("commonmark", {"html": False}).disable(["code", "fence"]).parse(table.adventure)
    quote_depth, bullet, opening_tag = 0, "", ""
    for token in tokens:
        if token.tag == "blockquote":
            quote_depth += token.nesting
        elif token.type == "list_item_open":
            bullet = f"{token.info}." if token.info else "•"
        elif token.type != "inline":
            opening_tag = token.tag
        elif opening_tag in _SCENE_HEADINGS:
            parts.append(("".join(text for text, _ in _spans(token, "regular")), []))
        else:
            parts = parts or [(_FIRST_SCENE, [])]
            spans = tuple(_spans(token, "regular" if opening_tag == "p" else "bold"))
            parts[-1][1].append(Paragraph(spans, quote_depth > 0, bullet))
            bullet = ""
    return [Scene(title, tuple(paragraphs), _named_encounters(table, paragraphs)) for title, paragraphs in parts]


def _spans(inline: Token, usual: Face) -> Iterator[tuple[str, Face]]:
    faces = [usual]
    for child in inline.children or ():
        if child.type in ("strong_open", "em_open"):
            faces.append("bold" if child.type == "strong_open" else "italic")
        elif child.type in ("strong_close", "em_close"):
            faces.pop()
        elif child.type in ("softbreak", "hardbreak"):
            yield " ", faces[-1]
        elif child.content:
            yield child.content, faces[-1]


def _named_encounters(table: Table, paragraphs: list[Paragraph]) -> tuple[Encounter, ...]:
    in_bold = {name_key(text) for paragraph in paragraphs for text, face in paragraph.spans if face == "bold"}
    return tuple(encounter for encounter in table.encounters if name_key(encounter.title) in in_bold)
