"""Turns a journal into text, for printing or copying."""

from collections.abc import Iterator

from davegui.rules.basics.words import joined
from davegui.rules.character.journal import NAME_WORDS, Chapter, Journal, JournalLine
from davegui.rules.play import recap

Passage = tuple[str, list[tuple[str, str]]]  # a heading and its paragraphs, each as (opening words, text)


def _line(line: JournalLine) -> tuple[str, str]:
    faces = f"[{line.dice.written}]" if line.dice else ""
    return joined(" ", line.time, joined(": ", line.who, line.title)), joined(" ", faces, line.text)


def _recap(owner: str, chapter: Chapter) -> list[tuple[str, str]]:
    return (
        [(f"{heading}:", fact) for heading, fact in recap.recap_facts(chapter, owner).items()]
        if chapter.session
        else []
    )


def passages(owner: str, journal: Journal) -> Iterator[Passage]:
    """Yield a passage for each chapter, and then one for the people and places."""
    for chapter in journal.chapters:
        yield chapter.name, [(chapter.title.strip(), chapter.date), *map(_line, chapter.lines), *_recap(owner, chapter)]
    if journal.names:
        yield (
            "People and places",
            [(f"{each.name} ({NAME_WORDS[each.kind].lower()})", each.text) for each in journal.names],
        )


def _text(passage: Passage) -> str:
    heading, paragraphs = passage
    return "\n".join([heading, *(joined(" ", *paragraph) for paragraph in paragraphs)])


def recap_text(owner: str, chapter: Chapter) -> str:
    heading = joined(", ", owner, joined(": ", chapter.name, chapter.title), chapter.date)
    return _text((" ".join(heading.split()), _recap(owner, chapter)))


def whole_text(owner: str, journal: Journal) -> str:
    return "\n\n".join(map(_text, passages(owner, journal)))
