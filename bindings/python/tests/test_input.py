"""What users hold is taken, and anything else is refused by a ValueError."""

import itertools
from decimal import Decimal
from fractions import Fraction
from functools import partial

import numpy as np
import pytest

import make24


@pytest.mark.parametrize(
    "hand",
    [
        "8 3 8 3",
        (8, 3, 8, 3),
        ["8", "♠3", 8, 3],
        np.array([8, 3, 8, 3]),
        np.array([8, 3, 8, 3], dtype=np.uint8),
        np.array([8, 3, 8, 3], dtype=np.float32),
        np.array(["8", "3", "8", "3"]),
        [8.0, Fraction(6, 2), Decimal(8), np.int64(3)],
    ],
)
def test_a_hand_has_many_shapes(hand):
    assert make24.query(hand)["hand"] == [3, 3, 8, 8]
    assert make24.solve(hand, target=np.int32(22), whole_steps=np.True_)["solvable"]
    assert make24.check(hand, "8/(3-8/3)")["correct"]
    assert make24.moves(hand)["numbers"] == ["3", "3", "8", "8"]


def test_a_position_is_exact():
    assert make24.moves([Fraction(8, 3), np.int64(3), 8]) == make24.moves("8/3 3 8")
    assert make24.moves([0.5, -2, Fraction(1, 2000), "K"])["numbers"] == ["-2", "1/2000", "1/2", "13"]
    assert make24.moves([Decimal("0.0001")])["numbers"] == ["1/10000"]
    assert make24.moves([4.8, np.float32(0.1)])["numbers"] == ["1/10", "24/5"]
    for inexact in (8 / 3, 0.1 + 0.2, np.float32(1 / 3)):
        with pytest.raises(ValueError, match="rounded.*fraction"):
            make24.moves([inexact, 3, 8])


NO_NUMBERS = [True, np.True_, None, float("nan"), float("inf"), 10**40, 10**5000, 1j, [1], b"1", "\ud800", "x", ""]
NO_HANDS = [[], "", None, 3388, b"3388", {3: 3}, "3 3 8 \ud800", range(99), itertools.count(), np.ones((2, 2))]


@pytest.mark.parametrize("hand", NO_HANDS + [[3, 3, 8, card] for card in NO_NUMBERS], ids=lambda hand: "")
def test_what_is_no_hand_is_refused(hand):
    for call in (make24.query, make24.solve, make24.hint, make24.moves, lambda hand: make24.check(hand, "3*8")):
        with pytest.raises(ValueError, match=r"\w+ \w+"):
            call(hand)


@pytest.mark.parametrize("card", [-1, 1.5, Fraction(3, 2), 1001, 65536 + 8])
def test_a_number_need_not_be_a_card(card):
    for call in (make24.solve, lambda hand: make24.check(hand, "3*8")):
        with pytest.raises(ValueError, match="1,000"):
            call([3, 3, 8, card])


@pytest.mark.parametrize(
    ("options", "why"),
    [
        (dict(count=0), "empty"),
        (dict(count=-1), "count: -1 is not"),
        (dict(count=2**63, targets=(1, 9)), "limit"),
        (dict(count=1363), "1,362"),
        (dict(seed=2**64), "seed"),
        (dict(seed=True), "seed"),
        (dict(target=24.5), "target: 24.5"),
        (dict(target=2**32 + 24), "limit"),
        (dict(target=1, targets=(1, 9)), "one of them"),
        (dict(targets=(9, 1)), "rising"),
        (dict(targets=(1, 2, 3)), "pair"),
        (dict(targets=range(1, 9, 2)), "pair"),
        (dict(targets=range(0)), "pair"),
        (dict(unsolvable_share=float("nan")), "share"),
        (dict(unsolvable_share=True), "share"),
        (dict(preset="poker"), "choose one of"),
        (dict(deck=(1, 99)), 'deck: .* "1..99"'),
        (dict(cards=9), "1 to 8"),
        (dict(whole_steps="no"), "true or false"),
        (dict(level=6), "1 to 5"),
        (dict(level=1, solutions="one"), 'solutions="all"'),
        (dict(technique="\ud800"), "technique"),
        (dict(exclude="train.jsonl"), "exclude: .* not a list"),
        (dict(exclude=[1, 2, 3, 4]), "not a hand"),
        (dict(exclude=[{"cards": [1]}]), '"hand"'),
        (dict(exclude=itertools.count()), "exclude: 0 is not a hand"),
        (dict(only=[[3, 3, 8, 0.125]]), "only: .* not a card"),
        (dict(with_cards=itertools.count()), "not a card"),
        (dict(percentile=20), "a percentile is a rising range"),
        (dict(percentile=range(20)), "percentile: .* pair"),
        (dict(ops=["+", 1]), "ops"),
        (dict(target=Fraction(24 * 10**30 + 1, 10**30)), "target: Fraction"),
        (dict(threads=0), "threads"),
        (dict(db="\ud800"), "path"),
    ],
)
def test_a_bad_option_is_named(options, why):
    with pytest.raises(ValueError, match=why):
        make24.deal(**{"count": 1, **options})


def test_a_database_takes_the_place_of_the_rules(root):
    for call in (make24.list_hands, lambda **options: make24.check("3 8", "3*8", **options)):
        with pytest.raises(ValueError, match="can't go together"):
            call(db=root / "data", deck="1..9")
    with pytest.raises(ValueError, match="can't go together"):
        make24.list_hands(db=root / "data", solutions="one")


def test_an_unknown_option_is_not_ignored():
    for call in (
        lambda: make24.solve("1 2 3 4", taget=10),
        lambda: make24.check("1 2 3 4", "", taget=10),
        lambda: make24.moves("1 2 3 4", taget=10),
        lambda: make24.deal(1, taget=10),
        lambda: make24.worksheet(taget=10),
        lambda: make24.list_hands(taget=10),
        lambda: make24.stats(taget=10),
        lambda: make24.survey(taget=10),
        lambda: make24.stats(taget=object()),
    ):
        with pytest.raises(TypeError, match="taget"):
            call()


def test_a_filter_that_may_be_a_mistake_gives_a_warning():
    for call in (make24.list_hands, make24.stats, partial(make24.worksheet, 1), partial(make24.deal, 1)):
        with pytest.warns(UserWarning, match="1 2 3 99") as caught:
            call(only=["3 3 8 8", "1 2 3 99"])
        assert [warning.filename for warning in caught] == [__file__]
    with pytest.warns(UserWarning, match="1 of the 2 hands"):
        make24.worksheet(only=["3 3 8 8", "1 1 1 1"])
    with pytest.warns(UserWarning, match="14"):
        assert make24.list_hands(with_cards=14) == []


def test_countdown_needs_a_target_for_one_hand():
    with pytest.raises(ValueError, match="target=999"):
        make24.solve("1 2 3 4", preset="countdown")


def test_a_mistyped_hand_is_refused_in_the_language_asked_for():
    for call in (make24.query, make24.solve, make24.hint, lambda hand, lang: make24.check(hand, "", lang=lang)):
        with pytest.raises(ValueError, match="不是一张牌"):
            call("3 3 8 x", lang="zh")
    with pytest.raises(ValueError, match="没有 14"):
        make24.query([3, 3, 8, 14], lang="zh")


def test_what_is_no_answer_is_refused():
    with pytest.raises(ValueError, match="not an answer"):
        make24.check("3 3 8 8", 24)


def test_failed_reads_and_writes_are_os_errors(tmp_path):
    with pytest.raises(OSError, match="generate"):
        make24.Database(tmp_path / "none")
    make24.generate(tmp_path, deck="1..5")
    with pytest.raises(OSError, match="force=True"):
        make24.generate(tmp_path, deck="1..4")
    assert make24.generate(tmp_path, deck="1..4", force=True)["hands"] == 35
    table = tmp_path / "hands.csv"
    with pytest.raises(OSError, match="hands.csv"):
        make24.generate(table / "inside")
    table.write_bytes(table.read_bytes().replace(b"4", b"5"))
    with pytest.raises(OSError, match="hands.csv"):
        make24.Database(tmp_path).verify()
