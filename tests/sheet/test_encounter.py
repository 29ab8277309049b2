"""An encounter's printed page."""

from davegui.cli import main
from tests.views.driver import pdf_pages


def export(*arguments):
    return main(["export", *map(str, arguments)])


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
