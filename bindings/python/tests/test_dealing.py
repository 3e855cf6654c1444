"""Deals are even, have no repeats, and keep sets apart."""

from collections import Counter
from fractions import Fraction
from itertools import combinations_with_replacement

import numpy as np
import pytest

import make24


def puzzles(rows):
    return [(tuple(row["hand"]), row["target"]) for row in rows]


def test_draws_are_even_on_a_space_small_enough_to_count():
    space = {
        ((a, b), target)
        for a, b in combinations_with_replacement(range(1, 7), 2)
        for target in range(1, 11)
        if target in (a + b, b - a, a * b, Fraction(b, a))
    }
    small = dict(cards=2, deck="1..6", targets=(1, 10), threads=1)
    assert sorted(puzzles(make24.deal(len(space), **small))) == sorted(space)
    with pytest.raises(ValueError, match="ask for fewer"):
        make24.deal(len(space) + 1, **small)

    seen = Counter(puzzle for seed in range(3000) for puzzle in puzzles(make24.deal(1, seed, **small)))
    expected, freedom = 3000 / len(space), len(space) - 1
    chi_squared = sum((seen[puzzle] - expected) ** 2 / expected for puzzle in space)
    assert set(seen) == space
    assert chi_squared < freedom + 4 * (2 * freedom) ** 0.5


def test_a_deal_of_many_batches_is_whole_and_right():
    rows = make24.deal(10_000, seed=1, targets=(1, 100), deck="1..99", unsolvable_share=0.1)
    assert len(set(puzzles(rows))) == 10_000
    assert sum(not row["solvable"] for row in rows) == 1000
    for row in rows[::10]:
        answer = row["solutions"][0] if row["solvable"] else "no solution"
        assert make24.check(row["hand"], answer, target=row["target"])["correct"]


@pytest.mark.parametrize(
    "shape",
    [
        list,
        iter,
        lambda rows: np.array([row["hand"] for row in rows]),
        lambda rows: {tuple(reversed(row["hand"])) for row in rows},
        lambda rows: [" ".join(map(str, row["hand"])) for row in rows],
    ],
)
def test_exclude_leaves_just_the_other_hands(shape):
    train = make24.deal(1000, seed=1)
    test = make24.deal(362, seed=2, exclude=shape(train))
    assert sorted(puzzles(train + test)) == puzzles(make24.list_hands(solvable=True))
