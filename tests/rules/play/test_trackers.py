import pytest

from davegui.rules.basics.entries import Gear, Secret
from davegui.rules.basics.values import Refused
from davegui.rules.character import figures
from davegui.rules.play import trackers
from davegui.rules.play.trackers import with_play
from tests.builders import boon, edge, star


def action(c, name):
    return next(each for each in trackers.actions(c) if each.name == name)


def test_only_stars_have_energy_and_spark():
    pools = [(figures.energy(c), figures.spark(c)) for c in (star(rank=rank) for rank in ("star", "co-star", "extra"))]
    assert pools == [(60, 5), (0, 0), (0, 0)]


def test_trackers_stay_in_range():
    assert [figures.energy(trackers.set_energy(star(), n)) for n in (-1, 61)] == [0, 60]
    assert [figures.spark(trackers.set_spark(star(), n)) for n in (-1, 6)] == [0, 5]
    assert [trackers.set_wounds(star(), n).play.wounds for n in (-1, 4)] == [0, 3]


def test_a_second_action_takes_the_whole_pool():
    second = action(star(), "Second Action")
    assert figures.spark(trackers.use(star(), second)) == 0
    with pytest.raises(Refused, match="Needs 5 Spark; you have 4"):
        trackers.use(trackers.set_spark(star(), 4), second)
    assert trackers.actions(star(rank="co-star")) == []


def test_a_breather_restores_energy_but_no_wound():
    after = trackers.breather(with_play(star(), energy_lost=60, wounds=2))
    assert (figures.energy(after), after.play.wounds, trackers.mend(after).play.wounds) == (60, 2, 1)


@pytest.mark.parametrize("healer", ["Doctor", "Hearth Healer", "Tonic"])
def test_the_exhausted_recover_only_by_healing(healer):
    c = star(boons=(boon("Doctor"), boon("Hearth Healer")), gear=(Gear("Tonic", use="healing", restores=9),))
    c = with_play(c, energy_lost=60, exhaustion=1)
    with pytest.raises(Refused, match="Exhausted"):
        trackers.breather(c)
    healing = action(c, healer)
    after = trackers.use(c, healing)
    assert figures.energy(after) == healing.ability.restores > 0
    assert after.gear[0].quantity == (healer != "Tonic")
    assert figures.energy(trackers.use(c, healing, on_self=False)) == 0


def test_secrets_cost_or_invest_energy():
    c = star(edges=(edge("Mysterious Blood"),), secrets=(Secret("Bolt", cost=30), Secret("Ward", invests=10)))
    c = trackers.use(c, action(c, "Bolt"))
    assert (figures.energy_max(c), figures.energy(c)) == (50, 20)
    with pytest.raises(Refused, match="Needs 30 Energy; you have 20"):
        trackers.use(c, action(c, "Bolt"))
