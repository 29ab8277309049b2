import pytest
from msgspec.structs import replace

from davegui.rules.basics.values import Refused
from davegui.rules.character import figures, health
from davegui.rules.play import combat, conditions, dice_pools, incoming_hit, trackers
from davegui.rules.play.combat import Hit, resolve_hit
from davegui.rules.play.incoming_hit import IncomingHit
from tests.builders import (
    RULES,
    armor,
    attack,
    boon,
    condition_of,
    edge,
    entry,
    hit_by,
    quality,
    rules,
    shield,
    star,
)

TRAINED = (edge("Combat Training"),)
EVERYTHING = frozenset(("guard", "absorb", "bulwark", "reflect", "cover", "evade", "negate"))


def offered(character, hit):
    return [option.defence for option in resolve_hit(character, hit).options]


def test_the_outcome_names_each_step_and_each_result():
    character = trackers.set_energy(star(gear=(armor(rating=2),)), 7)
    assert resolve_hit(character, Hit(12)).text == "12 damage, less armor 2: Energy 7 to 0, one Wound"


@pytest.mark.parametrize(
    ("energy", "damage", "left", "wounds"),
    [
        (7, 6, 1, 0),
        (7, 7, 0, 0),
        (7, 8, 0, 1),
        (7, 17, 0, 1),
        (7, 18, 0, 2),
        (7, 27, 0, 2),
        (7, 28, 0, 3),
        (0, 0, 0, 0),
    ],
)
def test_a_wound_for_each_ten_damage_past_energy_or_part_of_ten(energy, damage, left, wounds):
    after = resolve_hit(trackers.set_energy(star(), energy), Hit(damage)).after
    assert (figures.energy(after), after.play.wounds) == (left, wounds)


@pytest.mark.parametrize(("rank", "hits"), [("star", 3), ("co-star", 3), ("extra", 1)])
def test_hits_to_be_knocked_out(rank, hits):
    character = trackers.set_energy(star(rank=rank), 0)
    for _ in range(hits):
        assert health.status_text(character) == ""
        character = resolve_hit(character, Hit(1)).after
    assert health.status_text(character) == "Knocked Out"
    assert not health.is_dead(character)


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
    character = star(gear=gear, boons=(boon("Tough as Nails"),))
    assert [resolve_hit(character, Hit(damage, successes=2)).dealt for damage in (10, 1)] == [10 - rating, 0]


def test_a_shield_needs_combat_training():
    assert [figures.armor_rating(star(gear=(shield(armor=3),), edges=edges))[0] for edges in ((), TRAINED)] == [0, 3]
    for character in (star(gear=(shield(),)), star(edges=TRAINED), star(edges=TRAINED, gear=(shield(equipped=False),))):
        assert offered(character, Hit(5)) == []
        with pytest.raises(Refused, match="Guard needs"):
            combat.guard(character, True)


@pytest.mark.parametrize(
    ("hit", "dealt"),
    [(Hit(15, successes=3, per_success=5), 10), (Hit(7, successes=1, per_success=5), 0), (Hit(15, successes=3), 10)],
)
def test_guard_takes_off_one_success(hit, dealt):
    character = star(edges=TRAINED, gear=(shield(),))
    assert resolve_hit(character, hit, combat.automatic_defences(character)).dealt == hit.damage
    assert resolve_hit(character, hit, combat.automatic_defences(combat.guard(character, True))).dealt == dealt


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
    outcome = resolve_hit(star(xp=20, gear=(armor(quality(name, choice)),)), Hit(9, kind), EVERYTHING)
    assert (outcome.dealt, figures.spark(outcome.after)) == ((0, 5 - spark) if kind in kinds else (9, 5))


def test_a_quality_is_offered_only_while_it_works_and_can_be_paid_for():
    gear = (armor(quality("Bulwark")),)
    assert offered(star(xp=20, gear=gear), Hit(9)) == ["bulwark"]
    assert offered(star(xp=19, gear=gear), Hit(9)) == []
    assert offered(star(xp=20, gear=gear, rules=rules(trademark_items=False)), Hit(9)) == []
    assert offered(star(xp=20, gear=(armor(quality("Bulwark"), equipped=False),)), Hit(9)) == []
    assert offered(trackers.set_spark(star(xp=20, gear=gear), 0), Hit(9)) == []


def test_no_spark_is_spent_on_a_hit_that_is_already_stopped():
    character = star(xp=40, gear=(armor(quality("Absorb", "Heat"), quality("Reflect")),))
    assert resolve_hit(character, Hit(99, "heat"), EVERYTHING).after == character


def test_a_wound_is_negated_before_anyone_is_knocked_out():
    character = trackers.set_wounds(star(), 2)
    assert (offered(character, Hit(60)), offered(character, Hit(61))) == ([], ["negate"])
    after = resolve_hit(character, Hit(61), EVERYTHING).after
    assert (after.play.wounds, figures.spark(after), figures.energy(after)) == (2, 4, 0)
    assert offered(trackers.set_spark(character, 0), Hit(61)) == offered(star(rank="co-star"), Hit(61)) == []


@pytest.mark.parametrize(("faces", "points"), [((6, 1, 1), 0), ((6, 5, 1), 1)])
def test_a_terminal_hit_of_three_successes_contaminates(faces, points):
    hit = hit_by(dice_pools.attack_pool(trackers.with_play(star(), contamination=20), None), *faces)
    assert resolve_hit(star(), hit).after.play.contamination == points
    assert resolve_hit(star(rules=RULES), hit).after.play.contamination == 0


def test_guard_and_reflect_keep_contamination_off():
    character = star(xp=20, edges=TRAINED, gear=(shield(quality("Reflect")),))
    hit = Hit(9, "energy", 3, 3, contaminates=True)
    points = [
        resolve_hit(character, hit, frozenset(wanted)).after.play.contamination
        for wanted in ([], ["guard"], ["reflect"])
    ]
    assert points == [1, 0, 0]


def test_a_great_blade_fells_a_co_star_sooner_than_fists_unless_the_setting_is_flat():
    character = star(4, gear=(entry("Great blade"),))
    hits = [hit_by(attack(character, label), 6, 5, 1, 1) for label in ("Unarmed", "Great blade")]
    assert [resolve_hit(star(rank="co-star"), hit).after.play.wounds for hit in hits] == [1, 3]
    flat = star(rank="co-star", rules=rules(damage_per_wound=0, wounds_per_hit=2))
    assert [resolve_hit(flat, hit).after.play.wounds for hit in hits] == [2, 2]


@pytest.mark.parametrize(("spark", "most", "wounds", "left"), [(5, 9, 0, 2), (2, 9, 1, 0), (5, 1, 2, 4)])
def test_spark_negates_as_many_of_several_wounds_as_are_wanted_and_paid_for(spark, most, wounds, left):
    after = resolve_hit(trackers.set_spark(star(), spark), Hit(90), EVERYTHING, most).after
    assert (after.play.wounds, figures.spark(after)) == (wounds, left)


def test_a_laser_is_reflected_and_not_stopped_by_bulwark():
    shot = hit_by(attack(star(gear=(entry("Laser carbine"),)), "Laser carbine"), 6, 1, 1)
    character = star(xp=40, gear=(armor(quality("Bulwark"), quality("Reflect")),))
    assert (shot.kind, offered(character, shot)) == ("energy", ["reflect"])


def test_a_reflected_hit_reaches_the_opponent_whole_and_with_nothing_decided():
    character = combat.guard(star(xp=20, edges=TRAINED, gear=(shield(quality("Reflect")),)), True)
    coming = incoming_hit.decide(IncomingHit(Hit(14, "energy", 2, 7)), "reflect", True)
    reflected = incoming_hit.outcome(character, coming)
    assert (reflected.dealt, reflected.taken) == (0, {"guard", "reflect"})
    assert incoming_hit.outcome(replace(character, play=star().play), incoming_hit.undecided(coming)).dealt == 14


@pytest.mark.parametrize(("reach", "dealt", "spark"), [("close", 5, 4), ("ranged", 15, 5)])
def test_hard_to_pin_takes_two_successes_off_a_close_attack(reach, dealt, spark):
    outcome = resolve_hit(star(boons=(boon("Hard to Pin"),)), Hit(15, "physical", 3, 5, range=reach), EVERYTHING)
    assert (outcome.dealt, figures.spark(outcome.after)) == (dealt, spark)


def test_free_defences_add_up_and_come_before_those_that_cost_spark():
    character = conditions.add_condition(
        star(edges=TRAINED, gear=(shield(),), boons=(boon("Saw It Coming"),)), condition_of("In Cover")
    )
    character = combat.guard(character, True)
    assert (
        resolve_hit(character, Hit(16, "physical", 3, 5, range="ranged"), combat.automatic_defences(character)).dealt
        == 6
    )
    assert resolve_hit(character, Hit(11, "physical", 2, 5, range="ranged"), EVERYTHING).after == character


@pytest.mark.parametrize(("rating", "dealt"), [(2, 9), (3, 6)])
def test_armor_is_ignored_only_up_to_the_rating_given(rating, dealt):
    character = star(gear=(armor(rating=rating),))
    assert resolve_hit(character, Hit(9, pierce=2)).dealt == dealt
    assert incoming_hit.outcome(character, incoming_hit.ignoring_armor(IncomingHit(Hit(9)), True)).dealt == 9


@pytest.mark.parametrize(
    "fell",
    [
        lambda character: trackers.set_wounds(character, 3),
        lambda character: conditions.add_condition(character, condition_of("Stunned")),
    ],
)
def test_whoever_cannot_act_has_only_the_defences_that_need_no_act(fell):
    gear = (shield(quality("Bulwark")), armor(quality("Absorb", "Heat")))
    character = fell(combat.guard(star(xp=40, edges=TRAINED, gear=gear, boons=(boon("Hard to Pin"),)), True))
    assert (offered(character, Hit(9, successes=3)), offered(character, Hit(9, "heat", 3))) == ([], ["absorb"])
    with pytest.raises(Refused, match="cannot act"):
        combat.guard(character, True)


def test_a_damage_code_is_never_guessed_from_typed_damage():
    character = combat.guard(star(edges=TRAINED, gear=(shield(),)), True)
    typed = incoming_hit.with_damage(IncomingHit(), 20)
    assert (typed.code, typed.hit.successes) == (None, 0)
    assert incoming_hit.outcome(character, typed).unknown == "Guard needs the attack's Successes or its Damage Code"
    assert (
        incoming_hit.outcome(star(), typed).unknown
        == incoming_hit.outcome(character, incoming_hit.decide(typed, "guard", False)).unknown
        == ""
    )
    told = [incoming_hit.with_attack(typed, RULES, *each) for each in ((4, None), (0, "red"), (3, "orange"))]
    assert [(each.hit.damage, incoming_hit.outcome(character, each).dealt) for each in told] == [
        (20, 15),
        (20, 10),
        (21, 14),
    ]
    assert incoming_hit.with_damage(told[2], 9).code is None
    assert incoming_hit.outcome(character, incoming_hit.with_damage(told[1], 30)).dealt == 20  # Red still counts


@pytest.mark.parametrize(
    ("character", "hit"),
    [(star(), Hit(9, contaminates=True)), (star(gear=(armor(rating=1),), rules=rules(armor_once=False)), Hit(9))],
)
def test_successes_are_never_guessed_from_typed_damage(character, hit):
    assert "needs the attack's Successes" in resolve_hit(character, hit).unknown
    assert resolve_hit(character, replace(hit, successes=1)).unknown == ""
