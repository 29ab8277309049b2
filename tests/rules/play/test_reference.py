from typing import get_args

import pytest
from msgspec.structs import replace

from davegui.rules.basics.effects import Ability, Dice
from davegui.rules.basics.entries import Boon, Condition
from davegui.rules.basics.rule_numbers import RULE_LABELS, Numbers, value_text
from davegui.rules.basics.stats import Stats
from davegui.rules.character.build import Award, Build
from davegui.rules.character.character import Character, PlayState
from davegui.rules.play.reference import CHANGED_MARK, YOURS, topics
from davegui.storage.installed_settings import SHIPPED_SETTINGS
from tests.builders import DEFAULT, shipped, star

OFF = replace(DEFAULT.rules, trademark_items=False, survival=False, contamination=False)
ON = replace(OFF, trademark_items=True, survival=True, contamination=True)
OPTIONAL = {"Trademark Items", "Survival", "Contamination"}
CHOICES = ("trademark_items", "survival", "contamination", "flavour", "currency", "ammunition")


def lines(rules, character=None):
    return [line for topic in topics(rules, DEFAULT, character) for line in topic.lines]


def another_value(name):
    value = getattr(ON, name)
    if isinstance(value, bool):
        return not value
    if isinstance(value, int):
        return value + 1
    choices = get_args(get_args(Numbers.__annotations__[name])[0]) or ("Crowns",)
    return next(choice for choice in choices if choice != value)


@pytest.mark.parametrize("name", RULE_LABELS)
def test_every_rule_number_is_stated_and_house_ones_are_marked(name):
    changed = set(lines(ON)) - set(lines(replace(ON, **{name: another_value(name)})))
    assert changed
    if RULE_LABELS[name].standing == "House" and name not in CHOICES:
        assert all("House" in line for line in changed)


def test_optional_rules_are_left_out_unless_on_or_asked_for():
    assert not {topic.title for topic in topics(OFF, DEFAULT)} & OPTIONAL
    assert {topic.title for topic in topics(ON, DEFAULT)} >= OPTIONAL
    assert {topic.title for topic in topics(OFF, DEFAULT, every=True) if "is off" in topic.lines[0]} == OPTIONAL


def test_a_character_adds_its_own_figures_and_changes_nothing_else():
    character = Character(rules=ON, build=Build(stats=Stats(3, 2, 4, 2), awards=(Award(43),)))
    yours = [line for line in lines(ON, character) if line.startswith(YOURS)]
    assert [line for line in lines(ON, character) if line not in yours] == lines(ON)
    assert len(yours) == len(topics(ON, DEFAULT)) - 1
    for figure in (
        "3 dice for Vigor",
        "60 of 60 Energy",
        "language costs you 2 XP",
        "2 Qualities",
        "3 Rations",
        "6 hours",
    ):
        assert figure in " ".join(yours)


def test_an_extra_has_no_figures_that_only_a_star_has():
    text = " ".join(lines(ON, Character(rules=ON, rank="extra")))
    assert "You have no Spark." in text
    assert "You have no Energy, and are Knocked Out at 1 Wound." in text


@pytest.mark.parametrize("name", [name for name in RULE_LABELS if name not in CHOICES])
def test_a_number_that_a_table_has_changed_is_marked_as_its_own(name):
    theirs = lines(replace(ON, **{name: another_value(name)}))
    marked = [line for line in theirs if CHANGED_MARK in line]
    assert marked == [line for line in theirs if line not in lines(ON)]
    assert all(f"{RULE_LABELS[name].label}, usually {value_text(getattr(ON, name))}]" in line for line in marked)


def test_choosing_optional_rules_and_a_currency_changes_no_number():
    assert CHANGED_MARK not in " ".join(lines(replace(ON, currency="Crowns", flavour="zombie-fever")))


def condition_lines(setting, character=None):
    return dict(line.split(": ", 1) for line in topics(ON, setting, character)[-1].lines)


@pytest.mark.parametrize("name", SHIPPED_SETTINGS)
def test_every_condition_that_a_player_can_give_or_get_is_defined(name):
    setting = shipped(name)
    entries = [entry for entry in (*setting.boons, *setting.edges) if not entry.directors_only]
    given = {effect.condition for entry in entries for effect in entry.effects if isinstance(effect, Ability)}
    listed = {condition.name for condition in setting.conditions if not condition.directors_only}
    assert (given | listed) - {""} <= condition_lines(setting).keys()


def test_a_hidden_condition_is_listed_only_for_a_character_who_gives_it():
    hex_boon = Boon("Hex", effects=(Ability(condition="Hexed"), Dice(conferred=True)), directors_only=True)
    setting = replace(DEFAULT, boons=(hex_boon,), conditions=(Condition("Doomed", directors_only=True),))
    assert not {"Hexed", "Doomed"} & condition_lines(setting).keys()
    assert condition_lines(setting, star(boons=(hex_boon,)))["Hexed"] == "One die fewer on every Stat. From Hex."


@pytest.mark.parametrize("effects", [(), (Dice(),)])
def test_a_condition_is_defined_by_its_text_whatever_word_that_starts_with(effects):
    cursed = Condition("Cursed", "From now on you roll one die fewer.", effects=effects)
    assert condition_lines(replace(DEFAULT, conditions=(cursed,)))["Cursed"] == cursed.text
    hidden = replace(DEFAULT, conditions=(replace(cursed, directors_only=True),))
    assert condition_lines(hidden, star(play=PlayState(conditions=(cursed,))))["Cursed"] == cursed.text


def test_a_condition_that_the_setting_does_not_list_is_defined_by_its_effects():
    hexed = Condition("Hexed", "From Hex.", effects=(Dice(),))
    character = star(boons=(Boon("Stare", effects=(Ability(condition="Shy"),)),), play=PlayState(conditions=(hexed,)))
    found = condition_lines(DEFAULT, character)
    assert found["Hexed"] == "One die fewer on every Stat. From Hex."
    assert found["Shy"] == "The Director says what it does. From Stare."
