"""Rewards for reinforcement learning: 1.0 where `check(strict=True)` finds a reply correct, and else 0.0.

The answer must stand in `<answer>…</answer>` or `\\boxed{…}`, after any `</think>`. It is one expression,
or a true claim that there is no solution. No reply raises, but a malformed puzzle raises `ValueError`.
"""

# verl can load this file by its path, outside the package, so the imports are absolute.
import json
from collections.abc import Iterable, Mapping
from typing import Any, SupportsIndex

from make24._native import reward
from make24._reply import text_of
from make24.types import Hand, Reply

__all__ = ["compute_score", "trl_reward"]


def trl_reward(
    completions: Iterable[Reply],
    nums: Iterable[Hand],
    target: Iterable[SupportsIndex] | SupportsIndex | None = None,
    **columns: object,
) -> list[float]:
    """A reward function for TRL, which passes each column of the data set by its name.

    `nums` has the hand of each completion. `target`, which is 24 if left out, and the rules `whole_steps`
    and `spare_cards` are each a column or one value for all. Other columns are ignored.
    """
    replies = [text_of(completion) or "" for completion in _listed("completions", completions)]
    rows = len(replies)
    hands = _column("nums", _listed("nums", nums), rows)
    targets = _column("target", 24 if target is None else target, rows)
    whole_steps = _column("whole_steps", columns.get("whole_steps"), rows)
    spare_cards = _column("spare_cards", columns.get("spare_cards"), rows)
    # Not `map`, which would run to the end before Python saw Ctrl-C.
    return [reward(*row) for row in zip(hands, targets, replies, whole_steps, spare_cards, strict=True)]


def compute_score(
    data_source: object,
    solution_str: Reply,
    ground_truth: Mapping[str, Any] | str,
    extra_info: object = None,
    *,
    whole_steps: bool = False,
    spare_cards: bool = False,
    **ignored: object,
) -> float:
    """A reward function for verl. `ground_truth` is a dict, or its JSON, of `numbers` and `target`.

    The rules `whole_steps` and `spare_cards` come from verl's `reward_kwargs`.
    """
    try:
        puzzle = json.loads(ground_truth) if isinstance(ground_truth, str) else ground_truth
        numbers, target = puzzle["numbers"], puzzle["target"]
    except (LookupError, TypeError, ValueError):
        raise ValueError('ground_truth is not a puzzle such as {"numbers": [3, 3, 8, 8], "target": 24}') from None
    return reward(numbers, target, text_of(solution_str) or "", whole_steps, spare_cards)


def _listed(name: str, column: object) -> list[object]:
    if isinstance(column, (str, bytes, Mapping)) or not isinstance(column, Iterable):
        raise ValueError(f"{name} is not a list; give one item for each completion")
    return list(column)


def _column(name: str, column: object, rows: int) -> list[object]:
    # An array with no dimensions claims to be iterable, but is one value.
    if isinstance(column, str) or not isinstance(column, Iterable) or getattr(column, "ndim", 1) == 0:
        return [column] * rows
    values = _listed(name, column)
    if len(values) != rows:
        raise ValueError(f"{name} has a length of {len(values)}, and completions of {rows}; give one for each")
    return values
