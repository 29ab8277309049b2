"""Hits that apply at once in a fight, and are amended or taken back until the next turn."""

from random import Random

import pytest
from hypothesis import given
from msgspec.structs import replace

from davegui.models.documents.journal_writer import with_events
from davegui.rules.basics.values import Refused
from davegui.rules.character import figures, owned_gear
from davegui.rules.character.build import with_build
from davegui.rules.character.character import PlayState
from davegui.rules.directing import automatic_attacks, fight, fight_hits, roster
from davegui.rules.directing.table import add_members, edit_members, set_rules
from davegui.rules.play import conditions, incoming_hit, recap, roll_results, trackers
from davegui.rules.play.roll_setup import PoolAdjustments
from davegui.storage.formats import decode, encode, load
from tests.builders import armor, condition_of, passed, quality, rules, seeds, star, sword, table_of
from tests.rules.directing.test_fight import extras, melee, struck


def in_order(*cast):
    table = table_of(*cast)
    return fight.set_initiative(table, {each.seat: 99 - each.seat for each in table.cast})


def announced(table, attacker, targets, successes):
    """Make an attack whose Successes are announced, with no dice."""
    made = automatic_attacks.plan_attack(table, table.seated[attacker], PoolAdjustments(), targets)
    return fight_hits.make_attacks(table, [(made, made.pool.announce(successes))])


def amended(table, index, start):
    """Choose the amendment of the open hit at `index` whose label begins with `start`."""
    hit = fight_hits.open_hits(table)[index]
    choices = incoming_hit.amendments(fight_hits.target_before(table, hit), fight_hits.as_incoming(hit))
    chosen = next(each for each in choices if each.label.startswith(start))
    return fight_hits.amend(table, fight_hits.with_incoming(hit, chosen.incoming))


def state(table, seat):
    character = table.seated[seat]
    return figures.energy(character), character.play.wounds, figures.spark(character)


def test_a_hit_applies_at_once_and_is_open_until_the_next_turn_even_across_a_save():
    table = decode(encode(announced(melee(), 3, [2], 3)))
    [hit] = fight_hits.open_hits(table)
    assert state(table, 2) == (51, 0, 5)
    assert state(fight_hits.with_successes(table, hit, 1), 2) == (57, 0, 5)
    assert state(fight_hits.take_back(table, hit.attack), 2) == (60, 0, 5)
    with pytest.raises(Refused, match="its turn is over"):
        fight_hits.with_successes(fight.next_turn(table), hit, 1)


def test_a_hit_is_final_once_game_time_has_passed():
    table = fight_hits.deal_damage(table_of(star()), 1, 9)
    assert fight_hits.open_hits(table)
    assert not fight_hits.open_hits(edit_members(table, [1], lambda character: passed(character, 1)))


def test_what_happened_after_a_hit_still_stands_when_it_is_amended():
    table = announced(in_order(star(name="Thug", rank="extra"), star(play=PlayState(energy_lost=55))), 1, [2], 6)
    table = edit_members(table, [2], lambda mara: trackers.gain_energy(trackers.pay(mara, 4), 15))
    table = edit_members(table, [2], lambda mara: conditions.add_condition(mara, condition_of("Prone")))
    assert state(table, 2) == (15, 2, 1)
    table = amended(table, 0, "Negate")
    assert (state(table, 2), len(table.cast[1].play.conditions)) == ((15, 1, 0), 1)


def test_amending_one_hit_changes_the_later_hits_and_spark_lasts_as_far_as_it_does():
    table = edit_members(melee(), [1], lambda mara: replace(mara, play=PlayState(energy_lost=55, spark_spent=4)))
    for seat in (3, 4, 5):
        table = announced(table, seat, [1], 1)
    assert (state(table, 1), state(fight_hits.negate_all(table), 1)) == ((0, 2, 1), (0, 1, 0))
    assert state(fight_hits.with_successes(table, table.fight.blows[0], 0), 1) == (0, 1, 1)


def test_an_area_attack_is_paid_for_once_and_leeches_once_and_all_of_it_is_taken_back():
    mara = star(xp=20, gear=(sword(quality("Leech"), use="attack", quantity=2),), play=PlayState(energy_lost=5))
    before = table_of(mara, *extras("Rat", 3))
    table = announced(before, 1, [2, 3], 1)
    assert [character.play.wounds for character in table.cast] == [0, 1, 1, 0]
    assert (table.cast[0].build.gear[0].quantity, table.cast[0].play.energy_lost) == (1, 4)
    missed = fight_hits.with_successes(table, table.fight.blows[0], 0)
    assert ([each.play for each in missed.cast], len(missed.fight.blows)) == ([each.play for each in before.cast], 2)
    assert fight_hits.take_back(table, 1) == before


def test_taking_back_one_of_two_attacks_gives_back_only_its_own_shot():
    gun = sword(range="ranged", shots=6)
    table = set_rules(in_order(star(gear=(gun,)), star(name="Bo")), rules(ammunition=True))
    table = announced(announced(table, 1, [2], 1), 1, [2], 1)
    table = edit_members(table, [1], lambda mara: owned_gear.change(mara, "0", name="Old Faithful"))
    for attack, shots_used in ((1, 1), (2, 0)):
        table = fight_hits.take_back(decode(encode(table)), attack)
        assert [(item.name, item.shots_used) for item in table.cast[0].build.gear] == [("Old Faithful", shots_used)]


def test_taking_back_an_attack_does_not_bring_back_an_item_that_was_removed_since():
    table = announced(in_order(star(gear=(sword(use="attack", charges=2),)), star(name="Bo")), 1, [2], 1)
    assert fight_hits.take_back(table, 1).cast[0].build.gear[0].charges_used == 0
    table = edit_members(table, [1], lambda mara: owned_gear.remove(mara, "0"))
    assert fight_hits.take_back(table, 1).cast[0].build.gear == ()


def test_reflect_sends_a_hit_on_to_an_opponent_who_can_negate_it_in_turn():
    mara = star(gear=(sword(damage="energy"),), play=PlayState(energy_lost=55))
    table = announced(
        in_order(mara, star(name="Bo", xp=20, gear=(armor(quality("Reflect")),)), *extras("Rat", 1)), 1, [2], 2
    )
    reflected = amended(table, 0, "Reflect")
    assert (state(reflected, 1), state(reflected, 2)) == ((0, 1, 5), (60, 0, 4))
    negated = amended(reflected, 1, "Negate")
    assert state(negated, 1) == (0, 0, 4)
    aimed = fight_hits.amend(negated, replace(negated.fight.blows[0], reflect_on=3))
    assert (state(aimed, 1), aimed.cast[2].play.wounds) == ((5, 0, 5), 1)
    assert amended(aimed, 0, "Reflect").cast == table.cast


def test_a_hit_never_moves_to_whoever_takes_its_targets_seat():
    table = struck(struck(melee(), 5, [1], 6, 1, 1), 1, [5], 6, 6, 6)
    table = add_members(roster.remove(table, [5]), [star(name="Cy")])
    table = fight_hits.amend(table, fight_hits.with_damage(table.fight.blows[0], 10))
    assert (state(table, 1), state(table, 5)) == ((50, 0, 5), (60, 0, 5))


def test_bane_switches_itself_on_against_its_type_and_can_be_overridden():
    mara = star(xp=20, gear=(sword(quality("Bane", "Trolls")),))
    troll = with_build(star(name="Grum", rank="co-star"), types=("Troll",))

    def six(targets, bane=None):
        return automatic_attacks.attack_pool(mara, PoolAdjustments(bane=bane), targets).scores[-1]

    assert six([troll]) == six([star()], bane=True) == 3
    assert six([star()]) == six([troll, star()]) == six([troll], bane=False) == 2


def test_both_sides_are_offered_spark_on_a_roll_that_was_only_announced():
    table = in_order(star(), star(name="Thug", rank="extra"))
    for attacker, target, use in ((1, 2, "reroll"), (2, 1, "force")):
        after = announced(table, attacker, [target], 0)
        result = fight_hits.result_of(after, after.fight.blows[0])
        [offer] = roll_results.offers(result, (after.seated[attacker], after.seated[target]))
        taken = roll_results.take_offer(result, offer)
        assert (offer.use, offer.dice, taken.dice.choosing) == (use, 0, False)
        assert not roll_results.offers(taken, (after.seated[attacker], after.seated[target]))


def test_only_a_star_is_healed_and_healing_follows_an_amended_hit():
    table = fight_hits.heal(fight_hits.deal_damage(melee(), 1, 10), 1, 15)
    assert state(table, 1)[0] == 60
    assert state(fight_hits.amend(table, fight_hits.with_damage(table.fight.blows[0], 20)), 1)[0] == 55
    with pytest.raises(Refused, match="Rat 1 has no Energy"):
        fight_hits.heal(table, 3, 5)


def test_the_recap_counts_a_hit_as_it_finally_stood():
    table = in_order(star(name="Thug", rank="extra"), star(play=PlayState(energy_lost=55)))
    for edit in (
        lambda table: announced(table, 1, [2], 6),
        lambda table: amended(table, 0, "Negate one"),
        lambda table: fight_hits.heal(table, 2, 30),
    ):
        table = with_events("Edit", table, edit(table))
    [chapter] = table.journal.chapters
    facts = recap.recap_facts(chapter, "")
    assert (chapter.lines[0].title, facts["Wounds"], facts["Spark spent"]) == ("Hit by Thug", "Mara took 1", "1")


def test_a_hit_that_waited_in_an_old_file_is_applied_with_its_offers_open(cases):
    table = load(cases / "v2-mid-fight.json")
    [hit] = fight_hits.open_hits(table)
    target, attacker = table.seated[hit.target], table.seated[hit.attacker]
    assert (hit.dealt, figures.energy(fight_hits.target_before(table, hit)), state(table, 1)[:2]) == (9, 2, (0, 1))
    assert amended(table, 0, "Negate").cast[0].play.wounds == 0
    assert [each.use for each in roll_results.offers(fight_hits.result_of(table, hit), (attacker, target))] == ["force"]


@given(seeds)
def test_amended_hits_come_to_the_same_as_if_they_had_been_entered_rightly(seed):
    rng = Random(seed)
    leech = sword(quality("Leech"), damage="energy")
    cast = [star(name=name, xp=20, gear=(leech,), play=PlayState(energy_lost=rng.randint(30, 60))) for name in "AB"]
    start = in_order(*cast, star(name="C", rank="co-star", gear=(armor(rating=2),)), star(name="D"))
    attacks = [(4, rng.sample((1, 2, 3), rng.randint(1, 2))) for _ in range(rng.randint(0, 4))]
    attacks.insert(0, (1, [rng.choice((2, 3))]))
    wrong = right = start
    final = [rng.randint(0, 5) for _ in attacks]
    for (attacker, targets), successes in zip(attacks, final, strict=True):
        right = announced(right, attacker, targets, successes)
        wrong = announced(wrong, attacker, targets, rng.randint(0, 5))
    for index in rng.sample(range(len(attacks)), len(attacks)):
        hit = next(each for each in wrong.fight.blows if each.attack == index + 1)
        wrong = fight_hits.with_successes(wrong, hit, final[index])
    assert wrong.cast == right.cast
    for index in rng.sample(range(len(attacks)), len(attacks)):
        wrong = fight_hits.take_back(fight_hits.negate_all(wrong), index + 1)
    assert (wrong.cast, wrong.fight.blows) == (start.cast, ())
