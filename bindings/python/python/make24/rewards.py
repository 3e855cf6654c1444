"""Rewards for reinforcement learning: 1.0 where `check(strict=True)` finds a reply correct.

The answer must stand in `<answer>…</answer>` or `\\boxed{…}`, after any `</think>`. It is one expression,
or a true claim that there is no solution. A wrong answer that is marked and can be read earns `format_score`,
and any other reply 0.0. No reply raises, but a malformed puzzle raises `ValueError`.

The options are `format_score`, `thinking`, `unary_minus` and the rules. A column or a keyword with one of their names
is used. One with nearly such a name, as `targets` has, raises `TypeError`, and any other is ignored.
"""

# verl can load this file by its path, outside the package, so the imports are absolute.
import json
from collections.abc import Iterable, Mapping
from difflib import SequenceMatcher
from functools import lru_cache
from typing import Any, SupportsIndex

from make24._native import Scorer
from make24._reply import text_of
from make24._values import plain, plain_each
from make24.types import Hand, Reply, RuleOptions, Unpack

__all__ = ["Reward", "compute_score", "make_reward", "trl_reward"]

_HAND_NAMES = ("hand", "nums", "numbers")
_RULE_NAMES = tuple(name for name in RuleOptions.__annotations__ if name != "target")
_OPTION_NAMES = ("format_score", "thinking", "unary_minus", *_RULE_NAMES)
_OUR_NAMES = (*_HAND_NAMES, "target", *_OPTION_NAMES)
# What other trainers' code calls our options.
_OTHER_NAMES = {"operators": "ops", "format_reward": "format_score"}
# How alike two names are if one is a slip for the other: "taget" is 0.91 like "target", and "target_id" 0.86.
_MIN_LIKENESS = 0.9
# A shorter name with its letters in another order may well be another word.
_MIN_JUMBLED_LETTERS = 6


class Reward:
    """A reward function for TRL with its options set. `make_reward` makes one, and it is called as `trl_reward` is."""

    def __init__(self, options: Mapping[str, object]) -> None:
        # TRL logs a reward under this name.
        self.__name__ = "make24_reward"
        self._options = {name: plain(value) for name, value in options.items() if value is not None}
        # A trial refuses a bad option now, and not in the first step of training.
        rules = dict(self._options)
        target = rules.pop("target", 0)
        Scorer(rules).score((1,), target, "")

    def __call__(
        self,
        completions: Iterable[Reply],
        nums: Iterable[Hand] | None = None,
        target: Iterable[SupportsIndex] | SupportsIndex | None = None,
        **columns: object,
    ) -> list[float]:
        return _score_batch(self._options, completions, dict(columns, nums=nums, target=target))

    def __repr__(self) -> str:
        return f"make_reward({', '.join(f'{name}={value!r}' for name, value in self._options.items())})"


def make_reward(
    format_score: float = 0.0, thinking: bool = False, unary_minus: bool = False, **rules: Unpack[RuleOptions]
) -> Reward:
    """A reward function for TRL, which has a `__name__` and can be pickled.

    A wrong answer that is marked and can be read earns `format_score`, from 0 to 1. `thinking` says that the prompt
    opened the thinking, so that a reply with no `</think>` holds no answer. `unary_minus` allows `-19+44`.

    >>> reward = make_reward(format_score=0.1)
    >>> reward(["<answer>3*8</answer>", "<answer>3+8</answer>", "24"], hand=[[3, 8]] * 3)
    [1.0, 0.1, 0.0]
    """
    # What is left at its default is open for a column to set.
    flags = {
        name: value for name, value in dict(thinking=thinking, unary_minus=unary_minus).items() if value is not False
    }
    return Reward({**rules, **flags, "format_score": None if format_score == 0 else format_score})


def trl_reward(
    completions: Iterable[Reply],
    nums: Iterable[Hand] | None = None,
    target: Iterable[SupportsIndex] | SupportsIndex | None = None,
    **columns: object,
) -> list[float]:
    """A reward function for TRL, which passes each column of the data set by its name.

    The column `hand`, `nums` or `numbers` has the hand of each completion. `target` and the options are each
    a column or one value for all. Without a target, it is that of the preset: 24 in the classic game.
    """
    return _score_batch({}, completions, dict(columns, nums=nums, target=target))


def compute_score(
    data_source: object,
    solution_str: Reply,
    ground_truth: Mapping[str, Any] | str,
    extra_info: object = None,
    **options: object,
) -> float:
    """A reward function for verl. `ground_truth` is a dict, or its JSON, of `target` and `hand`, `nums` or `numbers`.

    The options are those of `make_reward`, and come from verl's `reward_kwargs`.
    """
    try:
        puzzle: Any = json.loads(ground_truth) if isinstance(ground_truth, str) else ground_truth
        hand_names, option_names = _sort_names((*puzzle.keys(), *options))
    except (AttributeError, ValueError):
        raise _not_a_puzzle() from None
    given = {**puzzle, **options} if options else puzzle
    for name in options:
        if name in puzzle and name in _OUR_NAMES:
            given[name] = _either(name, plain(options[name]), plain(puzzle[name]))
    if not hand_names or ("target" not in given and "preset" not in given):
        raise _not_a_puzzle()
    scorer = _scorer(**{name: plain(given[name]) for name in option_names}) if option_names else _scorer()
    hand = plain(given[hand_names[0]])
    for name in hand_names[1:]:
        _check_same_cards(scorer, hand, plain(given[name]))
    target = plain(given["target"]) if "target" in given else scorer.usual_target
    return scorer.score(hand, target, text_of(solution_str) or "")


def _not_a_puzzle() -> ValueError:
    return ValueError('ground_truth is not a puzzle such as {"hand": [3, 3, 8, 8], "target": 24}')


def _score_batch(options: Mapping[str, object], completions: object, given: Mapping[str, object]) -> list[float]:
    replies = [text_of(completion) or "" for completion in _listed("completions", completions)]
    rows = len(replies)
    given = {name: column for name, column in given.items() if column is not None}
    hand_names, option_names = _sort_names((*given, *options))
    if not hand_names:
        raise ValueError("there are no hands; give one for each completion, in a column `hand`, `nums` or `numbers`")

    def values_of(name: str) -> list[object]:
        if name not in given:
            return [options[name]] * rows
        values = plain_each(_column(name, given[name], rows))
        return [_either(name, options[name], plain(value)) for value in values] if name in options else values

    if any(name in given for name in option_names):
        choices = zip(*(map(plain, values_of(name)) for name in option_names), strict=True)
        scorers = [_scorer(**dict(zip(option_names, chosen, strict=True))) for chosen in choices]
    else:
        scorers = [_scorer(**{name: options[name] for name in option_names})] * rows
    hands = values_of(hand_names[0])
    for name in hand_names[1:]:
        for scorer, hand, other in zip(scorers, hands, values_of(name), strict=True):
            _check_same_cards(scorer, hand, other)
    has_target = "target" in given or "target" in options
    targets = values_of("target") if has_target else [scorer.usual_target for scorer in scorers]
    # Not `map`, which would run to the end before Python saw Ctrl-C.
    samples = zip(scorers, hands, targets, replies, strict=True)
    return [scorer.score(hand, target, reply) for scorer, hand, target, reply in samples]


@lru_cache(maxsize=256, typed=True)
def _scorer(**options: object) -> Scorer:
    return Scorer(options)


def _check_same_cards(scorer: Scorer, hand: object, other: object) -> None:
    if hand != other and scorer.cards(hand) != scorer.cards(other):
        raise ValueError(f"a puzzle has two hands, {hand} and {other}; keep one of `hand`, `nums` and `numbers`")


def _either(name: str, one: object, other: object) -> object:
    """An option may come with the reward and with the puzzle too, but neither overrules the other in silence."""
    if one is not None and other is not None and one != other:
        raise ValueError(f"{name} is given twice, as {one!r} and as {other!r}; give one of them")
    return other if one is None else one


@lru_cache(maxsize=256)
def _sort_names(names: tuple[object, ...]) -> tuple[list[str], list[str]]:
    """The names of hands among these, and those of options. A near miss is refused, since it would change the game."""
    meanings = {name: name for name in _OUR_NAMES} | _OTHER_NAMES
    for name in names:
        for known, meaning in meanings.items():
            if name not in _OUR_NAMES and _are_alike(_bare(str(name)), _bare(known)):
                raise TypeError(f"a reward doesn't use `{name}`; call it `{meaning}`, or leave it out")
    return [name for name in _HAND_NAMES if name in names], [name for name in _OPTION_NAMES if name in names]


def _are_alike(one: str, other: str) -> bool:
    is_jumbled = len(one) >= _MIN_JUMBLED_LETTERS and sorted(one) == sorted(other)
    return is_jumbled or SequenceMatcher(a=one, b=other).ratio() >= _MIN_LIKENESS


def _bare(name: str) -> str:
    """A name without its case, its marks and its plural."""
    return "".join(filter(str.isalnum, name)).lower().removesuffix("s")


def _listed(name: str, column: object) -> list[object]:
    if isinstance(column, (str, bytes, Mapping)) or not isinstance(column, Iterable):
        raise ValueError(f"{name} is not a list; give one item for each completion")
    return list(column)


def _column(name: str, column: object, rows: int) -> list[object]:
    # An array with no dimensions claims to be iterable, but is one value.
    is_one_value = isinstance(column, str) or not isinstance(column, Iterable) or getattr(column, "ndim", 1) == 0
    if is_one_value and name not in _HAND_NAMES:
        return [column] * rows
    values = _listed(name, column)
    if len(values) != rows:
        raise ValueError(f"{name} has a length of {len(values)}, and completions of {rows}; give one for each")
    return values
