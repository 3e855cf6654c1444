"""Every way to 24: an expression with no negative step, `a+b` and `b+a` counting once."""

from collections import defaultdict
from collections.abc import Iterator
from fractions import Fraction
from functools import cache
from itertools import combinations, combinations_with_replacement, product
from typing import NamedTuple

TARGET = 24

Hand = tuple[int, ...]


class Expr(NamedTuple):
    """A card, which has no operator, or a step. A sum or product has its larger operand first."""

    value: Fraction
    op: str = ""
    operands: tuple["Expr", ...] = ()


class Step(NamedTuple):
    """All that the model sees of a step, so that ways can share it."""

    left: Fraction
    op: str
    right: Fraction
    value: Fraction
    left_op: str
    right_op: str
    is_last: bool


def steps(expr: Expr, is_last: bool = True) -> Iterator[Step]:
    if expr.op:
        left, right = expr.operands
        yield from steps(left, False)
        yield from steps(right, False)
        yield Step(left.value, expr.op, right.value, expr.value, left.op, right.op, is_last)


def splits(hand: Hand) -> set[tuple[Hand, Hand]]:
    places = range(len(hand))
    return {
        (tuple(hand[i] for i in chosen), tuple(hand[i] for i in places if i not in chosen))
        for size in places[1:]
        for chosen in combinations(places, size)
    }


def join(value: Fraction, op: str, lefts: set[Expr], rights: set[Expr]) -> Iterator[Expr]:
    for pair in product(lefts, rights):
        # Of equal values, a card comes before a result.
        ordered = sorted(pair, key=lambda expr: (-expr.value, expr)) if op in "+*" else pair
        yield Expr(value, op, tuple(ordered))


@cache
def expressions(hand: Hand) -> dict[Fraction, set[Expr]]:
    """What the cards can make, and how."""
    if len(hand) == 1:
        return {Fraction(hand[0]): {Expr(Fraction(hand[0]))}}
    made: dict[Fraction, set[Expr]] = defaultdict(set)
    for ours, theirs in splits(hand):
        for (a, lefts), (b, rights) in product(expressions(ours).items(), expressions(theirs).items()):
            for op, value in ("+", a + b), ("-", a - b), ("*", a * b), ("/", a / b if b else None):
                if value is not None and value >= 0:
                    made[value].update(join(value, op, lefts, rights))
    return dict(made)


@cache
def ways(hand: Hand) -> list[Expr]:
    """Undoes the last step, which is far quicker than making every value of four cards."""
    found: set[Expr] = set()
    for ours, theirs in splits(hand):
        for b, rights in expressions(theirs).items():
            needs = [("+", TARGET - b), ("-", TARGET + b)] + ([("*", TARGET / b), ("/", TARGET * b)] if b else [])
            for op, a in needs:
                found.update(join(Fraction(TARGET), op, expressions(ours).get(a, set()), rights))
    return sorted(found)


def solvable_hands() -> list[Hand]:
    return [hand for hand in combinations_with_replacement(range(1, 14), 4) if ways(hand)]
