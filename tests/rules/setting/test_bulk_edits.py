from msgspec.structs import replace

from davegui.rules.basics.entries import Boon
from davegui.rules.setting import bulk_edits
from davegui.rules.setting.editing import add_entry, new_setting
from davegui.rules.setting.problems import setting_problems
from davegui.rules.setting.setting import CATEGORIES, allowed_entries, offered_entries
from tests.builders import DEFAULT, shipped

MINE = add_entry(add_entry(new_setting(DEFAULT), "boons", Boon("A", stat="vigor")), "boons", Boon("B", stat="vigor"))
NO_CRAFT = ["Edge Mysterious Blood gives a Strangecraft, but this Setting has none. Add one, or strike it."]
FIRST_OWN = len(DEFAULT.boons)


def test_striking_the_stand_ins_keeps_the_books_the_directors_own_and_human():
    struck = bulk_edits.strike_stand_ins(MINE)
    left = [entry for category in CATEGORIES for entry in allowed_entries(struck, category).values()]
    assert [entry.name for entry in left if entry.source in ("ours", "own")] == ["A", "B", "Human"]
    assert (len(offered_entries(struck, "boons")), len(offered_entries(struck, "qualities"))) == (9 + 2, 12)
    assert (struck.boons, setting_problems(struck)) == (MINE.boons, NO_CRAFT)
    assert setting_problems(bulk_edits.strike_stand_ins(shipped("fantasy"))) == NO_CRAFT


def test_a_setting_with_no_species_or_no_quality_has_a_problem():
    bare = replace(MINE, species=(), qualities=())
    assert [("Species" in text, "Qualities" in text) for text in setting_problems(bare)] == [
        (True, False),
        (False, True),
    ]


def test_deleting_many_strikes_those_that_would_come_back():
    after = bulk_edits.delete(MINE, DEFAULT, "boons", [0, FIRST_OWN])
    assert ([boon.name for boon in after.boons[FIRST_OWN:]], after.struck.boons) == (["B"], ("Bruiser",))


def test_tags_are_added_once_and_removed_whatever_their_case():
    tagged = bulk_edits.with_tags(Boon("A", tags=("Sea",)), ["sea", "rope", "Rope"], True)
    assert [tag.lower() for tag in tagged.tags] == ["sea", "rope"]
    assert bulk_edits.with_tags(tagged, ["ROPE"], False).tags == ("Sea",)
