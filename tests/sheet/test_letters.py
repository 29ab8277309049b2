import pytest
from PySide6.QtGui import QFontDatabase

from davegui.rules.basics.entries import Boon
from davegui.sheet.documents import sheet
from davegui.sheet.output import missing_letters
from tests.sheet.printed import plain, printed, read, text_of


def everywhere(text):
    """In the display, italic, bold and regular faces."""
    return sheet(plain(name=text, concept=text, boons=(Boon(name=text, text=text),)), "a4")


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
    (page,) = read(sheet(plain(concept="مرحبا!"), "a4"))
    assert next(letter["x0"] for letter in page.chars if letter["text"] == "!") < 32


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
