from msgspec.structs import replace

from davegui.rules.basics.values import put_at
from davegui.rules.directing.comparison import size, what_changed
from tests.builders import DEFAULT, boon, star, sword, table_of


def test_a_character():
    old = star(boons=(boon("Scrapper"),), gear=(sword(), sword()))
    new = star(name="Voss", vigor=4, xp=7, boons=(boon("Doctor"),), gear=(sword(text="Notched"), sword()), notes="New")
    assert (size(new), what_changed(old, old)) == ("7 XP", [])
    assert what_changed(old, new) == [
        "was Mara",
        "added Doctor",
        "removed Scrapper",
        "Vigor 3 to 4",
        "Energy 60 to 80",
        "changed Sword",
        "changed ledger",
        "changed notes",
    ]


def test_a_table_and_a_setting():
    old, new = table_of(star()), replace(table_of(star(xp=3), star(name="Orr")), notes="New")
    assert (size(new), what_changed(old, new)) == ("2 members", ["added Orr", "changed Mara", "changed notes"])
    assert what_changed(DEFAULT, put_at(DEFAULT, ("rules", "speed"), 9)) == ["changed rule numbers"]
    assert what_changed(DEFAULT, replace(DEFAULT, edges=DEFAULT.edges[1:])) == [f"removed {DEFAULT.edges[0].name}"]
    assert what_changed(old, DEFAULT) == []
