"""Rewards for reinforcement learning: 1.0 where `check(strict=True)` finds a reply correct.

The answer must stand in `<answer>…</answer>` or `\\boxed{…}`, after any thinking. It is one expression,
or a true claim that there is no solution. A wrong answer that is marked and can be read earns `format_score`,
and any other reply 0.0, as do a thought that was cut off and a copy of the prompt.
No reply raises, but a malformed puzzle raises `ValueError`.

The options are `format_score`, `thinking`, `unary_minus` and the rules. A column or a keyword with one of their names
is used. One with nearly such a name, as `targets` has, raises `TypeError`, and any other is ignored.
`None` counts as left out.
"""

# verl can load this file by its path, outside the package, so the imports are absolute.
import json
from collections.abc import Iterable, Mapping
from difflib import SequenceMatcher
from functools import lru_cache, partial
from typing import Any, SupportsIndex

from make24._native import Scorer
from make24._reply import prompt_text, text_of
from make24._values import plain, plain_each
from make24.types import Hand, Reply, RuleOptions, Unpack

__all__ = ["Reward", "compute_score", "make_reward", "trl_reward", "verl_score"]

_HAND_NAMES = ("hand", "nums", "numbers")
# The rules that a dealt row has where they differ from the classic game.
_OWN_RULES = ("ops", "whole_steps", "spare_cards")
_OPTION_NAMES = ("format_score", "thinking", "unary_minus", "preset", "cards", "deck", *_OWN_RULES)
_OUR_NAMES = (*_HAND_NAMES, "target", *_OPTION_NAMES)
# How a row's rules come back from a CSV file.
_CELLS: dict[object, object] = {"": None, "true": True, "false": False}
# What other trainers' code calls our options.
_OTHER_NAMES = {"operators": "ops", "format_reward": "format_score"}
# How alike two names are if one is a slip for the other: "taget" is 0.91 like "target", and "target_id" 0.86.
_MIN_LIKENESS = 0.9
# A shorter name with its letters in another order may well be another word.
_MIN_JUMBLED_LETTERS = 6
_CLASSIC = Scorer({}, {})


class Reward:
    """A reward function for TRL with its options set. `make_reward` makes one, and it is called as `trl_reward` is."""

    def __init__(self, options: Mapping[str, object]) -> None:
        # TRL logs a reward under this name.
        self.__name__ = "make24_reward"
        self._options = {name: _hashable(name, value) for name, value in options.items() if value is not None}
        # A trial refuses a bad option now, and not in the first step of training.
        _scorer((), tuple(self._options), *self._options.values())

    def __call__(
        self,
        completions: Iterable[Reply],
        nums: Iterable[Hand | None] | None = None,
        target: Iterable[SupportsIndex | None] | SupportsIndex | None = None,
        **columns: object,
    ) -> list[float | None]:
        return _score_batch(self._options, completions, dict(columns, nums=nums, target=target))

    def __repr__(self) -> str:
        return f"make_reward({', '.join(f'{name}={value!r}' for name, value in self._options.items())})"


def make_reward(
    format_score: float = 0.0, thinking: bool | None = None, unary_minus: bool = False, **rules: Unpack[RuleOptions]
) -> Reward:
    """A reward function for TRL, which has a `__name__` and can be pickled.

    A wrong answer that is marked and can be read earns `format_score`, from 0 to 1. `unary_minus` allows `-19+44`.
    `thinking` says whether the prompt opened the thinking, so that a reply that doesn't close it holds no answer.
    If it is left out, such a reply's answer must stand within 200 characters of its end.

    >>> reward = make_reward(format_score=0.1)
    >>> reward(["<answer>3*8</answer>", "<answer>3+8</answer>", "24"], hand=[[3, 8]] * 3)
    [1.0, 0.1, 0.0]
    """
    # What is left at its default is open for a column to set.
    options = dict(format_score=None if format_score == 0 else format_score, thinking=thinking)
    return Reward({**rules, **options, "unary_minus": None if unary_minus is False else unary_minus})


def trl_reward(
    completions: Iterable[Reply],
    nums: Iterable[Hand | None] | None = None,
    target: Iterable[SupportsIndex | None] | SupportsIndex | None = None,
    **columns: object,
) -> list[float | None]:
    """A reward function for TRL, which passes each column of the data set by its name.

    The column `hand`, `nums` or `numbers` has the hand of each completion. `target` and the options are each
    a column or one value for all. Without a target, it is that of the preset: 24 in the classic game.
    A row with no hand is of some other task, and gets `None`.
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
    return _score_one(options, solution_str, ground_truth, extra_info)[0]


def verl_score(
    data_source: object,
    solution_str: Reply,
    ground_truth: Mapping[str, Any] | str,
    extra_info: object = None,
    **options: object,
) -> dict[str, float]:
    """As `compute_score`, with the accuracy apart. verl logs a bare score as accuracy, which a format score inflates.

    >>> verl_score("make24", "<answer>3+8</answer>", {"hand": [3, 8], "target": 24}, format_score=0.1)
    {'score': 0.1, 'acc': 0.0}
    """
    score, is_correct = _score_one(options, solution_str, ground_truth, extra_info)
    return {"score": score, "acc": float(is_correct)}


def _score_one(options: Mapping[str, object], reply: object, truth: Any, extra_info: Any) -> tuple[float, bool]:
    try:
        puzzle = json.loads(truth) if isinstance(truth, str) else truth
        hand_names, own_names, asked_names = _sort_names(tuple(puzzle.keys()), tuple(options))
    except (AttributeError, ValueError):
        raise _not_a_puzzle() from None
    scorer = _CLASSIC
    if own_names or asked_names:
        asked = [_hashable(name, options[name]) for name in asked_names]
        scorer = _scorer(own_names, asked_names, *asked, *[plain(puzzle[name]) for name in own_names])
    hand, target = None, plain(puzzle.get("target"))
    for name in hand_names:
        hand = plain(puzzle[name]) if hand is None else _same_hand(scorer, hand, plain(puzzle[name]))
    has_target = target is not None or options.get("target") is not None
    if hand is None or not (has_target or puzzle.get("preset") or options.get("preset")):
        raise _not_a_puzzle()
    prompt = prompt_text(extra_info.get("raw_prompt", "")) if isinstance(extra_info, dict) else ""
    return scorer.score(hand, target, text_of(reply) or "", prompt)


def _not_a_puzzle() -> ValueError:
    return ValueError('ground_truth is not a puzzle such as {"hand": [3, 3, 8, 8], "target": 24}')


def _score_batch(options: Mapping[str, object], completions: object, given: Mapping[str, object]) -> list[float | None]:
    replies = [text_of(completion) or "" for completion in _listed("completions", completions)]
    rows = len(replies)
    given = {name: column for name, column in given.items() if column is not None}
    hand_names, own_names, _ = _sort_names(tuple(given), ())
    if not hand_names:
        raise ValueError("there are no hands; give one for each completion, in a column `hand`, `nums` or `numbers`")

    def values_of(name: str) -> list[object]:
        return plain_each(_column(name, given[name], rows)) if name in given else [None] * rows

    scorer_for = partial(_scorer, own_names, tuple(options), *options.values())
    hands, *more_hands = map(values_of, hand_names)
    if own_names:
        # What a row of another task has in these columns is not read.
        has_hand = [any(hand is not None for hand in row) for row in zip(hands, *more_hands, strict=True)]
        owns = zip(has_hand, *(map(plain, values_of(name)) for name in own_names), strict=True)
        scorers = [scorer_for(*own) if is_ours else _CLASSIC for is_ours, *own in owns]
    else:
        scorers = [scorer_for()] * rows
    for others in more_hands:
        hands = list(map(_same_hand, scorers, hands, others))
    prompts = map(prompt_text, _column("prompts", given["prompts"], rows)) if "prompts" in given else [""] * rows
    # Not `map`, which would run to the end before Python saw Ctrl-C.
    samples = zip(scorers, hands, values_of("target"), replies, prompts, strict=True)
    return [
        None if hand is None else scorer.score(hand, target, reply, prompt)[0]
        for scorer, hand, target, reply, prompt in samples
    ]


@lru_cache(maxsize=256, typed=True)
def _scorer(own_names: tuple[str, ...], asked_names: tuple[str, ...], *values: Any) -> Scorer:
    """The values are those of the options that were asked for, and then those that came with the puzzle."""
    options = dict(zip(asked_names, values, strict=False))
    own = dict(zip(own_names, values[len(asked_names) :], strict=True))
    rules = {name: _CELLS.get(value, value) for name in _OWN_RULES if (value := own.pop(name, None)) is not None}
    options |= {name: _either(name, options.get(name), value) for name, value in own.items()}
    if isinstance(options.get("letters"), frozenset):
        options["letters"] = dict(options["letters"])
    return Scorer(options, rules)


def _hashable(name: str, value: object) -> object:
    """An option as a key of the cache. The `letters` of a database's rules are a dict."""
    return frozenset(value.items()) if name == "letters" and isinstance(value, Mapping) else plain(value)


def _same_hand(scorer: Scorer, hand: object, other: object) -> object:
    if hand is not None and other is not None and hand != other and scorer.cards(hand) != scorer.cards(other):
        raise ValueError(f"a puzzle has two hands, {hand} and {other}; keep one of `hand`, `nums` and `numbers`")
    return other if hand is None else hand


def _either(name: str, one: object, other: object) -> object:
    """An option may come with the reward and with the puzzle too, but neither overrules the other in silence."""
    if one is not None and other is not None and one != other:
        raise ValueError(f"{name} is given twice, as {one!r} and as {other!r}; give one of them")
    return other if one is None else one


@lru_cache(maxsize=256)
def _sort_names(columns: tuple[object, ...], keywords: tuple[str, ...]) -> tuple[tuple[str, ...], ...]:
    """The columns of hands, the columns of options, and the keywords that are options.

    A near miss is refused, since it would change the game.
    """
    meanings = {name: name for name in _OUR_NAMES} | _OTHER_NAMES
    for name in (*columns, *keywords):
        for known, meaning in meanings.items():
            if name not in _OUR_NAMES and _are_alike(_bare(str(name)), _bare(known)):
                raise TypeError(f"a reward doesn't use `{name}`; call it `{meaning}`, or leave it out")
    wanted = (_HAND_NAMES, columns), (_OPTION_NAMES, columns), ((*_OPTION_NAMES, "target", "letters"), keywords)
    return tuple(tuple(name for name in ours if name in names) for ours, names in wanted)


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
