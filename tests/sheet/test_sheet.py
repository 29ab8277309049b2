import re
from random import Random

import pytest
from msgspec.structs import replace

from davegui.rules.basics.effects import Ability, Change, Knack, Power
from davegui.rules.basics.entries import Boon, Edge, Gear, Quality, Secret, Species, Strangecraft
from davegui.rules.basics.stats import Stats
from davegui.rules.building.generate import surprise
from davegui.rules.character.character import Award, Play, Purchase
from davegui.sheet import output
from davegui.sheet.documents import blank_sheet, sheet
from davegui.storage.library import SHIPPED, Library
from tests.sheet.printed import (
    ALL_OFF,
    ALL_ON,
    PAPERS,
    RULES,
    assert_sound,
    generated,
    noise,
    picture_of,
    plain,
    printed,
    read,
    text_of,
)

BLOOD = Edge(name="Blood", second="Deeper still.", effects=(Power(mechanic="strangecraft"),))


def filled(word):
    """A character with `word(field)` in every printable field."""

    def entry(made, *fields, **others):
        return made(**{field: word(f"{made.__name__}{field}") for field in ("name", "text", *fields)}, **others)

    edge = entry(Edge, "drawback", "second", "choice", grade_names=("", word("grade")), effects=BLOOD.effects)
    return plain(
        **{field: word(field) for field in ("name", "player", "concept", "setting", "notes")},
        rules=replace(ALL_ON, currency=word("currency")),
        species=entry(Species, "drawback"),
        species_boons=(Boon(name=word("gift"), text=word("gifttext")),),
        boons=(entry(Boon, "choice", stat="vigor", effects=(Knack(when=word("when")),)),),
        edges=(edge, edge),
        craft=entry(Strangecraft, "weakness"),
        secrets=(entry(Secret, "stronger", cost=4),),
        languages=(word("language"),),
        awards=(Award(40),),
        purchases=(Purchase(language=word("learnt")), Purchase(boon=Boon(name=word("bought")))),
        gear=(
            entry(Gear, "base", kind="weapon", qualities=(entry(Quality, "choice"),)),
            Gear(name=word("rope"), text=word("ropetext")),
        ),
    )


@pytest.mark.parametrize("paper", PAPERS)
def test_every_field_is_printed(paper):
    words = []
    c = filled(lambda field: words.append(f"Zq{field}") or words[-1])
    pages = read(sheet(c, paper), paper)
    assert set(words) <= set(re.findall(r"\w+", text_of(*pages)))
    assert_sound(pages[0])


@pytest.mark.parametrize(("paper", "filler"), [("a4", "W" * 300), ("letter", " wide words" * 27)])
def test_every_field_may_be_long(paper, filler):
    words = []
    c = filled(lambda field: words.append(f"Zq{len(words)}x") or f"{filler} {words[-1]}")
    pages = read(sheet(c, paper), paper)
    assert set(words) <= set(re.findall(r"\w+", text_of(*pages)))
    for page in pages:
        assert_sound(page)


@pytest.mark.parametrize("name", SHIPPED)
def test_a_generated_star_fits_one_page(name):
    setting = Library().get(name)
    for seed in range(60):
        c = surprise(setting, "star", Random(seed))
        assert [len(sheet(c, paper)) for paper in PAPERS] == [1, 1], seed


@pytest.mark.parametrize("rank", ["star", "co-star", "extra"])
def test_each_rank_has_its_own_trackers(rank):
    (page,) = read(sheet(replace(generated(rank=rank), boons=(), edges=()), "a4"))
    assert_sound(page)
    text = text_of(page)
    assert ("Maximum" in text) == ("Pool of" in text) == (rank == "star")
    assert f"Knocked Out at {RULES.of_rank(rank, 'wounds')}" in text
    assert "unofficial" in text
    assert "daverulesrpg.blogspot.com" in text


def test_optional_rules_appear_only_when_on():
    sword = Gear(name="Dawn", kind="weapon", qualities=(Quality(name="Glow"),))
    c = plain(gear=(sword,), awards=(Award(20),))
    on, off = (printed(sheet(replace(c, rules=rules), "a4")) for rules in (ALL_ON, ALL_OFF))
    for word in ("Survival", "Exhaustion", "Contamination", "Trademark", "Glow"):
        assert word in on
        assert word not in off
    assert "Dawn Green" in off


def test_a_quality_that_breaks_a_rule_is_flagged():
    sword = Gear(name="Dawn", kind="weapon", qualities=(Quality(name="Glow"), Quality(name="Hum")))
    text = printed(sheet(plain(gear=(sword,), awards=(Award(40),)), "a4"))
    assert "Glow Hum Flagged: An item holds 1 Quality at Presence 1" in text


def test_the_second_grade_and_the_weakness_wait_until_they_are_held():
    c = plain(edges=(BLOOD,), craft=Strangecraft(weakness="Iron."), secrets=(Secret(cost=4, stronger="Twice."),))
    text = printed(sheet(c, "a4"))
    assert "4 Energy" in text
    assert not re.search("Deeper|Iron|Twice", text)


def test_an_entry_with_no_text_prints_its_effects():
    effects = (Ability("vanish", spark=2), Change(number="speed", by=5))
    text = printed(sheet(plain(boons=(Boon(name="Smoke", effects=effects),)), "a4"))
    assert "2 Spark: vanish. +5 Speed in feet." in text
    assert "35 ft" in text


@pytest.mark.parametrize("harm", ["energy_lost", "wounds", "spark_spent", "exhaustion", "contamination"])
def test_trackers_show_play_only_when_asked(harm):
    fresh = plain(rules=ALL_ON)
    hurt = replace(fresh, play=Play(**{harm: 2}))
    assert picture_of(*sheet(hurt, "a4")) == picture_of(*sheet(fresh, "a4"))
    assert picture_of(*sheet(hurt, "a4", current=True)) != picture_of(*sheet(fresh, "a4", current=True))


@pytest.mark.parametrize("by", [12, 1_000_000])
def test_large_numbers_keep_their_place(by):
    numbers = ("energy", "energy-cap", "spark", "wounds", "speed", "initiative", "close-damage")
    c = plain(
        rules=replace(ALL_ON, terminal_points=999, death_level=9, spark_pool=20, rest_hours=999),
        stats=Stats(5, 5, 5, 5),
        boons=(Boon(name="Vast", effects=tuple(Change(number=number, by=by) for number in numbers)),),
        money_change=10**9,
        awards=(Award(10**9),),
        play=Play(wounds=10**9, contamination=10**9, hours_exposed=10**9, exhaustion=10**9),
    )
    (page,) = read(sheet(c, "a4", current=True))
    assert_sound(page)


@pytest.mark.parametrize("size", [(512, 512), (512, 40), (40, 512)])
def test_a_portrait_keeps_its_shape_and_the_file_stays_small(size):
    pages = sheet(replace(generated(), portrait=noise(*size, "JPEG")), "a4")
    assert len(output.pdf(pages, "a4")) < 250_000
    (page,) = read(pages)
    (image,) = page.images
    assert image["width"] / image["height"] == pytest.approx(size[0] / size[1], rel=0.02)
    assert not [letter for letter in page.chars if letter["top"] < image["bottom"] and letter["x0"] < image["x1"]]


@pytest.mark.parametrize("length", [3, 60])
def test_a_broken_portrait_is_left_out(length):
    assert picture_of(*sheet(plain(portrait=noise(64, 64)[:length]), "a4")) == picture_of(*sheet(plain(), "a4"))


@pytest.mark.parametrize(("paper", "rules"), [("a4", ALL_OFF), ("letter", ALL_ON)])
def test_the_blank_sheet_is_one_page_with_nobody_on_it(paper, rules):
    (page,) = read(blank_sheet(rules, paper), paper)
    assert_sound(page)
    text = text_of(page)
    assert all(word in text for word in ("NAME", "Vigor", "Energy", "Boons", "Edges", "Gear", "Re-roll"))
    assert not re.search("Unnamed|Dismal|30 ft", text)
    assert ("Trademark" in text) == ("Survival" in text) == (rules is ALL_ON)
