from collections import Counter
from fractions import Fraction
from itertools import product

from hypothesis import given
from hypothesis import strategies as st

from davegui.rules.basics.luck import standing

PLAIN = (0, 0, 0, 0, 1, 2)
kinds = st.tuples(*[st.just(0)] * 3, *[st.integers(0, 5)] * 3)


@given(st.lists(kinds, min_size=1, max_size=4), st.data())
def test_it_matches_every_way_that_the_dice_can_fall(dice, data):
    totals = [sum(faces) for faces in product(*dice)]
    total = data.draw(st.sampled_from(sorted(set(totals))))
    less = Fraction(sum(each < total for each in totals), len(totals))
    more = Fraction(sum(each > total for each in totals), len(totals))
    assert standing(Counter(dice), total) == (less, more)


def test_no_success_on_three_dice_is_the_books_figure():
    assert standing({PLAIN: 3}, 0) == (0, Fraction(19, 27))


def test_a_long_evening_is_exact_at_both_ends():
    assert standing({PLAIN: 900}, 1800) == (1 - Fraction(1, 6**900), 0)
    assert standing({PLAIN: 900}, 1)[0] == Fraction(2, 3) ** 900
