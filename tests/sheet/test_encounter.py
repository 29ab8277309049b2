"""An encounter's printed page."""

import pytest
from msgspec.structs import replace

from davegui.cli import main
from davegui.rules.character.character import PlayState
from davegui.rules.directing.roster import copies
from davegui.rules.directing.table import Encounter
from davegui.sheet import documents
from davegui.sheet.options import PrintOptions
from tests.builders import caster, condition_of, star, table_of
from tests.sheet.printed import LOOK, SETTING, printed
from tests.views.driver import pdf_pages


def export(*arguments):
    return main(["export", *map(str, arguments)])


def page_for(*foes, notes=True):
    """Return the text of the page for an encounter with these members of the Table."""
    table = table_of(*foes)
    encounter = Encounter("Ambush", cast=tuple(each.seat for each in table.cast))
    return printed(documents.encounter_page(table, encounter, SETTING, PrintOptions(notes=notes), LOOK))


def test_it_has_a_stat_block_and_wound_boxes_for_each_kind_of_foe(cases, tmp_path):
    assert export(cases / "numbered-names.json", "-o", tmp_path / "e.pdf", "--encounter", "two of each") == 0
    [page] = pdf_pages(tmp_path / "e.pdf")
    for words in ("Two of each", "Initiative order", "Unit 7 × 2", "Unit 9 × 2", "Vigor 3", "Wounds", "Unit 9 #2"):
        assert words.casefold() in page.casefold()


def test_a_wrong_name_or_file_is_named(cases, tmp_path, capsys):
    assert export(cases / "numbered-names.json", "-o", tmp_path / "e.pdf", "--encounter", "Three") != 0
    assert "no encounter called “Three”; it has “One of each” and “Two of each”" in capsys.readouterr().err
    assert export(cases / "typed-by-hand.json", "-o", tmp_path / "e.pdf", "--encounter", "Three") != 0
    assert "--encounter is for one Table" in capsys.readouterr().err
    assert not (tmp_path / "e.pdf").exists()


@pytest.mark.parametrize("grade", [1, 2])
def test_a_foes_secrets_are_described_at_the_strength_that_it_has(grade):
    text = page_for(caster("Step Between", grade=grade, directors=True))
    assert ("Stronger: You can bring along anyone" in text) == (grade == 2)


def test_copies_share_a_stat_block_only_if_it_is_true_of_them_all():
    fallen, spy, *others = copies(table_of(), star(name="Thug", rank="extra", directors=True), 4)
    fallen = replace(fallen, play=PlayState(conditions=(condition_of("Prone"),)))
    text = page_for(fallen, replace(spy, directors_notes="Works for the Duke."), *others)
    assert "Thug × 2" in text
    assert "Works for the Duke." in text
    assert (text.count("Unarmed 2 dice"), text.count("Unarmed 3 dice")) == (1, 2)


@pytest.mark.parametrize("notes", [True, False])
def test_a_foes_notes_are_printed_only_if_notes_are_asked_for(notes):
    assert ("Fights dirty." in page_for(star(directors=True, notes="Fights dirty."), notes=notes)) == notes
