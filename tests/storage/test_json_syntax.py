import pytest

from davegui.storage.errors import FileError, InvalidContent
from davegui.storage.formats import decode, load

CLEAN = """{
  "format": "dave-character",
  "name": "Mara “Stormy” Voss", "directors": true,
  "boons": ["Scrapper", "Bruiser"],
  "notes": "It's // not a comment"
}"""


def test_the_same_marks_inside_text_are_just_text():
    character = decode(CLEAN.replace("Mara ", "Mara\u00a0").encode())
    assert (character.name, character.notes) == ("Mara\u00a0“Stormy” Voss", "It's // not a comment")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    ("old", "new", "slip", "cause"),
    [
        ('Voss",', "Voss”,", "”,", "a curly quote"),
        ('"Bruiser"]', '"Bruiser”]', "”]", "a curly quote"),
        ('comment"', "comment”", "”\n", "a curly quote"),
        ('"boons":', '"boons”:', "”:", "a curly quote"),
        ('"Scrapper"', "“Scrapper”", "“Scr", "a curly quote"),
        ('"boons"', "“boons”", "“boo", "a curly quote"),
        ('"boons": ', '"boons":\u00a0', "\u00a0", "a no-break space"),
        ('  "boons"', '\u00a0 "boons"', "\u00a0", "a no-break space"),
        ('"Bruiser"]', '"Bruiser"\u200b]', "\u200b", "invisible space"),
        ("true,", "true, // mine", "// mine", "a comment"),
        ('"Bruiser"]', '"Bruiser" /* mine */]', "/*", "a comment"),
        ("{", "# mine\n{", "#", "a comment"),
        ("\n}", "\n} // mine", "// mine", "a comment"),
        ('"Scrapper"', "'Scrapper'", "'Scr", "a single quote"),
        ('"boons"', '```\n"boons"', "```", "a Markdown code fence"),
        ('"boons"', "'boons'", "'boo", "a single quote"),
        ("true", "True", "True", "in small letters"),
        ("true", "FALSE", "FALSE", "in small letters"),
        ("true", "None", "None", "null, not None"),
        ('"Bruiser"]', '"Bruiser", ]', ", ]", "no comma before"),
    ],
)
def test_a_slip_is_named_at_its_own_place(old, new, slip, cause, encoding):
    text = CLEAN.replace(old, new)
    before = text[: text.index(slip)].split("\n")
    with pytest.raises(InvalidContent, match=f"^at line {len(before)}, column {len(before[-1]) + 1}: .*{cause}"):
        decode(text.encode(encoding))


def test_a_curly_quote_as_it_was_really_saved(cases):
    with pytest.raises(FileError, match="at line 3, column 21: a curly quote"):
        load(cases / "curly-quote.json")


def test_rich_text():
    with pytest.raises(InvalidContent, match=r"Rich Text \(RTF\).*plain text"):
        decode(b'{\\rtf1\\ansi\\ansicpg1252 \\{"format": "dave-character", "name": "Ren\xe9e"\\}}')
