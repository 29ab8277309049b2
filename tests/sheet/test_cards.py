import re

import pytest

from davegui.rules.basics.entries import Boon
from davegui.rules.basics.values import Refused
from tests.sheet.printed import PAPERS, assert_sound, marked, pictures_of, plain, printed, read, sheet, text_of


def deck(number):
    return plain(boons=tuple(Boon(name=f"Trick{n}", stat="vigor") for n in range(number)))


@pytest.mark.parametrize(("number", "pages"), [(0, []), (9, [9]), (10, [9, 1]), (27, [9, 9, 9])])
def test_nine_to_a_page(number, pages):
    cards = sheet(deck(number), layout="cards")
    assert [text_of(*read([page])).count("Trick") for page in cards] == pages


@pytest.mark.parametrize(("paper", "size"), [("a4", (173.7, 252)), ("letter", (179.3, 235.3))])
def test_the_cut_marks_are_as_near_poker_size_as_the_margins_allow(paper, size):
    (page,) = read(sheet(deck(9), paper, layout="cards"), paper)
    marks = [line for line in page.lines if abs(line["width"] + line["height"] - 4) < 0.1]
    across = sorted({round(line["x0"], 1) for line in marks if line["height"] > 1})
    down = sorted({round(line["top"], 1) for line in marks if line["width"] > 1})
    assert (len(across), len(down)) == (4, 4)
    assert (across[1] - across[0], down[1] - down[0]) == pytest.approx(size, abs=0.2)


def test_each_card_says_what_it_is_and_whose():
    character, words = marked()
    text = printed(sheet(character, layout="cards"))
    assert all(kind in text for kind in ("Vigor Boon", "Edge", "Secret", "Trademark Item"))
    assert text.count(words["name"]) == 6
    assert words["notes"] not in text


def test_a_long_text_goes_on_to_another_card_and_stays_readable():
    text = " ".join(f"w{n}" for n in range(250))
    (page,) = read(sheet(plain(boons=(Boon(name="Saga", text=text),)), layout="cards"))
    assert_sound(page)
    assert re.findall(r"w\d+", text_of(page)) == text.split()
    assert "1 of 3" in text_of(page)
    assert text_of(page).count("Saga") == 3
    assert min(word["height"] for word in page.extract_words() if re.match(r"w\d", word["text"])) >= 8.99


def test_cards_cannot_be_fillable():
    with pytest.raises(Refused, match="nothing to fill in"):
        sheet(deck(1), layout="cards", fillable=True)


@pytest.mark.parametrize("paper", PAPERS)
def test_cards_for_sleeves_are_63_by_88_mm_and_eight_to_a_landscape_page(paper):
    first, second = read(sheet(deck(9), paper, layout="sleeves"), paper)
    assert (first.width > first.height, text_of(first).count("Trick"), text_of(second).count("Trick")) == (True, 8, 1)
    marks = [line for line in first.lines if abs(line["width"] + line["height"] - 4) < 0.1]
    across = sorted({round(line["x0"], 1) for line in marks if line["height"] > 1})
    down = sorted({round(line["top"], 1) for line in marks if line["width"] > 1})
    millimetres = [(edges[-1] - edges[0]) * 25.4 / 72 for edges in (across, down)]
    assert millimetres == pytest.approx([4 * 63, 2 * 88], abs=0.2)
    assert_sound(first)


def test_a_card_shows_the_art_of_its_entry():
    sword, skull = (
        sheet(plain(boons=(Boon("Trick", art=art),)), layout="cards") for art in ("broadsword", "death-skull")
    )
    assert pictures_of(sword) != pictures_of(skull)
