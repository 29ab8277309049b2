import pytest

from davegui.rules.basics.words import dictionary_order, search_form


@pytest.mark.parametrize(
    ("text", "plain"),
    [
        ("Élan", "elan"),
        ("E\u0301lan", "elan"),
        ("Żółć", "zolc"),
        ("STRAẞE", "strasse"),
        ("Ærø", "aero"),
        ("Ǿ", "o"),
        ("İz", "iz"),
        ("Blade™", "bladetm"),
        ("Ghost–Touch", "ghost-touch"),
        ("龍 🎲", "龍 🎲"),
        *((f"King{mark}s", "kings") for mark in "'’‘ʼ`´"),
    ],
)
def test_folding_takes_off_case_accents_and_apostrophes(text, plain):
    assert (search_form(text), search_form(plain)) == (plain, plain)


def test_dictionary_order_goes_letter_by_letter_and_breaks_every_tie():
    names = ["ace", "Elan", "Élan", "Elf", "Ironclad", "Iron Will", "Łucznik", "Maul", "’Tis", "Zeal"]
    backwards = names[::-1]
    assert sorted(backwards, key=dictionary_order) == names
