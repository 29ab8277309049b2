"""What the full and the compact sheet both do, the sweeps of every layout, and the blank sheet."""

import re
from random import Random

import pytest
from msgspec.structs import replace

from davegui.rules.basics.effects import Ability, Attack, Change, Dice, Evade, Knack, Power
from davegui.rules.basics.entries import Boon, Condition, Edge, Gear, Quality, Secret, Strangecraft
from davegui.rules.basics.stats import Stats
from davegui.rules.building.random_characters import random_character
from davegui.rules.character.build import Award, with_build
from davegui.rules.character.character import PlayState
from davegui.rules.setting.sheet_look import ACCENT_WORDS, EMBLEM_WORDS, Look
from davegui.sheet.documents import blank_sheet
from davegui.sheet.formats.paper import pdf_bytes
from davegui.sheet.options import PrintOptions
from davegui.storage.installed_settings import SHIPPED_SETTINGS, InstalledSettings
from tests.builders import numbered
from tests.sheet.printed import (
    ALL_OFF,
    ALL_ON,
    BLOOD,
    LAYOUTS,
    LOOK,
    PAPERS,
    RULES,
    SHEETS,
    assert_sound,
    generated,
    marked,
    noise,
    picture_of,
    pictures_of,
    plain,
    printed,
    read,
    sheet,
    text_of,
)

each_sheet = pytest.mark.parametrize("layout", SHEETS)
ON_CARDS = ("Boon", "Edge", "Secret", "Gear", "Quality")


def pixels(image):
    data = bytes(image.constBits())
    return data[0::4], data[1::4], data[2::4]


@pytest.mark.parametrize(("paper", "filler"), [("a4", ""), ("a4", "W" * 300), ("letter", " wide words" * 27)])
@pytest.mark.parametrize(
    ("layout", "fillable"), [("full", False), ("full", True), ("compact", False), ("compact", True), ("cards", False)]
)
def test_every_field_is_printed_however_long(layout, fillable, paper, filler):
    character, words = marked(filler)
    if layout == "cards":
        words = {field: word for field, word in words.items() if field.startswith(ON_CARDS)}
    if layout == "compact":
        del words["feat"]  # the compact sheet prints the Boon's own text in its place
    pages = read(sheet(character, paper, layout=layout, fillable=fillable), paper)
    found = set(re.findall(r"\w+", text_of(*pages)))
    assert [field for field, word in words.items() if word not in found] == []
    for page in pages:
        assert_sound(page)


@pytest.mark.parametrize("paper", PAPERS)
@pytest.mark.parametrize("layout", LAYOUTS)
def test_no_ink_is_within_36_points_of_the_edge(layout, paper):
    for page in sheet(replace(marked()[0], portrait=noise(300, 200)), paper, layout=layout):
        image = picture_of(page)
        width, height = image.width(), image.height()
        edges = [(0, 0, width, 36), (0, height - 36, width, 36), (0, 0, 36, height), (width - 36, 0, 36, height)]
        assert all(set(pixels(image.copy(*edge))[0]) == {255} for edge in edges)


@pytest.mark.parametrize("name", SHIPPED_SETTINGS)
def test_a_generated_star_fits_one_compact_page(name):
    setting = InstalledSettings().get(name)
    for seed in range(40):
        character = random_character(setting, "star", Random(seed))
        assert [len(sheet(character, paper, layout="compact")) for paper in PAPERS] == [1, 1], seed


@each_sheet
@pytest.mark.parametrize("rank", ["star", "co-star", "extra"])
def test_each_rank_has_its_own_trackers(rank, layout):
    page = read(sheet(plain(rank=rank), layout=layout))[0]
    assert_sound(page)
    text = text_of(page)
    assert ("Maximum" in text) == ("Pool of" in text) == (rank == "star")
    assert f"Knocked Out at {RULES.of_rank(rank, 'wounds')}" in text


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_page_credits_the_author(layout):
    for page in read(sheet(generated(), layout=layout)):
        assert re.search("unofficial.*daverulesrpg.blogspot.com", text_of(page))


@each_sheet
def test_optional_rules_appear_only_when_on(layout):
    sword = Gear(name="Dawn", kind="weapon", qualities=(Quality(name="Glow"),))
    character = plain(gear=(sword,), awards=(Award(20),))
    on, off = (printed(sheet(replace(character, rules=rules), layout=layout)) for rules in (ALL_ON, ALL_OFF))
    for word in ("Survival", "Exhaustion", "Contamination", "Trademark", "Glow"):
        assert word in on
        assert word not in off
    assert "Dawn (Green" in off


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_quality_that_breaks_a_rule_is_flagged(layout):
    sword = Gear(name="Dawn", kind="weapon", qualities=(Quality(name="Glow"), Quality(name="Hum")))
    text = printed(sheet(plain(gear=(sword,), awards=(Award(40),)), layout=layout))
    assert "Glow Hum Flagged: An item holds 1 Quality at Presence 1" in text


@pytest.mark.parametrize("layout", LAYOUTS)
def test_the_second_grade_and_the_weakness_wait_until_they_are_held(layout):
    character = plain(
        edges=(BLOOD,), craft=Strangecraft(weakness="Iron."), secrets=(Secret(cost=4, stronger="Twice."),)
    )
    text = printed(sheet(character, layout=layout))
    assert "4 Energy" in text
    assert not re.search("Deeper|Iron|Twice", text)


def test_an_entry_with_no_text_prints_its_effects():
    effects = (Ability("vanish", spark=2), Change(number="speed", by=5))
    text = printed(sheet(plain(boons=(Boon(name="Smoke", effects=effects),))))
    assert "2 Spark: vanish. +5 feet of Speed." in text
    assert "35 ft" in text


def test_the_effects_of_a_second_grade_are_printed_only_once_it_is_held():
    edge = Edge(name="Fleet", effects=(Change(number="speed", by=5), Change(number="speed", by=9, second_grade=True)))
    once, twice = (printed(sheet(plain(edges=(edge,) * times))) for times in (1, 2))
    assert ("+5 feet" in once, "+9" in once, "Second grade: +9 feet of Speed" in twice) == (True, False, True)


@each_sheet
def test_what_is_used_up_is_left_off(layout):
    gear = (Gear(name="Flare", quantity=0), Gear(name="Chalk", quantity=3))
    text = printed(sheet(plain(gear=gear), layout=layout))
    assert "Flare" not in text
    assert re.search("Chalk ×?3", text)


def test_a_shield_asks_for_training_only_of_the_untrained():
    character = plain(gear=(Gear(name="Buckler", kind="shield"),))
    knight = with_build(character, edges=(Edge(name="Knighted", text="Sir.", effects=(Power(mechanic="shield"),)),))
    assert "without training" in printed(sheet(character))
    assert "training" not in printed(sheet(knight))


@pytest.mark.parametrize("name", SHIPPED_SETTINGS)
def test_no_shipped_shield_asks_the_trained_for_training(name):
    shields = [item for item in InstalledSettings().get(name).gear if item.kind == "shield"]
    trained = (Edge(name="Knighted", text="Sir.", effects=(Power(mechanic="shield"),)),)
    assert "training" not in printed(sheet(plain(gear=tuple(shields), edges=trained))).lower()


def test_the_front_has_attack_secrets_limited_knacks_evasions_and_conditions():
    character = plain(
        stats=Stats(3, 3, 3, 3),
        rules=ALL_ON,
        edges=(BLOOD,),
        secrets=(Secret(name="Fire", cost=8, effects=(Attack(damage="heat"),)),),
        boons=(Boon(name="Wary", text="Wary.", effects=(Knack(roll="exposure"), Evade(spark=1))),),
        gear=numbered(Gear(name="Mail", kind="armor", armor=3), Gear(name="Coat", kind="armor", armor=1)),
        play=PlayState(conditions=(Condition(name="Dazed", rounds=2, effects=(Dice(),)),)),
    )
    usual, today = printed(sheet(character)), printed(sheet(character, current=True))
    assert "3 dice Fire 5 damage per Success, ranged, heat, 8 Energy" in usual
    assert "exposure tests (Wary)" in usual
    assert "Wary (1 Spark) One attack on you loses 1 Success" in usual
    assert "Only one can be used at a time: Mail" in usual
    assert ("Dazed" in usual, "Dazed (2 rounds)" in today, "2 dice Fire" in today) == (False, True, True)


def test_compact_gear_is_a_list_however_crowded_the_page():
    character = plain(gear=tuple(Gear(name=f"Thing{n}") for n in range(64)))
    (page,) = read(sheet(character, layout="compact"))
    things = [word for word in page.extract_words() if word["text"].startswith("Thing")]
    assert (len(things), len({round(word["x0"]) for word in things})) == (64, 2)
    assert things[0]["height"] < 8.5


@pytest.mark.parametrize(("pool", "lines"), [(5, [5]), (6, [6]), (9, [9]), (10, [5, 5]), (13, [7, 6])])
def test_no_spark_is_alone_on_its_line(pool, lines):
    front, _ = sheet(plain(rules=replace(RULES, spark_pool=pool)), fillable=True)
    tops = [y for _, y, slot in front.slots if slot.name.startswith("spark_spent")]
    assert [tops.count(top) for top in sorted(set(tops))] == lines


@each_sheet
def test_notes_print_unless_they_are_left_off(layout):
    character = plain(notes="Owes the troll.")
    assert "Owes the troll." in printed(sheet(character, layout=layout))
    assert "troll" not in printed(sheet(character, layout=layout, notes=False))


@each_sheet
@pytest.mark.parametrize("harm", ["energy_lost", "wounds", "spark_spent", "exhaustion", "contamination"])
def test_trackers_show_play_only_when_asked(harm, layout):
    fresh = plain(rules=ALL_ON)
    hurt = replace(fresh, play=PlayState(**{harm: 2}))
    for current in (False, True):
        before, after = (picture_of(sheet(character, layout=layout, current=current)[0]) for character in (fresh, hurt))
        assert (before != after) == current


@each_sheet
def test_being_knocked_out_is_a_condition(layout):
    assert "Conditions Knocked Out" in printed(sheet(plain(play=PlayState(wounds=3)), layout=layout, current=True))


@each_sheet
@pytest.mark.parametrize("by", [12, 1_000_000])
def test_large_numbers_keep_their_place(by, layout):
    numbers = ("energy", "energy-cap", "spark", "wounds", "speed", "initiative", "close-damage")
    character = plain(
        rules=replace(ALL_ON, terminal_points=999, death_level=9, spark_pool=20, rest_hours=999),
        stats=Stats(5, 5, 5, 5),
        boons=(Boon(name="Vast", effects=tuple(Change(number=number, by=by) for number in numbers)),),
        gear=(Gear(name="Sand", quantity=10**9),),
        money_change=10**9,
        awards=(Award(10**9),),
        play=PlayState(wounds=10**9, contamination=10**9, hours_exposed=10**9, exhaustion=10**9),
    )
    for page in read(sheet(character, layout=layout, current=True)):
        assert_sound(page)


@each_sheet
@pytest.mark.parametrize("size", [(512, 512), (512, 40), (40, 512), (1600, 1200)])
def test_a_portrait_keeps_its_shape_and_the_file_stays_small(size, layout):
    pages = sheet(replace(generated(), portrait=noise(*size, "JPEG"), notes="A story."), layout=layout)
    assert len(pdf_bytes(pages, "a4", "")) < 500_000  # noise, which Qt 6.7 packs into 336 KB and 6.12 into 435
    page = read(pages)[-1]
    (image,) = page.images
    assert image["width"] / image["height"] == pytest.approx(size[0] / size[1] if layout == "full" else 1, rel=0.02)
    assert not page.crop((image["x0"], image["top"] + 1, image["x1"], image["bottom"] - 1)).chars


@pytest.mark.parametrize("length", [3, 60])
def test_a_broken_portrait_is_left_out(length):
    assert pictures_of(sheet(plain(portrait=noise(64, 64)[:length]))) == pictures_of(sheet(plain()))


@pytest.mark.parametrize("layout", LAYOUTS)
def test_ink_saver_says_the_same_with_no_colour_and_less_ink(layout):
    character = generated()
    usual, saving = (sheet(character, layout=layout, ink_saver=on) for on in (False, True))
    assert printed(saving) == printed(usual)
    assert all(picture_of(page).allGray() for page in saving)
    ink = [
        sum(255 - value for part in pixels(picture_of(pages[0])) for value in part[::7]) for pages in (usual, saving)
    ]
    assert ink[1] < 0.8 * ink[0]
    letters = [letter for page in read(saving) for letter in page.chars]
    assert max(max(letter["non_stroking_color"]) for letter in letters) < 0.5, "white type, with no fill behind it"


@each_sheet
def test_ink_saver_leaves_the_portrait_off(layout):
    assert not any(page.images for page in read(sheet(plain(portrait=noise(64, 64)), layout=layout, ink_saver=True)))


@pytest.mark.parametrize("layout", LAYOUTS)
def test_each_accent_and_each_emblem_gives_another_page(layout):
    character = plain(edges=(BLOOD,))
    looks = {*(Look(accent) for accent in ACCENT_WORDS), *(Look(emblem=emblem) for emblem in EMBLEM_WORDS)}
    pictures = [picture_of(sheet(character, look=look, layout=layout)[0]) for look in looks]
    assert len({bytes(picture.constBits()) for picture in pictures}) == len(looks)


def test_the_settings_that_ship_have_a_look_each():
    looks = [InstalledSettings().get(name).look for name in SHIPPED_SETTINGS]
    assert (
        len({look.accent for look in looks}) == len({look.emblem for look in looks} - {"none"}) == len(SHIPPED_SETTINGS)
    )


@pytest.mark.parametrize(("paper", "rules"), [("a4", ALL_OFF), ("letter", ALL_ON)])
def test_the_blank_sheet_is_one_page_with_nobody_on_it(paper, rules):
    (page,) = read(blank_sheet(rules, PrintOptions(paper), LOOK), paper)
    assert_sound(page)
    text = text_of(page)
    assert all(word in text for word in ("NAME", "Vigor", "Energy", "Boons", "Edges", "Gear", "Re-roll"))
    assert not re.search("Unnamed|Dismal|30 ft", text)
    assert ("Trademark" in text) == ("Survival" in text) == (rules is ALL_ON)
