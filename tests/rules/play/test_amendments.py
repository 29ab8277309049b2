"""What can still change a hit that has been applied."""

from davegui.rules.character import figures
from davegui.rules.play import combat, trackers
from davegui.rules.play.combat import Hit
from davegui.rules.play.incoming_hit import IncomingHit, amendments, outcome
from tests.builders import armor, edge, quality, shield, star


def typed(damage):
    return IncomingHit(Hit(damage), kind_is_assumed=True)


def offered(character, incoming):
    return {each.label: each for each in amendments(character, incoming)}


def test_any_number_of_wounds_can_be_negated_and_the_choice_taken_back():
    hero = trackers.set_energy(star(), 0)
    choices = offered(hero, typed(15))
    assert list(choices) == ["Negate one Wound for 1 Spark", "Negate two Wounds for 2 Spark"]
    once = choices["Negate one Wound for 1 Spark"].incoming
    after = outcome(hero, once).after
    assert (after.play.wounds, figures.spark(after)) == (1, 4)
    taken = offered(hero, once)["Negate one Wound for 1 Spark"]
    after = outcome(hero, taken.incoming).after
    assert (taken.is_taken, after.play.wounds, figures.spark(after)) == (True, 2, 5)


def test_a_typed_hit_offers_the_defences_against_other_kinds_of_damage():
    hero = star(xp=60, presence=3, gear=(armor(quality("Reflect"), quality("Absorb", "Heat"), quality("Bulwark")),))
    choices = offered(hero, typed(12))
    assert len(choices) == 3
    spark = {label: figures.spark(outcome(hero, each.incoming).after) for label, each in choices.items()}
    assert sorted(spark.values()) == [4, 4, 5]
    assert "It was energy: Reflect for 1 Spark" in choices
    assert all(outcome(hero, each.incoming).dealt == 0 for each in choices.values())
    assert list(offered(hero, IncomingHit(Hit(12)))) == ["Bulwark for 1 Spark"]


def test_guard_asks_for_the_damage_code_when_only_the_damage_was_typed():
    hero = combat.guard(star(edges=(edge("Combat Training"),), gear=(shield(),)), True)
    assert outcome(hero, typed(14)).dealt == 14
    assert outcome(hero, offered(hero, typed(14))["Code Orange"].incoming).dealt == 7
