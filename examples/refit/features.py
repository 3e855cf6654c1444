"""What the model sees of a step and of a hand. `src/rating/network.rs` has the same, in the same order."""

from fractions import Fraction
from functools import cache
from math import log1p

from ways import TARGET, Hand, Step

OPERATORS = {"+": "Add", "-": "Sub", "*": "Mul", "/": "Div"}


def size(value: Fraction | int) -> float:
    return log1p(value)


@cache
def step_features(step: Step) -> dict[str, float]:
    left, op, right, value, left_op, right_op, is_last = step
    operands, made_by = (left, right), (left_op, right_op)
    is_whole = left.denominator == right.denominator == value.denominator == 1
    carries = {"+": left % 10 + right % 10 >= 10, "-": left % 10 < right % 10}
    return {
        **{name: op == sign for sign, name in OPERATORS.items()},
        **{f"Last{name}": is_last and op == sign for sign, name in OPERATORS.items()},
        "Last": is_last,
        # Less a usual size, so that each is about 0 on average.
        "LeftSize": size(left) - 2,
        "RightSize": size(right) - 1.5,
        "ValueSize": size(value) - 2.3,
        "Fraction": not is_whole,
        "Carry": is_whole and carries.get(op, False),
        "EqualOperands": left == right,
        "RightZero": right == 0,
        "RightOne": right == 1,
        "RightTwo": right == 2,
        "OperandTen": 10 in operands,
        "OperandTwelve": 12 in operands,
        "OperandHardOdd": any(operand in (7, 9, 11, 13) for operand in operands),
        "TwoCards": not any(made_by),
        "TwoResults": all(made_by),
        "LeftResult": left_op != "",
        "RightResult": right_op != "",
        "SameOperator": made_by.count(op),
        "TakesSum": made_by.count("+") + made_by.count("-"),
        "TakesProduct": made_by.count("*") + made_by.count("/"),
        "MakesZero": value == 0,
        "MakesOne": value == 1,
        "MakesOdd": value % 2 == 1,
        "MakesTargetEarly": value == TARGET and not is_last,
        "PassesTarget": value > TARGET,
        "MakesFactor": value.denominator == 1 and 1 < value < TARGET and TARGET % value == 0,
    }


def hand_features(hand: Hand) -> dict[str, float]:
    return {
        "Always": 1,
        "DifferentCards": len(set(hand)) - 3,
        "Ones": hand.count(1),
        "FactorCards": sum(card > 1 and TARGET % card == 0 for card in hand) - 1.5,
        "CardSizes": sum(size(card) - 2 for card in hand),
        "HighestCard": size(max(hand)) - 2.4,
    }
