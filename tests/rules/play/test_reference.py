from typing import get_args

import pytest
from msgspec.structs import replace

from davegui.rules.basics.rule_numbers import RULE_LABELS, Numbers, value_text
from davegui.rules.basics.stats import Stats
from davegui.rules.character.build import Award, Build
from davegui.rules.character.character import Character
from davegui.rules.play.reference import OWN, topics
from davegui.storage.formats import default_setting

OFF = replace(default_setting().rules, trademark_items=False, survival=False, contamination=False)
ON = replace(OFF, trademark_items=True, survival=True, contamination=True)
OPTIONAL = {"Trademark Items", "Survival", "Contamination"}
CHOICES = ("trademark_items", "survival", "contamination", "flavour", "currency", "ammunition")


def lines(rules, character=None):
    return [line for topic in topics(rules, character) for line in topic.lines]


def another_value(name):
    value = getattr(ON, name)
    if isinstance(value, bool):
        return not value
    if isinstance(value, int):
        return value + 1
    choices = get_args(get_args(Numbers.__annotations__[name])[0]) or ("Crowns",)
    return next(choice for choice in choices if choice != value)


@pytest.mark.parametrize("name", RULE_LABELS)
def test_every_rule_number_is_told_and_house_ones_are_marked(name):
    changed = set(lines(ON)) - set(lines(replace(ON, **{name: another_value(name)})))
    assert changed
    if RULE_LABELS[name].standing == "House" and name not in CHOICES:
        assert all("House" in line for line in changed)


def test_optional_rules_are_left_out_unless_on_or_asked_for():
    assert not {topic.title for topic in topics(OFF)} & OPTIONAL
    assert {topic.title for topic in topics(ON)} >= OPTIONAL
    assert {topic.title for topic in topics(OFF, every=True) if "is off" in topic.lines[0]} == OPTIONAL


def test_a_character_adds_its_own_figures_and_changes_nothing_else():
    character = Character(rules=ON, build=Build(stats=Stats(3, 2, 4, 2), awards=(Award(43),)))
    yours = [line for line in lines(ON, character) if line.startswith("You: ")]
    assert [line for line in lines(ON, character) if line not in yours] == lines(ON)
    assert len(yours) == len(topics(ON))
    for figure in ("3 dice for Vigor", "60 of 60 Energy", "language costs 2 XP", "2 Qualities", "3 Rations", "6 hours"):
        assert figure in " ".join(yours)


def test_an_extra_has_no_figures_that_only_a_star_has():
    text = " ".join(lines(ON, Character(rules=ON, rank="extra")))
    assert "You: no Spark." in text
    assert "You: no Energy; Knocked Out by 1 Wound." in text


@pytest.mark.parametrize("name", [name for name in RULE_LABELS if name not in CHOICES])
def test_a_number_that_a_table_has_changed_is_marked_as_its_own(name):
    theirs = lines(replace(ON, **{name: another_value(name)}))
    marked = [line for line in theirs if OWN in line]
    assert marked == [line for line in theirs if line not in lines(ON)]
    assert all(f"{RULE_LABELS[name].label}, usually {value_text(getattr(ON, name))}]" in line for line in marked)


def test_choosing_optional_rules_and_a_currency_changes_no_number():
    assert OWN not in " ".join(lines(replace(ON, currency="Crowns", flavour="zombie-fever")))
