"""The one comparison of two versions: how it words changes, and that applying them gives the newer version."""

from functools import reduce
from random import Random

from hypothesis import given, settings
from msgspec.structs import replace

from davegui.rules.basics.values import put_at
from davegui.rules.changes.apply import apply_change
from davegui.rules.changes.compare import change_lines, changes_between
from davegui.storage.formats import decode, encode
from tests.builders import DEFAULT, boon, lived, seeds, star, sword, table_of


def test_a_character():
    old = star(boons=(boon("Scrapper"),), gear=(sword(), sword()))
    new = star(name="Voss", vigor=4, xp=7, boons=(boon("Doctor"),), gear=(sword(text="Notched"), sword()), notes="New")
    assert change_lines(old, old) == []
    assert change_lines(old, new) == [
        "Name is now “Voss”",
        "Vigor at creation is now 4",
        "Removed the Boon Scrapper",
        "Gained the Boon Doctor",
        "+7 XP",
        "Sword: text is now “Notched”",
        "Added the note “New”",
    ]


def test_a_table_and_a_setting():
    old, new = table_of(star()), table_of(star(xp=3), star(name="Orr"))
    assert change_lines(old, new) == ["Mara: +3 XP", "Added Orr"]
    assert change_lines(DEFAULT, put_at(DEFAULT, ("rules", "speed"), 9)) == ["Speed in feet is now 9"]
    without_first = replace(DEFAULT, edges=DEFAULT.edges[1:])
    assert change_lines(DEFAULT, without_first) == [f"Removed the Edge {DEFAULT.edges[0].name}"]


@settings(max_examples=30)
@given(seeds)
def test_the_changes_turn_one_version_into_the_other_even_after_a_save(seed):
    rng = Random(seed)
    old = lived(star(id="mara", permission=True), DEFAULT, rng, 15)
    new = lived(old, DEFAULT, rng, 25)
    copy = decode(encode(put_at(new, ("exchange", "changes"), tuple(changes_between(old, new)))))
    assert changes_between(reduce(apply_change, copy.exchange.changes, old), new) == []


def test_a_line_is_removed_from_notes_that_have_windows_line_endings():
    old, new = star(notes="Owes Bo\r\nHates rats"), star(notes="Hates rats")
    assert reduce(apply_change, changes_between(old, new), old) == new
