"""Each control of the Sheet panel, by what it does to the preview and to the file."""

import pdfplumber
import pytest
from msgspec.structs import replace
from PySide6.QtGui import QGuiApplication, QImage
from PySide6.QtWidgets import QMenu

from davegui.rules.basics.entries import Boon, Edge
from davegui.rules.character.character import PlayState
from davegui.rules.character.journal import Chapter, Journal, JournalLine
from davegui.rules.setting.editing import new_setting
from davegui.rules.setting.sheet_look import Look
from davegui.sheet.documents import NO_CARDS
from davegui.views.entries.entry_html import entry_html
from tests.builders import DEFAULT, star, table_of
from tests.sheet.printed import noise, picture_of, pictures_of, printed, sheet
from tests.storage.pdf_filler import widgets
from tests.views.driver import pdf_pages

HERO = star(notes="Owes the troll.", boons=(Boon(name="Trick", stat="vigor"),), play=PlayState(energy_lost=13))


@pytest.mark.parametrize(("layout", "pages", "word"), [("Compact", 1, "Attacks"), ("Cards", 1, "Vigor Boon")])
def test_the_layout_is_full_until_another_is_chosen(panel, layout, pages, word):
    assert "Conditions" in panel.open(HERO)
    assert len(pdf_pages(panel.export())) == len(panel.ui.pages.pages) == 2
    text = panel.choose(panel.ui.sheet_layout, layout)
    assert (word in text, "Conditions" in text) == (True, False)
    assert len(pdf_pages(panel.export())) == len(panel.ui.pages.pages) == pages


def test_the_companions_cards_offer_the_two_sizes_of_card(panel):
    layout = panel.ui.sheet_layout
    panel.open(replace(HERO, companions=(star(name="Rex", rank="extra"),)))
    panel.choose(panel.ui.what, "Companions")
    assert layout.isEnabled()
    assert (layout.currentText(), layout.count()) == ("Cards", 2)
    panel.click(panel.ui.ink_saver)
    panel.choose(panel.ui.what, "Character sheet")
    assert layout.currentText() == "Full"
    panel.choose(panel.ui.what, "Companions")
    panel.choose(layout, "Cards for sleeves")
    size = panel.ui.pages.pages[0].size
    assert size.width() > size.height()


def test_the_paper(panel):
    panel.open(HERO)
    panel.app.choose(panel.ui.paper, "Letter")
    panel.qtbot.waitUntil(lambda: panel.ui.pages.pages[0].size.width() == 612)
    for paper, width in (("A4", 595), ("Letter", 612)):
        panel.choose(panel.ui.paper, paper)
        with pdfplumber.open(panel.export()) as pdf:
            assert pdf.pages[0].width == panel.ui.pages.pages[0].size.width() == width


def test_notes_print_until_they_are_unticked(panel):
    assert "troll" in panel.open(HERO)
    assert "troll" not in panel.click(panel.ui.notes)
    assert "troll" not in "".join(pdf_pages(panel.export()))
    assert b"troll" not in panel.share("Fillable Sheet", "form.pdf").read_bytes()
    panel.share("Copy the Whole")
    assert "Trick" in QGuiApplication.clipboard().text()
    assert "troll" not in QGuiApplication.clipboard().text()


def test_ink_saver(panel):
    panel.open(HERO)
    assert not picture_of(panel.ui.pages.pages[0]).allGray()
    panel.click(panel.ui.ink_saver)
    assert picture_of(panel.ui.pages.pages[0]).allGray()


def test_fill_in_trackers(panel):
    assert "47" not in panel.open(HERO)
    assert "47 Now" in panel.click(panel.ui.current)
    assert "47" in pdf_pages(panel.export())[0]


def test_zoom_makes_the_page_wide_enough_to_read(panel):
    panel.open(HERO)
    panel.app.press("Esc")
    panel.app.page("Stats")
    assert panel.ui.pages.width() < 400
    panel.app.click(panel.ui.zoom)
    panel.qtbot.waitUntil(lambda: panel.ui.pages.width() > 820)


def test_the_choices_are_remembered(launch, panel_of):
    first = panel_of(launch())
    first.open(HERO)
    first.choose(first.ui.sheet_layout, "Compact")
    for box in (first.ui.ink_saver, first.ui.notes, first.ui.current):
        first.click(box)
    chosen = pictures_of(first.ui.pages.pages)
    first.app.window.close()
    second = panel_of(launch())
    second.open(HERO)
    assert pictures_of(second.ui.pages.pages) == chosen
    assert [box.isChecked() for box in (second.ui.ink_saver, second.ui.notes, second.ui.current)] == [True, False, True]
    assert second.ui.sheet_layout.currentText() == "Compact"


def test_with_nothing_for_a_card_the_panel_says_so_and_asks_for_no_file(panel):
    panel.open(star())
    panel.choose(panel.ui.sheet_layout, "Cards")
    assert (panel.ui.nothing.isVisible(), panel.ui.nothing.text()) == (True, NO_CARDS)
    assert (panel.export().exists(), panel.answers.asked, panel.app.toast) == (False, [], NO_CARDS)
    panel.choose(panel.ui.what, "Blank")
    assert (panel.ui.nothing.isVisible(), panel.ui.sheet_layout.isEnabled()) == (False, False)


def test_the_players_handout_leaves_the_villain_out(panel):
    panel.open(table_of(star(name="Ann"), star(name="Villain", directors=True), star(name="Bo")))
    panel.choose(panel.ui.what, "Players")
    assert [page.split()[0] for page in pdf_pages(panel.export())] == ["Ann", "Ann", "Bo", "Bo"]


def test_a_blank_sheet_from_the_file_menu_whatever_the_panel_shows(panel, tmp_path):
    panel.open(HERO)
    panel.answers.next = [tmp_path / "blank.pdf"]
    panel.file_menu("Export a Blank")
    (page,) = pdf_pages(tmp_path / "blank.pdf")
    assert ("NAME" in page, "Survival" in page, "Mara" in page) == (True, True, False)


def test_an_export_never_replaces_a_fillable_sheet(panel):
    panel.open(HERO)
    before = panel.share("Fillable Sheet", "form.pdf").read_bytes()
    assert panel.export("form.pdf").read_bytes() == before
    assert "may have been filled in" in panel.app.message()


def test_the_fillable_sheets_even_while_cards_are_chosen(panel):
    panel.open(replace(HERO, name="A/B: <c>"))
    panel.choose(panel.ui.sheet_layout, "Cards")
    assert widgets(panel.share("Fillable Sheet", "own.pdf").read_bytes())["energy"][1]["/V"] == "47"
    assert widgets(panel.share("Fillable Blank", "blank.pdf").read_bytes())["energy"][1]["/V"] == ""
    assert panel.answers.asked == ["A B c fillable.pdf", "Blank sheet fillable.pdf"]


def test_a_stat_block_is_copied_from_the_panel_and_from_the_file_menu(panel):
    panel.open(HERO)
    for copy in (lambda: panel.share("Copy a Stat"), lambda: panel.file_menu("Share", "Copy a Stat")):
        QGuiApplication.clipboard().clear()
        copy()
        text = QGuiApplication.clipboard().text()
        assert (text.startswith("**Mara**"), "47/60" in text) == (True, True)
        assert panel.app.toast == f"Copied Mara: {len(text)} characters of Markdown"


def test_the_whole_text_defines_the_conditions_that_it_names(panel):
    panel.open(star(boons=(Boon("Thump", "A foe is Stunned."),)))
    panel.share("Copy the Whole")
    assert "- **Stunned** Cannot act." in QGuiApplication.clipboard().text()


def test_a_picture_and_a_token(panel):
    panel.open(HERO)
    assert QImage(str(panel.share("Picture", "card.png"))).width() == 1080
    assert QImage(str(panel.share("Token", "emblem.png"))).width() == 512
    panel.open(replace(HERO, portrait=noise(64, 64)))
    assert QImage(str(panel.share("Token", "token.png"))).width() == 512


def test_with_no_character_only_the_blank_sheet_can_be_shared(app):
    assert [text for text, _ in app.window.panels.preview.share_items()] == ["Fillable Blank Sheet…"]


def test_a_settings_look_is_chosen_on_its_page_and_dresses_its_characters(panel):
    app = panel.app
    app.open(replace(new_setting(DEFAULT), name="Seas"))
    ui = app.page("About").ui
    app.choose(ui.accent, "Teal")
    app.choose(ui.emblem, "Anchor")
    assert app.value.look == Look("teal", "anchor")
    assert not (ui.accent.itemIcon(1).isNull() or ui.emblem.itemIcon(1).isNull())
    app.press("Ctrl+S")
    sailor = star(setting="Seas")
    panel.open(sailor)
    paper = panel.ui.paper.value
    assert pictures_of(panel.ui.pages.pages) == pictures_of(sheet(sailor, paper, Look("teal", "anchor")))


def test_an_entry_has_the_same_words_on_screen_and_on_paper(app):
    edge = Edge(name="Oath", text="Firm.", drawback="Binding.", second="Firmer.")
    html, paper = entry_html(edge), printed(sheet(star(edges=(edge, edge))))
    assert "Firm. Drawback: Binding. Second grade: Firmer." in paper
    assert 0 < html.index("Firm.") < html.index("Drawback:") < html.index("Second grade:") < html.index("Firmer.")


def test_the_share_menu_never_covers_its_button(panel):
    panel.open(HERO)
    button = panel.ui.share
    panel.app.window.move(-700, 40)  # so that the button is at the foot of the screen
    panel.app.click(button)
    (menu,) = button.findChildren(QMenu)
    assert menu.geometry().bottom() <= button.mapToGlobal(button.rect().topLeft()).y()
    menu.close()


def test_the_keys_never_export_the_private_journal(app, panel, answers, tmp_path):
    panel.open(star(journal=Journal((Chapter(1, lines=(JournalLine(text="Dear diary"),)),))))
    panel.choose(panel.ui.what, "Journal")
    assert "Dear diary" in "".join(pdf_pages(panel.export()))
    answers.next = [tmp_path / "sheet.pdf"]
    app.press("Ctrl+E")
    sheet_text = "".join(pdf_pages(tmp_path / "sheet.pdf"))
    assert ("Vigor" in sheet_text, "Dear diary" in sheet_text) == (True, False)
