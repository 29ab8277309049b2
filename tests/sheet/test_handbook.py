import re
from io import BytesIO

import pytest
from msgspec.structs import replace

from davegui.exports import as_pdf
from davegui.rules.basics.entries import Boon
from davegui.rules.setting.editing import add_entry
from davegui.rules.setting.setting import LIST_CATEGORIES, offered_entries
from davegui.sheet import documents
from davegui.sheet.content.handbook import handbook_of
from davegui.sheet.formats import markdown
from davegui.sheet.options import PrintOptions
from tests.builders import shipped
from tests.hidden_setting import MARK, with_secrets
from tests.storage.importing.reading import read
from tests.views.driver import pdf_pages


def printed(setting, for_director=False, paper="a4"):
    options = PrintOptions(paper)
    pages = list(filter(None, documents.handbook(setting, for_director, options)))
    return pages, pdf_pages(BytesIO(as_pdf(pages, options, "Handbook")[0]))


def test_the_contents_give_the_page_of_each_chapter_and_all_that_is_offered_is_there():
    setting = replace(shipped("wasteland"), house_rules="Nobody dies off screen.\n" * 30)
    pages, texts = printed(setting, paper="letter")
    starts = {title: number for number, page in enumerate(pages, 1) for _, title in page.bookmarks}
    titles = [chapter.title for chapter in handbook_of(setting, False).chapters]
    assert titles[:5] == ["House Rules", "Numbers that Differ", "Species", "Vigor Boons", "Agility Boons"]
    assert {"Edges", "Secrets of The Shine", "Weapons", "Armor and Shields"} <= set(titles)
    for title in titles:
        assert f"{title} {starts[title]} " in texts[0]
    assert all(f"Page {number}" in text for number, text in enumerate(texts, 1))
    whole = " ".join(texts)
    assert "Name of the currency Scrip Units" in whole
    assert re.search(r"Machete† .{0,120}?Yellow \(5\) Close \d+", whole)
    listed = (
        entry
        for category in LIST_CATEGORIES
        if category != "concepts"
        for entry in offered_entries(setting, category).values()
    )
    assert [entry.name for entry in listed if entry.name not in whole] == []
    assert [word for word in ("Great blade", "Infected bite", "Zombie†", "Bestiary") if word in whole] == []


@pytest.mark.parametrize("for_director", [False, True])
def test_only_the_directors_version_has_the_bestiary_and_the_secrets(for_director):
    setting = with_secrets()
    chapters = handbook_of(setting, for_director)
    text = markdown.handbook(chapters)
    assert [word in text for word in (MARK, "Bestiary", "Kicks.", "Thug")] == [for_director] * 4
    assert "Open Secret" in text


def test_a_creatures_card_and_the_mark_on_what_is_ours():
    setting = replace(shipped("wasteland"), boons=shipped("wasteland").boons[:6], edges=(), concepts=(), conditions=())
    whole = " ".join(printed(setting, True)[1])
    assert "Shuffles toward the loudest noise" in whole
    assert ("Haymaker†" in whole, "Bruiser†" in whole, "not from the book" in whole) == (True, False, True)


def test_users_text_stays_text_in_markdown():
    setting = add_entry(shipped("default"), "boons", Boon("<b>*A*</b>", "# [x](y)"))
    assert r"**\<b\>\*A\*\</b\>** \# \[x\](y)" in markdown.handbook(handbook_of(setting, False))


def test_an_effect_that_the_text_leaves_unsaid_is_printed_and_one_that_it_states_is_not_repeated(cases):
    text = markdown.handbook(handbook_of(read(cases / "boons.csv"), False))
    assert "*Rules:* Knack on Vigor when holding your breath.\n" in text
    assert (text.count("ignore smoke"), "Needs Vigor 3" in text) == (1, True)
    assert "Rules:" not in markdown.handbook(handbook_of(read(cases / "boons.txt"), False))
