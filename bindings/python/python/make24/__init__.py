"""The 24 game and Countdown: an exact solver, a dealer of puzzle sets, a grader and rewards.

A hand is text, such as "A 5 5 5", or a sequence of numbers. Results are plain dicts: see `make24.types`.
In place of a hand, "1 2 3 4 = 36" brings its own target, and a record brings its target and its rules.
With `target_last`, the last number of a hand is its target.
The rules are `preset`, `target`, `cards`, `deck`, `ops`, `whole_steps` and `spare_cards`.
Bad input raises `ValueError`, and a failed read or write `OSError`. A filter that may be a mistake gives a warning.
"""

from __future__ import annotations

import json
import os
import warnings
from collections.abc import Iterable
from contextlib import closing
from typing import Any, SupportsIndex, cast

from make24 import _native, _values, rewards, types
from make24._native import __version__
from make24._reply import text_of
from make24._values import options as _options
from make24.types import (
    FilterOptions,
    Grade,
    Lang,
    Moves,
    Order,
    Path,
    Puzzle,
    Record,
    Reply,
    RuleOptions,
    Rules,
    Solutions,
    Span,
    Stats,
    Survey,
    Totals,
    Unpack,
)

__all__ = [
    "Database",
    "Grade",
    "Moves",
    "Record",
    "Stats",
    "Survey",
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
    "survey",
    "types",
    "worksheet",
]


def _rows(job: _native.Job) -> list[Any]:
    """Collects the results of a job, and raises its warnings. An exception here, such as Ctrl-C's, stops it."""
    with closing(job):
        rows = []
        for batch in map(json.loads, job):
            if isinstance(batch, str):
                warnings.warn(batch, stacklevel=3)
            else:
                rows += batch
        return rows


def query(
    hand: Puzzle,
    *,
    db: Database | Path | None = None,
    steps: bool = False,
    hint: int | None = None,
    lang: Lang = "en",
    target_last: bool = False,
) -> Record | Any:
    """Looks a hand up in the classic table, or in `db`. A hand that the table lacks raises `ValueError`.

    `steps` adds the working of each solution. `hint`, 1 to 3, gives a hint in place of the solutions.
    A hand with one or two jokers ("?") gives a list: a record for each value that the deck still has.

    >>> query("3 3 8 8")["needs_fractions"]
    True
    >>> [row["hand"] for row in query("1 1 7 ?") if row["solvable"]]
    [[1, 1, 2, 7], [1, 1, 3, 7], [1, 1, 4, 7], [1, 1, 5, 7], [1, 1, 7, 10]]
    """
    options = _options({}, db=db, steps=steps, hint=hint, lang=lang, target_last=target_last)
    return json.loads(_native.query(_values.puzzle(hand), options))


def solve(
    hand: Puzzle,
    solutions: Solutions | None = None,
    *,
    steps: bool = False,
    hint: int | None = None,
    lang: Lang = "en",
    target_last: bool = False,
    **rules: Unpack[RuleOptions],
) -> Record | Any:
    """Solves any hand of up to 8 cards, whatever the deck. `steps`, `hint` and jokers are as in `query`.

    It finds "all" distinct solutions up to 5 cards or for a hint, and else "one", unless `solutions` says which.
    An unsolvable hand of up to 6 cards also has `nearest`.

    >>> solve([1, 1, 1, 1])["nearest"]["value"]
    4
    """
    options = _options(rules, solutions=solutions, steps=steps, hint=hint, lang=lang, target_last=target_last)
    return json.loads(_native.solve(_values.puzzle(hand), options))


def hint(
    hand: Puzzle, level: int = 1, lang: Lang = "en", *, target_last: bool = False, **rules: Unpack[RuleOptions]
) -> str:
    """A hint for a hand of up to 6 cards. Level 1 names the method, 2 adds the key step, and 3 another."""
    return _native.hint(_values.puzzle(hand), _options(rules, level=level, lang=lang, target_last=target_last))


def check(
    hand: Puzzle,
    answer: Reply,
    strict: bool = False,
    explain: bool = False,
    lang: Lang = "en",
    *,
    thinking: bool = False,
    unary_minus: bool = False,
    target_last: bool = False,
    db: Database | Path | None = None,
    **rules: Unpack[RuleOptions],
) -> Grade:
    """Grades an expression, a list of steps, "no solution", or a longer reply that ends in one of those.

    Of chat messages, the last is the reply. `strict` wants the answer in `<answer>` tags or `\\boxed{}`,
    as the rewards do. `explain` follows the working up to its first fault. `thinking` says that the prompt opened
    the thinking, so that a reply with no `</think>` holds no answer. `unary_minus` allows `-19+44`.
    With `db` in place of the rules, it grades by those of that database.

    >>> check([3, 3, 8, 8], "8 / (3 - 8/3)")["verdict"]
    'correct'
    """
    reply = text_of(answer)
    if reply is None:
        raise ValueError(f"this {type(answer).__name__} is not an answer; give text, or a list of chat messages")
    grading = dict(strict=strict, explain=explain, thinking=thinking, unary_minus=unary_minus)
    options = _options(rules, **grading, lang=lang, target_last=target_last, db=db)
    return cast(Grade, json.loads(_native.check(_values.puzzle(hand), reply, options)))


def moves(numbers: Puzzle, *, target_last: bool = False, **rules: Unpack[RuleOptions]) -> Moves:
    """Whether 1 to 6 exact numbers can still make the target, and each legal step, those that can win first.

    >>> moves(["8/3", 3, 8])["moves"][0]["value"]
    '1/3'
    """
    options = _options(rules, target_last=target_last)
    return cast(Moves, json.loads(_native.moves(_values.puzzle(numbers, _values.position), options)))


def deal(
    count: SupportsIndex,
    seed: SupportsIndex | str | None = None,
    targets: Span | None = None,
    unsolvable_share: float = 0.0,
    *,
    sort: Order | None = None,
    repeat: bool = False,
    shuffle: bool = False,
    steps: bool = False,
    **filters_and_rules: Unpack[FilterOptions],
) -> list[Record]:
    """Draws puzzles without repeats, each with the same chance. A seed gives the same ones on any machine.

    With `targets=(1, 100)` each puzzle has its own target. `unsolvable_share` of them, rounded, have no solution.
    `exclude` and `only` take hands, or the rows of an earlier deal. If too few puzzles match, it raises `ValueError`,
    unless `repeat` lets them come again. `shuffle` puts the cards of each hand in a seeded random order.

    >>> len(deal(100, seed=7, targets=(1, 100), deck="1..99", level=(1, 3)))
    100
    """
    draw = dict(count=count, seed=seed, targets=targets, unsolvable_share=unsolvable_share, sort=sort)
    return _rows(_native.deal(_options(filters_and_rules, **draw, repeat=repeat, shuffle=shuffle, steps=steps)))


def worksheet(
    count: SupportsIndex | None = None,
    seed: SupportsIndex | str | None = None,
    targets: Span | None = None,
    unsolvable_share: float | None = None,
    *,
    sort: Order | None = None,
    repeat: bool | None = None,
    shuffle: bool | None = None,
    sheets: SupportsIndex | None = None,
    title: str | None = None,
    lang: Lang = "en",
    puzzles: str | Iterable[Puzzle] | None = None,
    **filters_and_rules: Unpack[FilterOptions],
) -> str:
    """A `deal` as a web page to print: `count` puzzles on each sheet (12 by default), then the answer keys.

    A sheet's number, such as "944362-2", is a seed too: with the same options, it gives that sheet again.
    `puzzles` takes the place of the deal. All are printed, in order and with their own targets, and the key says which
    have no solution. Text has a puzzle to a line. It goes with the rules, `title`, `sort` and `lang`.
    """
    draw = dict(count=count, seed=seed, targets=targets, unsolvable_share=unsolvable_share, sort=sort)
    options = _options(filters_and_rules, **draw, repeat=repeat, shuffle=shuffle, sheets=sheets, title=title, lang=lang)
    job = _native.worksheet(options) if puzzles is None else _native.worksheet_of(_values.puzzles(puzzles), options)
    return cast(str, _rows(job)[0])


def list_hands(
    *, sort: Order = "hand", reverse: bool = False, steps: bool = False, **filters_and_rules: Unpack[FilterOptions]
) -> list[Record]:
    """Every hand that matches. Without `db`, the rules may have up to a million hands.

    >>> len(list_hands(solvable=False))
    458
    """
    return _rows(_native.list_hands(_options(filters_and_rules, sort=sort, reverse=reverse, steps=steps)))


def stats(**filters_and_rules: Unpack[FilterOptions]) -> Stats:
    """The statistics of the hands that pass the filters, under the rules or in `db`.

    >>> stats(preset="make-ten")["solvable"]
    552
    """
    return cast(Stats, _rows(_native.stats(_options(filters_and_rules)))[0])


def survey(
    targets: Span | None = None, *, threads: SupportsIndex | None = None, **rules: Unpack[RuleOptions]
) -> Survey:
    """How many hands make each target. The targets are those that the preset deals, or else 1 to 100.

    >>> survey(targets=(24, 25))["targets"][0]["solvable"]
    1362
    """
    return cast(Survey, _rows(_native.survey(_options(rules, targets=targets, threads=threads)))[0])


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
    options = _options(rules, solutions=solutions, force=force, threads=threads)
    return cast(Totals, _rows(_native.generate(_values.path(out), options))[0])


class Database(_native.Table):
    """The database that `generate` wrote in a folder, held open. Give it to other functions as `db`.

    Threads and forked workers can share it, and it pickles as its path.
    """

    def __new__(cls, path: Path) -> Database:
        return super().__new__(cls, _values.path(path))

    def __init__(self, path: Path) -> None:
        self.path = os.path.abspath(path)

    @property
    def rules(self) -> Rules:
        """The rules that it was solved under."""
        return cast(Rules, json.loads(self._rules()))

    @property
    def totals(self) -> Totals:
        """How many hands and solutions it holds."""
        return cast(Totals, json.loads(self._totals()))

    def verify(self, *, threads: SupportsIndex | None = None) -> None:
        """Checks every checksum and solution, and solves every hand again. Damage raises `OSError`."""
        _rows(_native.verify(self, _options({}, threads=threads)))

    def __reduce__(self) -> tuple[type[Database], tuple[str]]:
        return type(self), (self.path,)

    def __repr__(self) -> str:
        return f"Database({self.path!r})"
