import re

import pytest

from davegui.rules.basics.entries import Boon, Gear, Quality
from davegui.rules.character.build import Award
from davegui.rules.setting.sheet_look import Look
from davegui.sheet.drawing.marks import Glyphs
from davegui.sheet.drawing.rows import Row, block
from davegui.sheet.layouts.page_flow import PageFlow
from davegui.sheet.options import PrintOptions
from davegui.sheet.parts.elements import section
from tests.sheet.printed import PAPERS, SHEETS, assert_sound, plain, read, sheet, text_of


def numbered(count):
    return " ".join(f"w{n}" for n in range(count))


def assert_flows(character, paper, words, layout="full"):
    pages = read(sheet(character, paper, layout=layout), paper)
    texts = [text_of(page) for page in pages]
    assert set(numbered(words).split()) <= set(re.findall(r"w\d+", " ".join(texts)))
    for number, (page, text) in enumerate(zip(pages, texts, strict=True), 1):
        assert_sound(page)
        if number > 1:
            assert text.startswith(character.name[:9])
            assert text.endswith(f"Page {number}")
            assert len(text) > len(character.name[:400]) + 115, "a page with nothing but its head and foot"
    return pages


@pytest.mark.parametrize(("paper", "layout"), [("a4", "compact"), ("letter", "full")])
@pytest.mark.parametrize("length", [52, 64, 76, 88, 170])
def test_lists_flow_on(paper, layout, length):
    boons = tuple(Boon(name=f"w{n}") for n in range(length))
    assert_flows(plain(boons=boons, gear=(Gear(name="Rope"),), notes="Owes money."), paper, length, layout)


@pytest.mark.parametrize("layout", SHEETS)
@pytest.mark.parametrize(
    "fields",
    [
        {"notes": numbered(2500)},
        {"concept": numbered(2500)},
        {"boons": (Boon(name="Saga", text=numbered(2500)),)},
        {
            "gear": (Gear(name="Dawn", kind="weapon", qualities=(Quality(text=numbered(2500)),)),),
            "awards": (Award(20),),
        },
    ],
    ids=lambda fields: next(iter(fields)),
)
def test_one_huge_text_flows_on(fields, layout):
    assert len(assert_flows(plain(**fields), "letter", 2500, layout)) > 1


def test_an_unbroken_word_wraps():
    pages = assert_flows(plain(notes="Ж" * 4000), "a4", 0)
    assert text_of(*pages).count("Ж") == 4000


def test_empty_lines_make_no_empty_page():
    gap = "\r\n \n" * 500
    assert len(sheet(plain(notes=f"a{gap}b{gap}", boons=(Boon(text=f"a{gap}b"),)))) == 2


@pytest.mark.parametrize("paper", PAPERS)
def test_at_every_height_rows_keep_their_order_and_a_heading_keeps_its_rows(paper):
    class Probe(Glyphs):
        def paint(self, painter, x, y, inks):
            painted.append((number, x, y, self.ink))

    class NoPainter:
        def __getattr__(self, name):
            return lambda *arguments, **named: None

    def rows(name, count):
        return block([Row(10, [(0, 0, Probe([], 1, f"{name}{n}", ""))]) for n in range(count)])

    for filler in range(1, 170):
        flow, painted = PageFlow(PrintOptions(paper), Look(), "Title"), []
        heading = Row(14, [(0, 0, Probe([], 1, "heading", ""))], glued=True)
        pages = [*flow.add_rows([*rows("a", filler), heading, *section(200, "B", rows("b", 20))], 2), flow.last_page()]
        for number, page in enumerate(pages):  # noqa: B007
            page.paint(NoPainter())
        names = [name for *_, name in painted]
        assert names == [*(f"a{n}" for n in range(filler)), "heading", *(f"b{n}" for n in range(20))]
        assert painted == sorted(painted)
        assert painted[filler][:2] == painted[filler + 2][:2]
        assert {number for number, *_ in painted} == set(range(len(pages)))
        assert max(y for _, _, y, _ in painted) + 10 <= pages[0].size.height() - 49


def test_a_list_that_fills_a_page_is_continued_once():
    gear = tuple(Gear(name=f"w{n}") for n in range(260))
    pages = assert_flows(plain(gear=gear), "a4", 260, "compact")
    assert [text_of(page).count("continued") for page in pages] == [1] * len(pages)
    assert len(pages) > 2
