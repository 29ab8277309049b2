import pytest
from msgspec.structs import replace

from davegui.rules.basics.effects import Choice, Grants, Requires
from davegui.rules.basics.entries import Boon, Concept, Edge, Secret, Species, Strangecraft
from davegui.rules.basics.values import Refused, put_at
from davegui.rules.building import creation, setting_updates
from davegui.rules.building.review import review
from davegui.rules.changes.setting_news import pending_updates
from davegui.rules.character.build import with_build
from davegui.rules.setting import editing
from davegui.rules.setting.editing import add_entry, rename_entry
from davegui.rules.setting.problems import setting_problems
from davegui.rules.setting.setting import Setting, find_entry, merge_with_default, own_part, strike
from tests.builders import DEFAULT, RULES, boon, quality, star, sword

FLIGHT = Boon("Flight", stat="agility", effects=(Choice("a kind of wing"),))
OWN = Setting(
    name="Sky",
    rules=RULES,
    boons=(
        replace(boon("Scrapper"), text="Reworded"),
        FLIGHT,
        Boon("Dive", stat="vigor", effects=(Requires("flight"),)),
    ),
    species=(Species("Harpy", effects=(Grants("Flight"),)),),
    crafts=(Strangecraft("Wind"),),
    secrets=(Secret("Gust", craft="Wind"),),
    concepts=(Concept("Courier", boons=("Flight",)),),
)
SKY = merge_with_default(OWN, DEFAULT)
FIRST_OWN = len(DEFAULT.boons)


def test_a_setting_holds_only_its_differences():
    assert [each.name for each in SKY.boons] == [*(each.name for each in DEFAULT.boons), "Flight", "Dive"]
    assert (find_entry(SKY, "boons", " scrapper").text, SKY.languages) == ("Reworded", DEFAULT.languages)
    assert (own_part(SKY, DEFAULT), setting_problems(SKY)) == (OWN, [])
    assert [editing.is_inherited(SKY, DEFAULT, "boons", FIRST_OWN + step) for step in (-1, 0)] == [True, False]


def test_a_setting_can_stand_alone_and_go_back():
    alone = editing.build_on_default(strike(SKY, "boons", "Bruiser", True), DEFAULT, False)
    books = [each.name for each in DEFAULT.boons if each.source != "ours"]
    assert [each.name for each in alone.boons] == [*books, "Flight", "Dive"]
    assert (alone.qualities, [each.name for each in alone.species]) == (DEFAULT.qualities, ["Human", "Harpy"])
    assert (alone.gear, alone.creatures, alone.struck.boons, setting_problems(alone)) == ((), (), ("Bruiser",), [])
    assert editing.build_on_default(alone, DEFAULT, True) == strike(SKY, "boons", "Bruiser", True)


def test_a_struck_entry_is_kept_but_not_offered():
    struck = strike(SKY, "boons", "Bruiser", True)
    assert (find_entry(struck, "boons", "Bruiser"), struck.boons) == (None, SKY.boons)
    assert strike(struck, "boons", "BRUISER", False) == SKY


def test_a_copy_gets_a_free_name():
    assert add_entry(add_entry(SKY, "boons", FLIGHT), "boons", FLIGHT).boons[-1].name == "Flight 3"


def test_whatever_named_an_entry_follows_its_new_name():
    renamed = rename_entry(rename_entry(SKY, "boons", FIRST_OWN, "Wings"), "crafts", len(DEFAULT.crafts), "Gale")
    assert (setting_problems(renamed), renamed.concepts[-1].boons) == ([], ("Wings",))
    assert rename_entry(strike(SKY, "boons", "Flight", True), "boons", FIRST_OWN, "Wings").struck.boons == ("Wings",)


@pytest.mark.parametrize(("name", "reason"), [(" ", "needs a name"), ("dive", "already has a Boon")])
def test_a_name_must_be_free(name, reason):
    with pytest.raises(Refused, match=reason):
        rename_entry(SKY, "boons", FIRST_OWN, name)


def test_an_inherited_entry_that_is_deleted_does_not_come_back():
    reopened = merge_with_default(own_part(editing.delete_entries(SKY, "boons", [0]), DEFAULT), DEFAULT)
    assert find_entry(reopened, "boons", DEFAULT.boons[0].name) is None


def test_names_that_clash_or_lead_nowhere_are_problems():
    broken = replace(OWN, name="", boons=(Boon("A"), Boon("a", stat="vigor")), edges=(Edge("Luck"),), crafts=())
    assert setting_problems(strike(broken, "gear", "Ghost", True)) == [
        "The Setting has no name.",
        "Trademark Items are on, but the Setting has no Qualities.",
        "Boon A has no Stat.",
        "Boon a is listed twice.",
        "Edge Luck has no drawback.",
        "Species Harpy gives “Flight”, which is not a Boon or an Edge of this Setting.",
        "“ghost” is struck, but this Setting has no such Gear.",
        "Secret Gust belongs to no Strangecraft of this Setting.",
    ]


def test_newer_text_and_numbers_are_shown_and_then_taken():
    character = star(boons=(boon("Scrapper"), Boon("Mine")), gear=(sword(quality("Bane", "Rats")),), rules=RULES)
    newer = put_at(SKY, ("rules", "spark_pool"), 6)
    assert pending_updates(character, DEFAULT) == []
    assert pending_updates(character, newer) == [
        "The Setting is now “Sky”",
        "Scrapper: text is now “Reworded”",
        "Spark in a full pool is now 6",
    ]
    taken = setting_updates.update_from_setting(character, newer)
    assert taken == with_build(replace(character, setting="Sky", rules=newer.rules), boons=(OWN.boons[0], Boon("Mine")))
    assert pending_updates(taken, newer) == []


def test_a_rule_switched_on_the_character_is_not_the_settings_to_update():
    character = creation.switch_rule(star(rules=RULES, own_rules=("cost", "nothing")), "survival", True)
    assert (
        pending_updates(character, DEFAULT),
        setting_updates.update_from_setting(character, DEFAULT).rules.survival,
    ) == ([], True)


def test_a_changed_species_brings_its_new_gifts_and_keeps_the_answers():
    character = put_at(
        creation.choose_species(star(), SKY, OWN.species[0]), ("build", "species_boons", 0, "choice"), "Bat"
    )
    newer = put_at(SKY, ("species", len(DEFAULT.species), "effects"), (Grants("Flight"), Grants("Perceptive")))
    assert [each.title for each in setting_updates.update_from_setting(character, newer).build.species_boons] == [
        "Flight (Bat)",
        "Perceptive",
    ]


def test_a_struck_boon_is_pointed_out_and_kept():
    character, strict = star(boons=(boon("Bruiser"),)), strike(DEFAULT, "boons", "Bruiser", True)
    assert review(character, strict)[0] == ("boons", "The Director has ruled out Bruiser.", True)
    assert setting_updates.update_from_setting(character, strict).build.boons == character.build.boons


def test_companions_take_a_settings_changes_with_their_owner():
    rex = star(id="rex", rank="co-star", setting="Sky", rules=RULES, boons=(boon("Scrapper"),))
    stranger = replace(rex, id="far", setting="Space")
    character = star(setting="Sky", rules=RULES, companions=(rex, stranger))
    newer = put_at(SKY, ("rules", "speed"), 25)
    companion = character.companions[0].title
    assert pending_updates(character, newer) == [
        "Speed in feet is now 25",
        f"{companion}, Scrapper: text is now “Reworded”",
    ]
    taken = setting_updates.update_from_setting(character, newer)
    assert [(each.rules.speed, each.build.boons[0].text) for each in taken.companions[:1]] == [(25, "Reworded")]
    assert (taken.companions[1], pending_updates(taken, newer)) == (stranger, [])
    assert setting_updates.update_from_setting(replace(character, seat=1), newer).companions[0].rules == RULES


def test_a_strangecraft_and_an_edge_of_one_name_are_renamed_apart():
    setting = add_entry(SKY, "edges", Edge("Wind"))
    setting = add_entry(setting, "boons", Boon("Soar", effects=(Requires("Wind"),)))

    def after(category):
        renamed = rename_entry(setting, category, len(getattr(setting, category)) - 1, "Gale")
        return renamed.secrets[-1].craft, renamed.boons[-1].effects[0].name

    assert (after("crafts"), after("edges")) == (("Gale", "Wind"), ("Wind", "Gale"))
    character = star(edges=setting.edges[-1:], craft=setting.crafts[-1], secrets=setting.secrets[-1:])
    character = creation.update_entries(
        character, lambda entry: replace(entry, name="Gale") if isinstance(entry, Edge) else entry
    )
    assert character.build.secrets[0].craft == "Wind"
