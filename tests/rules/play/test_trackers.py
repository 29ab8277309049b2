import pytest

from davegui.rules.basics.values import Refused
from davegui.rules.character import figures
from davegui.rules.play import conditions, outcomes, reward_rolls, trackers
from davegui.rules.play.trackers import with_play
from tests.builders import passed, rules, star


def test_only_stars_have_energy_and_spark():
    pools = [
        (figures.energy(character), figures.spark(character))
        for character in (star(rank=rank) for rank in ("star", "co-star", "extra"))
    ]
    assert pools == [(60, 5), (0, 0), (0, 0)]


def test_trackers_stay_in_range():
    assert [figures.energy(trackers.set_energy(star(), n)) for n in (-1, 61)] == [0, 60]
    assert [figures.spark(trackers.set_spark(star(), n)) for n in (-1, 6)] == [0, 5]
    assert [trackers.set_wounds(star(), n).play.wounds for n in (-1, 4)] == [0, 3]


def test_a_breather_restores_energy_but_no_wound_and_nothing_to_the_exhausted():
    hurt = with_play(star(), energy_lost=60, wounds=2)
    after = conditions.take_breather(hurt)
    assert (figures.energy(after), after.play.wounds, trackers.heal_wounds(after).play.wounds) == (60, 2, 1)
    tired = with_play(hurt, exhaustion=1)
    assert "the Exhausted get no Energy" in outcomes.after_breather(tired, conditions.take_breather(tired))


def test_terminal_is_for_good_but_the_director_can_correct_the_number():
    character = trackers.contaminate(star(rules=rules(safe_zone_resets_points=True)), 20)
    assert trackers.contaminate(character, -6) == character
    assert passed(character, 9, "settlement").play.contamination == 20
    with pytest.raises(Refused, match="nothing brings them back"):
        reward_rolls.restorative(character)
    assert with_play(character, contamination=19).is_player
