"""The 24 game and Countdown: an exact solver, a dealer of puzzle sets, a grader and rewards.

A hand is text, such as "A 5 5 5", or a sequence of numbers. Results are plain dicts: see `make24.types`.
The rules are `preset`, `target`, `cards`, `deck`, `whole_steps` and `spare_cards`.
Bad input raises `ValueError`, and a failed read or write `OSError`.
"""

from __future__ import annotations

import os
from typing import TYPE_CHECKING, SupportsIndex

from make24 import _native, rewards, types
from make24._native import __version__
from make24._reply import text_of
from make24.types import (
    FilterOptions,
    Grade,
    Hand,
    Lang,
    Moves,
    Order,
    Path,
    Record,
    Reply,
    RuleOptions,
    Rules,
    Solutions,
    Span,
    Stats,
    TableOptions,
    Totals,
)

if TYPE_CHECKING:
    from typing_extensions import Unpack

__all__ = [
    "Database",
    "Grade",
    "Moves",
    "Record",
    "Stats",
    "__version__",
    "check",
    "deal",
    "generate",
    "hint",
    "list_hands",
    "moves",
    "query",
    "rewards",
    "solve",
    "stats",
    "types",
    "worksheet",
]


def query(
    hand: Hand, *, db: Database | Path | None = None, steps: bool = False, hint: int | None = None, lang: Lang = "en"
) -> Record:
    """Looks a hand up in the classic table, or in `db`. A hand that the table lacks raises `ValueError`.

    `steps` adds the working of each solution. `hint`, 1 to 3, gives a hint in place of the solutions.

    >>> query("3 3 8 8")["needs_fractions"]
    True
    """
    return _native.query(hand, dict(db=db, steps=steps, hint=hint, lang=lang))


def solve(
    hand: Hand,
    solutions: Solutions | None = None,
    *,
    steps: bool = False,
    hint: int | None = None,
    lang: Lang = "en",
    **rules: Unpack[RuleOptions],
) -> Record:
    """Solves any hand of up to 8 cards, whatever the deck. `steps` and `hint` are as in `query`.

    It finds "all" distinct solutions up to 5 cards, and "one" above, unless `solutions` says which.
    An unsolvable hand of up to 6 cards also has `nearest`.

    >>> solve([1, 1, 1, 1])["nearest"]["value"]
    4
    """
    return _native.solve(hand, dict(rules, solutions=solutions, steps=steps, hint=hint, lang=lang))


def hint(hand: Hand, level: int = 1, lang: Lang = "en", **rules: Unpack[RuleOptions]) -> str:
    """A hint for a hand of up to 6 cards. Level 1 names the method, 2 adds the last step, and 3 the first."""
    return solve(hand, "all", hint=1 if level is None else level, lang=lang, **rules)["hint"]


def check(
    hand: Hand,
    answer: Reply,
    strict: bool = False,
    explain: bool = False,
    lang: Lang = "en",
    **rules: Unpack[RuleOptions],
) -> Grade:
    """Grades an expression, a list of steps, "no solution", or a longer reply that ends in one of those.

    Of chat messages, the last is the reply. `strict` wants the answer in `<answer>` tags or `\\boxed{}`,
    as the rewards do. `explain` follows the working up to its first fault.

    >>> check([3, 3, 8, 8], "8 / (3 - 8/3)")["verdict"]
    'correct'
    """
    reply = text_of(answer)
    if reply is None:
        raise ValueError(f"this {type(answer).__name__} is not an answer; give text, or a list of chat messages")
    return _native.check(hand, reply, dict(rules, strict=strict, explain=explain, lang=lang))


def moves(numbers: Hand, **rules: Unpack[RuleOptions]) -> Moves:
    """Whether 1 to 6 exact numbers can still make the target, and each legal step, those that can win first.

    >>> moves(["8/3", 3, 8])["moves"][0]["value"]
    '1/3'
    """
    return _native.moves(numbers, dict(rules))


def deal(
    count: SupportsIndex,
    seed: SupportsIndex | None = None,
    targets: Span | None = None,
    unsolvable_share: float = 0.0,
    *,
    sort: Order | None = None,
    steps: bool = False,
    **filters_and_rules: Unpack[FilterOptions],
) -> list[Record]:
    """Draws puzzles without repeats, each with the same chance. A seed gives the same ones on any machine.

    With `targets=(1, 100)` each puzzle has its own target. `unsolvable_share` of them, rounded, have no solution.
    `exclude` takes hands, or the rows of an earlier deal. If too few puzzles match, it raises `ValueError`.

    >>> len(deal(100, seed=7, targets=(1, 100), deck="1..99", level=(1, 3)))
    100
    """
    draw = dict(count=count, seed=seed, targets=targets, unsolvable_share=unsolvable_share, sort=sort)
    return _native.deal(dict(filters_and_rules, **draw, steps=steps))


def worksheet(
    count: SupportsIndex | None = None,
    seed: SupportsIndex | None = None,
    targets: Span | None = None,
    unsolvable_share: float = 0.0,
    *,
    sort: Order | None = None,
    sheets: SupportsIndex = 1,
    lang: Lang = "en",
    **filters_and_rules: Unpack[FilterOptions],
) -> str:
    """A `deal` as a web page to print: `count` puzzles on each sheet (12 by default), then the answer keys."""
    draw = dict(count=count, seed=seed, targets=targets, unsolvable_share=unsolvable_share, sort=sort)
    return _native.worksheet(dict(filters_and_rules, **draw, sheets=sheets, lang=lang))


def list_hands(
    *, sort: Order = "hand", reverse: bool = False, steps: bool = False, **filters_and_rules: Unpack[FilterOptions]
) -> list[Record]:
    """Every hand that matches. Without `db`, the rules may have up to a million hands.

    >>> len(list_hands(solvable=False))
    458
    """
    return _native.list_hands(dict(filters_and_rules, sort=sort, reverse=reverse, steps=steps))


def stats(**rules: Unpack[TableOptions]) -> Stats:
    """The statistics of all hands under the rules, or of `db`.

    >>> stats(preset="make-ten")["solvable"]
    552
    """
    return _native.stats(dict(rules))


def generate(
    out: Path,
    solutions: Solutions | None = None,
    *,
    force: bool = False,
    threads: SupportsIndex | None = None,
    **rules: Unpack[RuleOptions],
) -> Totals:
    """Solves every hand, and writes a database in the folder `out`. If it fails or is stopped, nothing changes.

    It replaces a database with the same rules, and anything else only with `force`.
    """
    return _native.generate(out, dict(rules, solutions=solutions, force=force, threads=threads))


class Database(_native.Table):
    """The database that `generate` wrote in a folder, held open. Give it to other functions as `db`.

    Threads and forked workers can share it, and it pickles as its path.
    """

    def __init__(self, path: Path) -> None:
        self.path = os.path.abspath(path)

    @property
    def rules(self) -> Rules:
        """The rules that it was solved under."""
        return self._rules()

    @property
    def totals(self) -> Totals:
        """How many hands and solutions it holds."""
        return self._totals()

    def verify(self, *, threads: SupportsIndex | None = None) -> None:
        """Checks every checksum and solution, and solves every hand again. Damage raises `OSError`."""
        self._verify(dict(threads=threads))

    def __reduce__(self) -> tuple[type[Database], tuple[str]]:
        return type(self), (self.path,)

    def __repr__(self) -> str:
        return f"Database({self.path!r})"
