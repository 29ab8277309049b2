"""No Stat is the only one worth fighting with."""

import pytest

from davegui.storage.installed_settings import SHIPPED_SETTINGS
from tests import balance
from tests.builders import shipped


@pytest.mark.parametrize("name", SHIPPED_SETTINGS)
def test_the_best_vigor_and_agility_builds_are_within_70_to_30(name):
    sides = [balance.best_builds(shipped(name), lead, balance.SPREADS[:1], kinds=1) for lead in ("vigor", "agility")]
    for spends in (("negate",), ("negate", "evade")):
        share, rounds = balance.contest(*sides, 300, spends)
        assert 0.3 <= share <= 0.7
        assert rounds < 10
