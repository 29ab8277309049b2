import pytest

from davegui.rules.basics.values import moved


@pytest.mark.parametrize(
    ("index", "step", "order"),
    [(1, -1, "bacd"), (1, 1, "acbd"), (0, 2, "bcad"), (2, 0, "abcd"), (0, -1, "abcd"), (3, 1, "abcd"), (2, -9, "cabd")],
)
def test_an_item_moves_and_stops_at_either_end(index, step, order):
    assert moved(tuple("abcd"), index, step) == tuple(order)
