"""No export has any text of a character's journal, unless it says that it does."""

import re

import pypdfium2
import pytest
from msgspec.structs import replace
from PySide6.QtGui import QGuiApplication

from davegui.cli import main
from davegui.rules.character.journal import Chapter, Journal, JournalLine, RememberedName
from davegui.storage.formats import encode
from tests.builders import table_of

SECRET = "Zanzibar"
LINES = tuple(
    JournalLine(kind, SECRET, SECRET, SECRET, SECRET, gained=(SECRET,)) for kind in ("entry", "event", "roll")
)
KEPT = Journal((Chapter(1, SECRET, SECRET, lines=LINES),), (RememberedName(SECRET, text=SECRET),))


def contents(path):
    """Return a PDF's text and attachments, or all the bytes of any other file."""
    data = path.read_bytes()
    if path.suffix != ".pdf":
        return data
    pdf = pypdfium2.PdfDocument(data)
    attached = [bytes(pdf.get_attachment(n).get_data()) for n in range(pdf.count_attachments())]
    return b" ".join([*(page.get_textpage().get_text_range().encode() for page in pdf), *attached])


@pytest.fixture
def pair(sample):
    """Return the same character with a journal, and without."""
    plain = replace(sample("fantasy"), companions=(replace(sample("default"), rank="co-star"),))
    return replace(plain, journal=KEPT, companions=(replace(plain.companions[0], journal=KEPT),)), plain


@pytest.mark.parametrize(
    "how",
    [
        "o.pdf",
        "o.pdf --layout compact --fillable",
        "o.pdf --layout cards",
        "o.md",
        "o.md --short",
        "o.png",
        "table o.pdf",
        "table o.md",
    ],
)
def test_the_command_line_gives_the_same_with_a_journal_as_without(qapp, tmp_path, pair, how):
    name, *options = how.removeprefix("table ").split()
    found = []
    for number, character in enumerate(pair):
        source, out = tmp_path / f"{number}.json", tmp_path / f"{number}{name}"
        source.write_bytes(encode(table_of(character, rules=character.rules) if how.startswith("table") else character))
        assert main(["export", str(source), "-o", str(out), *options]) == 0
        found.append(re.sub(rb'"saved": ".*"', b"", contents(out)))
    assert found[0] == found[1]
    assert len(found[0]) > 300 and SECRET.encode() not in found[0]


def test_nothing_in_the_share_menu_has_it_but_the_item_that_says_so(app, answers, tmp_path, pair):
    app.open(pair[0])
    leaks = []
    for number, (label, share) in enumerate([*app.window.panels.preview.share_items(), ("PDF", None)]):
        suffix = ".json" if "Director" in label else ".pdf" if "Sheet" in label or not share else ".png"
        path = tmp_path / f"{number}{suffix}"
        answers.next = [path]
        QGuiApplication.clipboard().clear()
        share() if share else app.press("Ctrl+E")
        app.message()
        if SECRET.encode() in (contents(path) if path.exists() else QGuiApplication.clipboard().text().encode()):
            leaks.append(label)
    assert leaks == ["Send to the Director, with the Journal…"]
