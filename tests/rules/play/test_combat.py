import pytest

from davegui.rules.basics.values import Refused
from davegui.rules.character import condition, figures
from davegui.rules.play import combat, pools, trackers
from davegui.rules.play.combat import Hit, resolve
from tests.builders import RULES, armor, boon, edge, quality, rules, shield, star, throw

TRAINED = (edge("Combat Training"),)
EVERYTHING = frozenset(("guard", "absorb", "bulwark", "reflect", "negate"))


def offered(c, hit):
    return [option.defence for option in resolve(c, hit).options]


def test_the_outcome_is_told_before_it_lands():
    c = trackers.set_energy(star(gear=(armor(rating=2),)), 7)
    assert resolve(c, Hit(12)).text == "12 damage, armor 2: Energy 7 to 0, one Wound"


@pytest.mark.parametrize(
    ("energy", "damage", "left", "wounds"), [(7, 6, 1, 0), (7, 7, 0, 0), (7, 8, 0, 1), (7, 99, 0, 1), (0, 0, 0, 0)]
)
def test_only_damage_past_energy_wounds(energy, damage, left, wounds):
    after = resolve(trackers.set_energy(star(), energy), Hit(damage)).after
    assert (figures.energy(after), after.play.wounds) == (left, wounds)


@pytest.mark.parametrize(("rank", "hits"), [("star", 3), ("co-star", 3), ("extra", 1)])
def test_hits_to_be_knocked_out(rank, hits):
    c = trackers.set_energy(star(rank=rank), 0)
    for _ in range(hits):
        assert condition.status(c) == ""
        c = resolve(c, Hit(1)).after
    assert condition.status(c) == "Knocked Out"
    assert not condition.is_dead(c)


@pytest.mark.parametrize(
    ("gear", "rating"),
    [
        ((), 2),
        ((armor(rating=1),), 2),
        ((armor(rating=4), armor(rating=3)), 4),
        ((armor(rating=4, equipped=False),), 2),
    ],
)
def test_the_best_armor_counts_and_none_adds(gear, rating):
    c = star(gear=gear, boons=(boon("Tough as Nails"),))
    assert [resolve(c, Hit(damage, successes=2)).dealt for damage in (10, 1)] == [10 - rating, 0]


def test_a_shield_needs_combat_training():
    assert [figures.armor_rating(star(gear=(shield(armor=3),), edges=edges))[0] for edges in ((), TRAINED)] == [0, 3]
    for c in (star(gear=(shield(),)), star(edges=TRAINED), star(edges=TRAINED, gear=(shield(equipped=False),))):
        assert offered(c, Hit(5)) == []
        with pytest.raises(Refused, match="Guard needs"):
            combat.guard(c, True)


@pytest.mark.parametrize(
    ("hit", "dealt"),
    [(Hit(15, successes=3, per_success=5), 10), (Hit(7, per_success=5), 0), (Hit(15, successes=3), 10)],
)
def test_guard_takes_off_one_success(hit, dealt):
    c = star(edges=TRAINED, gear=(shield(),))
    assert resolve(c, hit, combat.usual_defences(c)).dealt == hit.damage
    assert resolve(c, hit, combat.usual_defences(combat.guard(c, True))).dealt == dealt


@pytest.mark.parametrize(
    ("name", "choice", "kinds", "spark"),
    [
        ("Bulwark", "", {"physical"}, 1),
        ("Reflect", "", {"energy", "heat", "cold"}, 1),
        ("Absorb", "Heat", {"heat"}, 0),
        ("Absorb", "Cold", {"cold"}, 0),
        ("Absorb", "", set(), 0),
    ],
)
@pytest.mark.parametrize("kind", ["physical", "energy", "heat", "cold", "magic"])
def test_each_quality_stops_just_its_kinds(name, choice, kinds, spark, kind):
    outcome = resolve(star(xp=20, gear=(armor(quality(name, choice)),)), Hit(9, kind), EVERYTHING)
    assert (outcome.dealt, figures.spark(outcome.after)) == ((0, 5 - spark) if kind in kinds else (9, 5))


def test_a_quality_is_offered_only_while_it_works_and_can_be_paid_for():
    gear = (armor(quality("Bulwark")),)
    assert offered(star(xp=20, gear=gear), Hit(9)) == ["bulwark"]
    assert offered(star(xp=19, gear=gear), Hit(9)) == []
    assert offered(star(xp=20, gear=gear, rules=rules(trademark_items=False)), Hit(9)) == []
    assert offered(star(xp=20, gear=(armor(quality("Bulwark"), equipped=False),)), Hit(9)) == []
    assert offered(trackers.set_spark(star(xp=20, gear=gear), 0), Hit(9)) == []


def test_no_spark_is_spent_on_a_hit_that_is_already_stopped():
    c = star(xp=40, gear=(armor(quality("Absorb", "Heat"), quality("Reflect")),))
    assert resolve(c, Hit(99, "heat"), EVERYTHING).after == c


def test_a_wound_is_negated_before_anyone_is_knocked_out():
    c = trackers.set_wounds(star(), 2)
    assert (offered(c, Hit(60)), offered(c, Hit(61))) == ([], ["negate"])
    after = resolve(c, Hit(61), EVERYTHING).after
    assert (after.play.wounds, figures.spark(after), figures.energy(after)) == (2, 4, 0)
    assert offered(trackers.set_spark(c, 0), Hit(61)) == offered(star(rank="co-star"), Hit(61)) == []


@pytest.mark.parametrize(("faces", "points"), [((6, 1, 1), 0), ((6, 5, 1), 1)])
def test_a_terminal_hit_of_three_successes_contaminates(faces, points):
    hit = combat.hit_of(throw(pools.attack_pool(trackers.with_play(star(), contamination=20), None), *faces))
    assert resolve(star(), hit).after.play.contamination == points
    assert resolve(star(rules=RULES), hit).after.play.contamination == 0


def test_guard_and_reflect_keep_contamination_off():
    c = star(xp=20, edges=TRAINED, gear=(shield(quality("Reflect")),))
    hit = Hit(9, "energy", 3, 3, contaminates=True)
    points = [resolve(c, hit, frozenset(wanted)).after.play.contamination for wanted in ([], ["guard"], ["reflect"])]
    assert points == [1, 0, 0]
