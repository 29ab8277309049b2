import pytest
from PySide6.QtGui import QFontDatabase

from davegui.rules.basics.entries import Boon
from davegui.sheet.formats.paper import named_letters
from tests.sheet.printed import plain, printed, read, sheet, text_of


def missing_letters(pages):
    return named_letters("".join(page.missing for page in pages))


def everywhere(text):
    """Return a sheet that has the text in the display, italic, bold and regular faces."""
    return sheet(plain(name=text, concept=text, boons=(Boon(name=text, text=text),)), layout="compact")


@pytest.mark.parametrize("text", ["Zażółć gęślą", "Nguyễn Thị Ánh", "Οδυσσέας", "Фёдор Жуков"])
def test_european_and_vietnamese_letters_come_from_the_bundled_fonts(text):
    pages = everywhere(text)
    (page,) = read(pages)
    assert text_of(page).count(text) == 4
    assert all("Fira" in letter["fontname"] or "Alegreya" in letter["fontname"] for letter in page.chars)
    assert missing_letters(pages) == ""


@pytest.mark.parametrize(
    ("system", "text"), [("SimplifiedChinese", "汉字"), ("Japanese", "さくら"), ("Arabic", "ليلى")]
)
def test_other_scripts_come_from_the_system(system, text):
    if not QFontDatabase.families(getattr(QFontDatabase.WritingSystem, system)):
        pytest.skip(f"this computer has no {system} font")
    pages = everywhere(text)
    (page,) = read(pages)
    borrowed = [x for x in page.chars if "Fira" not in x["fontname"] and "Alegreya" not in x["fontname"]]
    assert len(borrowed) >= 4 * (len(text) - 1)  # a script may join two letters in one glyph
    assert missing_letters(pages) == ""


def test_a_sentence_in_arabic_ends_on_the_left():
    if not QFontDatabase.families(QFontDatabase.WritingSystem.Arabic):
        pytest.skip("this computer has no Arabic font")
    (page,) = read(sheet(plain(concept="مرحبا!"), layout="compact"))
    assert next(letter["x0"] for letter in page.chars if letter["text"] == "!") < 119  # the portrait ends at 107


def test_emoji_print_in_outline():
    pages = everywhere("🐉 ⚔\ufe0f 👩\u200d🚀 end")
    (page,) = read(pages)
    assert sum("NotoEmoji" in letter["fontname"] for letter in page.chars) >= 4 * 3
    assert not [x for x in page.chars if "Emoji" in x["fontname"] and x["text"].isascii() and x["text"] in "end"]
    assert missing_letters(pages) == ""


def test_a_letter_that_no_font_has_is_a_box_and_is_reported():
    pages = everywhere("a\u0378b\x07c")
    assert printed(pages).count("□") == 8
    assert missing_letters(pages) == "U+0378 and U+0007"


def test_a_long_report_is_cut_short():
    assert missing_letters(everywhere("".join(map(chr, range(0x50000, 0x50020))))).endswith("and 20 more")


@pytest.mark.parametrize("text", ["R&D <b>x</b> &amp;", "office fjord waffle Th -> ..."])
def test_text_is_found_as_it_was_typed(text):
    (page,) = read(everywhere(text))
    assert "".join(letter["text"] for letter in page.chars).count(text) == 4


def test_no_line_ends_between_a_number_and_its_unit_and_a_search_finds_both():
    text = " ".join(f"{'i' * (n % 23)} 1 Spark: 5 a Success" for n in range(150))
    pages = read(sheet(plain(notes=text)))
    lines = [line["text"] for page in pages for line in page.crop((0, 0, 297, 842)).extract_text_lines()]
    assert len(lines) > 40
    assert not [line for line in lines if line.endswith((" 1", " 5", " 5 a")) and "ii" in line]
    assert "".join(letter["text"] for page in pages for letter in page.chars).count("1 Spark:") == 150
