from random import Random

import pytest
from hypothesis import given, settings
from msgspec.structs import replace

from davegui.rules.basics.effects import Change, Grants, Knack, Needs
from davegui.rules.basics.entries import Boon, Gear, Species
from davegui.rules.basics.stats import RANKS, STATS
from davegui.rules.basics.values import Refused
from davegui.rules.building import creation
from davegui.rules.building.random_characters import finish_at_random, random_character, random_item_name
from davegui.rules.building.review import review
from davegui.rules.character import figures, gear_in_use, owned_gear
from davegui.rules.character.build import Purchase
from davegui.rules.character.traits import traits
from davegui.rules.play import dice_pools
from davegui.rules.setting.setting import find_entry, offered_entries
from davegui.storage.installed_settings import SHIPPED_SETTINGS
from tests.builders import DEFAULT, boon, edge, entry, lived, problems, quality, seeds, shipped, star, sword


def still_open(character):
    return [note.text for note in review(character) if not note.problem and note.section not in ("forge", "play")]


def assert_keeps_every_choice(character, done):
    for field in ("boons", "edges", "secrets", "languages"):
        before, after = (
            [getattr(each, "name", each) for each in getattr(who.build, field)] for who in (character, done)
        )
        assert after[: len(before)] == before
    assert all(done.build.stats[stat] >= character.build.stats[stat] for stat in STATS)
    assert (done.build.awards, len(done.build.purchases), done.play, done.rules) == (
        character.build.awards,
        len(character.build.purchases),
        character.play,
        character.rules,
    )
    for field in ("name", "concept"):
        assert getattr(done, field) == (getattr(character, field) or getattr(done, field))
    assert not character.build.gear or done.build.gear == character.build.gear
    assert character.build.species is None or done.build.species.name == character.build.species.name


@pytest.mark.parametrize("rank", RANKS)
@pytest.mark.parametrize("name", SHIPPED_SETTINGS)
@settings(max_examples=20)
@given(seeds)
def test_a_generated_character_is_legal_and_finished(name, rank, seed):
    character = random_character(shipped(name), rank, Random(seed))
    assert (character.rank, review(character)) == (rank, [])
    assert character.build.gear


def test_a_seed_repeats():
    assert random_character(DEFAULT, "star", Random(7)) == random_character(DEFAULT, "star", Random(7))


@pytest.mark.parametrize("name", SHIPPED_SETTINGS)
def test_results_range_over_the_whole_setting(name):
    setting, rng = shipped(name), Random(1)
    numbers = replace(setting.rules, survival=True, contamination=True)
    unseen = {each.name for category in ("boons", "species") for each in offered_entries(setting, category).values()}
    for _ in range(1000):
        character = random_character(setting, "star", rng, numbers)
        unseen -= {each.name for each in (*character.build.boons, character.build.species)}
        if not unseen:
            break
    assert unseen == set()
    assert len(set(setting.given_names)) * len(set(setting.family_names)) >= 1000


def test_the_stats_suit_the_concept():
    for concept in offered_entries(DEFAULT, "concepts").values():
        character = finish_at_random(replace(creation.new_character(DEFAULT), concept=concept.name), DEFAULT, Random(1))
        assert character.build.stats[concept.stats[0]] >= 3, concept.name


@pytest.mark.parametrize("name", SHIPPED_SETTINGS)
@settings(max_examples=25)
@given(seeds)
def test_finishing_keeps_every_choice_and_adds_no_problem(name, seed):
    setting, rng = shipped(name), Random(seed)
    character = replace(creation.new_character(setting), permission=rng.random() < 0.3, rank=rng.choice(RANKS))
    character = lived(character, setting, rng, rng.randrange(80), amounts=(24, 60))
    done = finish_at_random(character, setting, rng)
    assert_keeps_every_choice(character, done)
    assert still_open(done) == []
    assert problems(character) or not problems(done)
    assert finish_at_random(done, setting, rng) == done


@pytest.mark.parametrize(
    "c",
    [
        star(1, 1, 1, 1, concept="Not in any list", boons=(boon("Bruiser"), Boon("My own"))),
        star(1, 1, 1, 1, concept=DEFAULT.concepts[0].name, purchases=tuple(Purchase(stat=s) for s in STATS * 2)),
        star(1, 1, 1, 1, concept=DEFAULT.concepts[0].name, purchases=(Purchase(energy=80),)),
    ],
)
@pytest.mark.parametrize("seed", range(3))
def test_finishing_works_around_what_is_there(c, seed):
    done = finish_at_random(c, DEFAULT, Random(seed))
    assert_keeps_every_choice(c, done)
    assert review(done) == []


@pytest.mark.parametrize(
    "c",
    [
        star(5, 5, 5, 5),
        star(1, 1, 1, 1, rank="extra", boons=(Boon("Titan", stat="vigor", effects=(Needs("vigor", 5),)),)),
        star(2, 2, 2, 2, gear=(Gear("Ring", kind="heirloom"),) * 9),
    ],
)
def test_a_problem_that_cannot_be_mended_does_not_stop_finishing(c):
    done = finish_at_random(c, DEFAULT, Random(1))
    assert (still_open(done), len(problems(done))) == ([], 1)


def test_a_species_is_found_that_suits_the_choices_made():
    misfits = [Species(f"Giant {n}", effects=(Needs("vigor", 5) if n % 2 else Grants("Scrapper"),)) for n in range(60)]
    setting = replace(DEFAULT, species=(*misfits, Species("Human")))
    assert finish_at_random(star(boons=(boon("Scrapper"),)), setting, Random(1)).build.species.name == "Human"


@pytest.mark.parametrize(
    ("missing", "named"),
    [("boons", "7 more Boons"), ("edges", "2 more Edges"), ("species", "a Species"), ("languages", "language")],
)
def test_a_setting_that_is_too_thin_says_so(missing, named):
    with pytest.raises(Refused, match=f"Default has too little.*{named}"):
        random_character(replace(DEFAULT, **{missing: ()}), "star", Random(1))


def test_a_suggested_name_of_legend_is_not_in_use():
    setting, character = replace(DEFAULT, legend_names=("Sword", "Dawn")), star(gear=(sword(),))
    assert random_item_name(character, setting, Random(1)) == "Dawn"
    with pytest.raises(Refused, match="no more item names"):
        random_item_name(character, replace(setting, legend_names=("Sword",)), Random(1))


def nonsense(character, setting):
    """Each way in which a random character can fail to hang together."""
    concept, has, gear = (
        find_entry(setting, "concepts", character.concept),
        traits(character),
        gear_in_use.in_use(character).values(),
    )
    hide = figures.natural_armor(character)[0]
    knacks = {each.effect.roll for each in figures.active_effects(character, Knack)}
    shoots = any(item.kind == "weapon" and item.range == "ranged" for item in gear)
    faults = {
        "no first Boon": concept.boons[0] not in [each.name for each in has.boons],
        "lead Stat below another": has.stats[concept.stats[0]] < max(has.stats[stat] for stat in STATS),
        "armor cancels a hide": hide and any(item.armor >= hide for item in gear),
        "training but no shield": figures.powers(character, "shield")
        and not any(item.kind == "shield" for item in gear),
        "Knack for a rule that is off": "hunger" in knacks and not character.rules.survival,
        "nothing to shoot with": (has.stats.agility > has.stats.vigor or "ranged" in knacks) and not shoots,
        "gear that does nothing": gear_in_use.idle_reasons(character),
    }
    return [name for name, found in faults.items() if found]


@pytest.mark.parametrize("rank", RANKS)
def test_of_600_random_characters_under_one_percent_have_any_fault(rank):
    rng = Random(1)
    cast = [
        (random_character(shipped(name), rank, rng), shipped(name)) for name in SHIPPED_SETTINGS for _ in range(150)
    ]
    faults = [found for each in cast if (found := nonsense(*each))]
    assert len(faults) < 6, faults


@pytest.mark.parametrize("name", SHIPPED_SETTINGS)
def test_an_agile_gunslinger_is_finished_with_something_to_shoot(name):
    start = creation.set_rating(replace(creation.new_character(shipped(name)), concept="Gunslinger"), "agility", 4)
    for seed in range(25):
        character = finish_at_random(start, shipped(name), Random(seed))
        shots = [pool for pool in dice_pools.attacks(character) if pool.range == "ranged" and pool.weapon is not None]
        assert any(owned_gear.get(character, pool.weapon).range == "ranged" and pool.dice >= 4 for pool in shots), seed


def test_it_is_effects_that_are_read_and_not_names():
    own = (
        Boon("Bark", stat="vigor", effects=(Change("natural-armor", 1),)),
        Boon("Fasting", stat="vigor", effects=(Knack("vigor", roll="hunger"),)),
        Boon("Sentinel", stat="vigor", effects=(Change("speed", 5),)),
    )
    start = star(2, 2, 1, 1, rank="extra", gear=(entry("Light armor"),), rules=DEFAULT.rules)
    taken = {
        finish_at_random(start, replace(DEFAULT, boons=own), Random(seed)).build.boons[0].name for seed in range(20)
    }
    assert taken == {"Sentinel"}


def test_training_is_not_taken_by_one_whose_own_gear_has_no_shield():
    setting = replace(DEFAULT, edges=tuple(map(edge, ("Combat Training", "Famous"))))
    assert not any(
        figures.powers(finish_at_random(star(gear=(sword(),)), setting, Random(n)), "shield") for n in range(10)
    )


def test_a_random_character_gets_the_art_of_the_settings_own_archetype():
    setting = replace(DEFAULT, concepts=(replace(DEFAULT.concepts[0], name="Lamplighter", art="anchor"),))
    assert random_character(setting, "star", Random(1)).art == "anchor"


def test_finishing_leaves_the_question_of_a_quality_to_the_player():
    character = star(xp=20, gear=(sword(quality("Bane")),))
    assert finish_at_random(character, DEFAULT, Random(1)).build.gear == character.build.gear


def test_a_boon_of_creation_gets_a_stat_that_had_room_at_creation():
    character = star(1, 2, 1, 1, rank="extra", boons=(Boon("My own"),), purchases=(Purchase(stat="vigor"),) * 4)
    assert problems(finish_at_random(character, DEFAULT, Random(1))) == []
