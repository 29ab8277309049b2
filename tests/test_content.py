"""The Settings and samples that ship: complete, true to the book, and consistent with themselves."""

import json
import re
from collections import Counter
from random import Random

import pytest

from davegui.assets import RESOURCES
from davegui.rules.basics.effects import (
    Ability,
    Attack,
    Change,
    Choice,
    Dice,
    Evade,
    Fits,
    Forbids,
    Grants,
    Immune,
    Knack,
    Needs,
    Power,
    Requires,
)
from davegui.rules.basics.rule_numbers import RULE_LABELS
from davegui.rules.basics.stats import CODES, STATS
from davegui.rules.building import archetypes
from davegui.rules.building.creation import new_character
from davegui.rules.building.random_characters import random_character
from davegui.rules.building.review import review
from davegui.rules.changes.setting_news import pending_updates
from davegui.rules.character import figures, qualities
from davegui.rules.character.traits import traits
from davegui.rules.setting.problems import setting_problems
from davegui.rules.setting.setting import CATEGORIES, WORD_LISTS, find_entry, offered_entries, own_part
from davegui.storage.formats import default_setting, load
from davegui.storage.installed_settings import SHIPPED_SETTINGS
from tests.builders import HAZARDS, shipped

GENRES = [name for name in SHIPPED_SETTINGS if name != "default"]
SAMPLES = ["default", "fantasy", "wasteland"]
LONGEST_TEXT = 200  # so that a Star's Boons and Edges fit on one page

BOOK_BOONS = {
    "Bruiser": "vigor",
    "Scrapper": "vigor",
    "Energized!": "vigor",
    "Tough as Nails": "vigor",
    "Sentinel": "vigor",
    "Perceptive": "smarts",
    "Doctor": "smarts",
    "Hearth Healer": "presence",
    "Experienced Looter": "agility",
}
WEAPON = Fits(armor=False, shield=False)
BOOK_QUALITIES = {
    "Glow": (None, None),
    "Return": (Fits(armor=False, throwable=True), None),
    "Bane": (WEAPON, "bane"),
    "Sentience": (None, None),
    "Reflect": (Fits(weapon=False), "reflect"),
    "Bulwark": (Fits(weapon=False), "bulwark"),
    "Absorb": (Fits(weapon=False, shield=False), "absorb"),
    "Soulbound": (None, None),
    "Leech": (Fits(armor=False, shield=False, range="close", bladed=True), "leech"),
    "Ghost-Touch": (WEAPON, "ghost-touch"),
    "Endless": (Fits(armor=False, shield=False, range="ranged", highest_code="yellow"), "endless"),
    "Jackpot": (WEAPON, "jackpot"),
}


def sample(name):
    return load(RESOURCES / "samples" / f"{name}.json")


def default(category, name):
    return find_entry(default_setting(), category, name)


def entries(setting, *categories):
    return [entry for category in categories or CATEGORIES for entry in offered_entries(setting, category).values()]


def whole_text(entry):
    return " ".join(getattr(entry, part, "") for part in ("text", "drawback", "second", "stronger", "weakness"))


@pytest.fixture(params=SHIPPED_SETTINGS)
def setting(request):
    return shipped(request.param)


def test_default_has_its_full_lists():
    s = default_setting()
    assert min(Counter(boon.stat for boon in s.boons)[stat] for stat in STATS) >= 12
    assert len(s.conditions) == 8
    assert all(each.effects for each in s.conditions)
    assert len(s.edges) == 16
    assert [(species.name, species.effects) for species in entries(s, "species")] == [("Human", ())]
    assert [quality.name for quality in s.qualities] == list(BOOK_QUALITIES)
    assert (len(s.crafts), len(s.secrets)) == (1, 6)
    assert len(s.gear) >= 25
    assert len(s.concepts) >= 14
    assert min(len(s.given_names), len(s.family_names)) >= 45
    assert len(s.languages) >= 8
    assert len(s.legend_names) >= 40


def test_default_shop_has_every_kind_of_thing():
    s = default_setting()
    weapons = {(item.range, item.code) for item in s.gear if item.kind == "weapon"}
    assert weapons == {(reach, code) for reach in ("close", "ranged") for code in CODES}
    assert {item.kind for item in s.gear} == {"weapon", "armor", "shield", "heirloom", "other"}
    assert {item.use for item in s.gear} == {"none", "ration", "restorative", "healing"}
    assert any(item.kind == "shield" and item.throwable for item in s.gear)


def test_only_what_the_book_names_is_credited_to_it(setting):
    credited = {entry.name: entry.source for entry in entries(setting) if entry.source != "ours"}
    our_details = ["Doctor", "Hearth Healer", "Mysterious Blood", "Combat Training"]
    if setting != default_setting():
        our_details.append("Bane")  # it suggests the types of the Setting's own creatures
    assert credited == dict.fromkeys([*BOOK_BOONS, *BOOK_QUALITIES], "book") | dict.fromkeys(our_details, "book-name")


def test_book_boons_belong_to_their_stats():
    assert {name: default("boons", name).stat for name in BOOK_BOONS} == BOOK_BOONS


@pytest.mark.parametrize(
    ("name", "rolls"),
    [
        ("Bruiser", ["other", "other"]),
        ("Scrapper", ["close"]),
        ("Sentinel", ["hunger"]),
        ("Perceptive", ["other"]),
        ("Experienced Looter", ["other"]),
    ],
)
def test_book_knacks(name, rolls):
    knacks = default("boons", name).effects_of(Knack)
    assert [(knack.stat, knack.roll) for knack in knacks] == [(BOOK_BOONS[name], roll) for roll in rolls]


def test_book_boon_numbers():
    bruiser = default("boons", "Bruiser")
    assert bruiser.effects_of(Needs) == [Needs("vigor", 3)]
    assert [ability.spark for ability in bruiser.effects_of(Ability)] == [1]
    assert default("boons", "Energized!").effects == (Change("energy-cap", 25), Change("energy-price", -2))
    assert default("boons", "Tough as Nails").effects == (Change("natural-armor", 2),)


def test_healers_restore_energy_and_own_up_to_house_numbers():
    for name in ("Doctor", "Hearth Healer"):
        healer = default("boons", name)
        assert any(ability.restores for ability in healer.effects_of(Ability))
        assert "House" in healer.text
    assert any(ability.mends == 1 for ability in default("boons", "Doctor").effects_of(Ability))


def test_book_edges():
    blood, training = default("edges", "Mysterious Blood"), default("edges", "Combat Training")
    assert (blood.effects, blood.grades, blood.grade_names) == ((Power("strangecraft"),), 2, ("Acolyte", "Adept"))
    assert (training.effects, training.grades) == ((Power("shield"),), 1)


@pytest.mark.parametrize("name", BOOK_QUALITIES)
def test_book_quality(name):
    quality, (fits, mechanic) = default("qualities", name), BOOK_QUALITIES[name]
    assert quality.effects_of(Fits) == ([fits] if fits else [])
    assert quality.effects_of(Power) == ([Power(mechanic)] if mechanic else [])
    assert bool(quality.question) == (name in ("Glow", "Bane", "Sentience", "Absorb"))


def test_bane_and_absorb_repeat_with_another_choice():
    bane, absorb = default("qualities", "Bane").question, default("qualities", "Absorb").question
    assert (bane.repeats, bane.closed, "narrow" in bane.advice) == (True, False, True)
    assert (absorb.repeats, absorb.closed, absorb.options) == (True, True, ("Heat", "Cold"))


@pytest.mark.parametrize("name", GENRES)
def test_genre_has_enough_of_its_own(name):
    own = own_part(shipped(name), default_setting())
    assert (own.name, own.builds_on_default) == (name.title(), True)
    least = {"species": 4, "boons": 8, "edges": 3, "gear": 20, "concepts": 10, "crafts": 1, "secrets": 6}
    assert [category for category, number in least.items() if len(getattr(own, category)) < number] == []
    assert all(getattr(own, words) for words in WORD_LISTS)
    assert all(species.drawback and species.effects for species in own.species)


@pytest.mark.parametrize("name", GENRES)
def test_genre_changes_only_its_currency_and_optional_rules(name):
    rules, base = shipped(name).rules, default_setting().rules
    changed = {rule for rule in RULE_LABELS if getattr(rules, rule) != getattr(base, rule)}
    hazards = {"survival", "contamination", "ammunition"}
    assert changed - {"currency"} == {"wasteland": hazards, "zombie fever": {*hazards, "flavour"}}.get(name, set())


@pytest.mark.parametrize("name", ["wasteland", "zombie fever"])
def test_where_ammunition_is_counted_every_gun_has_shots(name):
    ranged = [item for item in entries(shipped(name), "gear") if item.kind == "weapon" and item.range == "ranged"]
    uncounted = [item for item in ranged if not item.shots and item.use != "attack"]
    assert len(uncounted) < len(ranged) / 3
    assert [item.name for item in uncounted if "never runs out" not in item.text] == []


def test_setting_has_no_problems(setting):
    assert setting.text
    assert setting_problems(setting) == []


def test_word_lists_have_no_repeats_and_make_a_thousand_names(setting):
    for words in WORD_LISTS:
        assert len(set(getattr(setting, words))) == len(getattr(setting, words)), words
    assert len(setting.given_names) * len(setting.family_names) >= 1000


def test_every_text_is_there_and_short(setting):
    assert [entry.name for entry in entries(setting) if not 0 < len(entry.text) <= LONGEST_TEXT] == []


def test_every_boon_and_edge_does_something(setting):
    for entry in entries(setting, "boons", "edges"):
        assert entry.effects_of(Knack | Dice | Attack | Evade | Ability | Change | Power), entry.name


def test_every_edge_has_a_drawback_and_describes_its_grades(setting):
    for edge in entries(setting, "edges"):
        assert edge.drawback, edge.name
        assert bool(edge.second) == (edge.grades == 2) == (len(edge.grade_names) == 2), edge.name


def test_texts_state_their_effects(setting):
    """The sheet prints the text alone, so the text has to carry every number."""
    for entry in entries(setting, "boons", "edges", "species", "gear", "secrets", "conditions"):
        text = whole_text(entry).replace(",", "")
        wanted = ["Knack" for _ in entry.effects_of(Knack, 2)]
        wanted += [gift.name for gift in entry.effects_of(Grants)]
        wanted += [f"{ability.spark} Spark" for ability in entry.effects_of(Ability, 2) if ability.spark]
        wanted += [f"{ability.restores} Energy" for ability in entry.effects_of(Ability, 2) if ability.restores]
        wanted += [f"{evade.spark} Spark" for evade in entry.effects_of(Evade, 2) if evade.spark]
        wanted += [f"{each.energy} Energy" for each in entry.effects_of(Ability | Attack, 2) if each.energy]
        wanted += [ability.condition for ability in entry.effects_of(Ability, 2)]
        wanted += [f"nce a {ability.limit}" for ability in entry.effects_of(Ability, 2) if ability.limit != "none"]
        wanted += [word.title() for each in entry.effects_of(Attack, 2) for word in (each.stat, each.code)]
        if entry.name != "Energized!":  # it gives the totals, as the book does
            wanted += [str(abs(change.by)) for change in entry.effects_of(Change, 2) if abs(change.by) > 1]
        assert [words for words in wanted if words not in text] == [], entry.name


def test_an_ability_names_the_action_that_its_boon_asks_for(setting):
    """The front of the sheet and the Play page show the ability's own text, without the Boon's."""
    for boon in entries(setting, "boons"):
        for action in re.findall("(?:Half|Full) Action", boon.text):
            assert any(action in ability.text for ability in boon.effects_of(Ability)), boon.name


def has(kind, test=lambda effect: True):
    return lambda entry: any(isinstance(effect, kind) and test(effect) for effect in entry.effects)


# What a text may promise, and what an entry must then have.
PROMISES = {
    r"Knack": has(Knack),
    r"(die|dice) (more|fewer)": has(Dice),
    r"loses? (one|two) Success": has(Evade | Power),
    r"ignores? (all |your )?armor": has(
        Attack | Change, lambda e: getattr(e, "ignores_armor", False) or getattr(e, "number", "") == "pierce"
    ),
    r"immune|do nothing for you": has(Immune),
    r"once a scene": has(Ability, lambda e: e.limit == "scene"),
    r"once a day": has(Ability, lambda e: e.limit == "day"),
    r"(Green|Yellow|Orange|Red) (\w+ )?attack": has(Attack),
    r"two-handed|rules out|too small for": has(Forbids),
    r"[+−]\d": has(Change),
    r"natural Armor|Rations? (less )?a day|more hours?|Spark pool": has(Change),
    r"\d Spark": has(Ability | Evade | Attack, lambda e: e.spark),
    r"(restores?|regain) \d": lambda entry: has(Ability, lambda e: e.restores)(entry) or entry.restores,
    r"points? of Contamination": lambda entry: (
        has(Ability, lambda e: e.cleanses)(entry) or entry.use == "restorative" or entry.contaminates
    ),
    r"energy weapon": lambda entry: entry.damage == "energy",
    r"\bheat\b.*attack|(all|deals) heat": lambda entry: (
        has(Attack, lambda e: e.damage == "heat")(entry) or entry.damage == "heat"
    ),
    r"(It|They) rolls? Agility": lambda entry: entry.stat == "agility",
    r"thrown once": lambda entry: entry.use == "attack",
    r"cannot (spend|Stack|wear)|cost double|does not refill|costs you a Half": lambda entry: False,
}


def test_every_rule_that_a_text_promises_is_an_effect_or_is_left_to_the_director(setting):
    broken = [
        (entry.name, sentence)
        for entry in entries(setting, "boons", "edges", "species", "gear", "crafts", "secrets", "conditions")
        for sentence in whole_text(entry).split(". ")
        for promise, kept in PROMISES.items()
        if re.search(promise, sentence, re.IGNORECASE) and "Director" not in sentence and not kept(entry)
    ]
    assert broken == []


def test_a_shipped_condition_is_the_same_whatever_gives_it(setting):
    for entry in entries(setting):
        for grade in (1, 2):
            for ability in entry.effects_of(Ability, grade):
                listed = find_entry(setting, "conditions", ability.condition)
                assert listed is None or set(entry.conferred_effects(grade)) == set(listed.effects), entry.name


def test_whatever_restores_energy_for_energy_is_for_someone_else(setting):
    for entry in entries(setting, "boons", "edges", "secrets", "gear"):
        for ability in entry.effects_of(Ability, 2):
            if ability.restores and not ability.spark:
                assert ability.limit != "none", entry.name
            if ability.restores and (ability.energy or getattr(entry, "cost", 0)):
                assert ability.target == "other", entry.name


def test_under_a_quarter_of_the_boons_are_a_knack_and_a_trick_for_one_spark():
    boons = {boon for name in SHIPPED_SETTINGS for boon in entries(shipped(name), "boons")}
    alike = [
        boon
        for boon in boons
        if boon.effects_of(Knack) and any(ability.spark == 1 for ability in boon.effects_of(Ability))
    ]
    assert len(alike) < len(boons) / 4


def test_secrets_invest_about_what_the_books_example_does(setting):
    assert {secret.invests for secret in entries(setting, "secrets")} == {0, 2, 3}


def test_every_choice_has_suggestions(setting):
    for entry in entries(setting):
        assert all(choice.prompt and len(choice.options) > 1 for choice in entry.effects_of(Choice)), entry.name


def test_species_meet_the_requirements_of_their_gifts(setting):
    for species in entries(setting, "species"):
        floor = {need.stat: need.rating for need in species.effects_of(Needs)}
        for gift in species.effects_of(Grants):
            entry = find_entry(setting, "boons", gift.name) or find_entry(setting, "edges", gift.name)
            assert not entry.effects_of(Requires), species.name
            assert all(floor.get(need.stat, 1) >= need.rating for need in entry.effects_of(Needs)), species.name


def test_every_strangecraft_is_whole(setting):
    for craft in entries(setting, "crafts"):
        secrets = [secret for secret in entries(setting, "secrets") if secret.craft == craft.name]
        assert craft.weakness
        assert len(secrets) == 6
        assert {(bool(secret.cost), bool(secret.invests)) for secret in secrets} == {(True, False), (False, True)}
        assert all(secret.stronger for secret in secrets)
        assert not any(ability.energy for secret in secrets for ability in secret.effects_of(Ability))
        assert sum(secret.invests for secret in secrets) < setting.rules.energy_per_vigor  # Vigor 1 keeps some Energy


def test_every_quality_fits_something_in_the_shop(setting):
    for quality in entries(setting, "qualities"):
        for rule in quality.effects_of(Fits):
            assert any(qualities.fits(rule, item) for item in entries(setting, "gear")), quality.name


def test_a_setting_offers_twelve_archetypes_of_its_own_and_at_least_two_for_each_stat(setting):
    concepts = entries(setting, "concepts")
    assert len(concepts) == 12
    assert setting == default_setting() or not set(concepts) & set(default_setting().concepts)
    assert min(Counter(concept.stats[0] for concept in concepts)[stat] for stat in STATS) >= 2


@pytest.mark.parametrize("name", GENRES)
def test_each_of_a_genres_own_boons_is_shown_by_an_archetype(name):
    setting = shipped(name)
    stars = [archetypes.built(new_character(setting), setting, each) for each in entries(setting, "concepts")]
    shown = {boon.name for character in stars for boon in traits(character).boons}
    assert {boon.name for boon in own_part(setting, default_setting()).boons} <= shown


def test_surprise_me_does_not_repeat_itself_or_the_archetypes(setting):
    rng = Random(1)
    picks = [frozenset(boon.name for boon in random_character(setting, "star", rng).build.boons) for _ in range(100)]
    assert len(set(picks) - {frozenset(concept.boons) for concept in setting.concepts}) >= 90


def test_no_name_that_shipped_before_is_gone(setting, cases):
    earlier = json.loads((cases / "shipped-names.json").read_text(encoding="utf-8")).get(setting.name, {})
    for category, names in earlier.items():
        assert set(names) <= {entry.name for entry in getattr(setting, category)}
    assert earlier or setting.name == "Zombie Fever"


def test_generated_stars_range_over_every_boon(setting):
    unseen, rng = {boon.name for boon in entries(setting, "boons")}, Random(1)
    for _ in range(2000):
        unseen -= {boon.name for boon in random_character(setting, "star", rng, HAZARDS).build.boons}
        if not unseen:
            break
    assert unseen == set()


@pytest.mark.parametrize("name", SAMPLES)
def test_sample_is_finished_legal_and_up_to_date(name):
    character, its_setting = sample(name), shipped(name)
    assert (character.rank, character.setting, character.player, character.permission) == (
        "star",
        its_setting.name,
        "",
        False,
    )
    assert character.notes
    assert character.build.gear
    assert review(character) == []
    assert pending_updates(character, its_setting) == review(character, its_setting) == []


def test_samples_show_a_newcomer_a_veteran_and_a_strangecraft():
    fresh, veteran, strange = map(sample, SAMPLES)
    assert (fresh.build.awards, fresh.build.purchases) == ((), ())
    assert veteran.build.purchases
    assert all(event.date for event in (*veteran.build.awards, *veteran.build.purchases))
    assert len(qualities.trademark_items(veteran)) == 2
    assert strange.build.craft
    assert figures.energy_invested(strange)
