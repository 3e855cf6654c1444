"""The types of arguments and results. A result is a plain dict with the keys of the tool's JSON."""

import sys
from collections.abc import Iterable, Mapping, Sequence
from os import PathLike
from typing import Literal, SupportsFloat, SupportsIndex, TypeAlias, TypedDict

from make24._native import Table

if sys.version_info >= (3, 11):
    from typing import Unpack as Unpack
else:
    from typing_extensions import Unpack as Unpack

Number: TypeAlias = SupportsIndex | SupportsFloat | str
Hand: TypeAlias = str | Iterable[Number]
#: A hand, text such as "1 2 3 4 = 36", or a record: a mapping with `hand`, and perhaps its own target and rules.
Puzzle: TypeAlias = Hand | Mapping[str, object]
Message: TypeAlias = Mapping[str, object]
Reply: TypeAlias = str | bytes | Message | Sequence[Message] | None
#: One number, a pair with both ends included, or a `range`.
Span: TypeAlias = SupportsIndex | Sequence[SupportsIndex]
Path: TypeAlias = str | PathLike[str]
Lang: TypeAlias = Literal["en", "zh"]
Order: TypeAlias = Literal["hand", "difficulty", "solutions"]
Solutions: TypeAlias = Literal["all", "one"]
Verdict: TypeAlias = Literal[
    "correct",
    "illegal_operator",
    "syntax",
    "wrong_cards",
    "division_by_zero",
    "illegal_step",
    "wrong_value",
    "wrong_claim",
]


class RuleOptions(TypedDict, total=False):
    """The rules: a preset, and what overrides it. Any option that is `None` counts as left out."""

    preset: Literal["classic", "faces-one", "faces-ten", "make-ten", "countdown", "krypto"] | None
    target: SupportsIndex | None
    cards: SupportsIndex | None
    deck: str | None
    #: Signs such as "+-", or a list of signs or of names such as "add".
    ops: str | Iterable[str] | None
    whole_steps: bool | None
    spare_cards: bool | None
    #: What A, T, J, Q and K count, as in a database's `rules`. By default the preset decides.
    letters: Mapping[str, int] | None


class TableOptions(RuleOptions, total=False):
    """Where the hands come from: rules, or in their place `db`, a `Database` or its folder."""

    db: Table | Path | None
    solutions: Solutions | None
    threads: SupportsIndex | None


class FilterOptions(TableOptions, total=False):
    """Which hands are wanted. Every condition must hold."""

    solvable: bool | None
    level: Span | None
    #: From A% up to B% of the solvable puzzles, easiest first.
    percentile: Sequence[float] | None
    technique: str | Iterable[str] | None
    with_cards: Number | Iterable[Number] | None
    needs_fractions: bool | None
    #: Solvable hands that have no solution without each of these, given as signs or as names such as "div".
    needs_op: str | Iterable[str] | None
    solution_count: Span | None
    #: Exactly so many cards of 25 or more.
    large: SupportsIndex | None
    exclude: Iterable[Puzzle] | None
    only: Iterable[Puzzle] | None


class Nearest(TypedDict):
    """The whole number nearest the target that an unsolvable hand can make."""

    value: int
    solution: str


class _Variant(TypedDict, total=False):
    """The rules that a result was found under. Each is there only if it differs from the classic game."""

    ops: str
    whole_steps: bool
    spare_cards: bool


class _RecordExtras(_Variant, total=False):
    steps: list[str]
    hint: str
    nearest: Nearest


class Record(_RecordExtras):
    """A hand and its solutions, easiest first. Under `solutions="one"` the ratings are `None`."""

    hand: list[int]
    target: int
    solvable: bool
    solutions: list[str]
    complete: bool
    needs_fractions: bool | None
    difficulty: float | None
    level: int | None
    techniques: list[str] | None


class Step(TypedDict):
    """A step of the working. It is `dead` if the target could be made before it, and can't now."""

    text: str
    status: Literal["alive", "dead", "false", "illegal", "wrong_cards"]


class _Explanation(_Variant, total=False):
    steps: list[Step]
    fatal_step: int | None
    solution: str | None


class Grade(_Explanation):
    """The grade of a reply. `steps`, `fatal_step` and `solution` come with `explain=True`."""

    hand: list[int]
    target: int
    correct: bool
    verdict: Verdict
    value: str | None
    message: str
    expression: str | None


class Move(TypedDict):
    """A legal step, the numbers that it leaves, and whether they can make the target."""

    left: str
    op: Literal["+", "-", "*", "/", "^", "!"]
    #: `None` for a factorial.
    right: str | None
    value: str
    numbers: list[str]
    solvable: bool


class Moves(_Variant):
    """A position and its steps. Numbers are text that `Fraction` reads."""

    numbers: list[str]
    target: int
    solvable: bool
    moves: list[Move]


class _OtherOps(TypedDict, total=False):
    ops: str


class Rules(_OtherOps):
    """The rules that a table was solved under. It has `ops` only if they are not the classic four."""

    target: int
    cards: int
    deck: str
    whole_steps: bool
    spare_cards: bool
    letters: dict[str, int]


class Totals(TypedDict):
    """What a table holds."""

    hands: int
    solvable: int
    unsolvable: int
    solutions: int | None


class Share(TypedDict):
    """So many of a total are solvable."""

    total: int
    solvable: int


class Form(TypedDict):
    """A shape such as `(a+b-c)*d`, and how many hands it solves."""

    form: str
    hands: int


class Stats(Totals):
    """The statistics of a table. What it is too large or too bare for is `None`, and `left_out` says why."""

    rules: Rules
    needs_fractions: int | None
    #: For each operator's sign, the solvable hands that have no solution without it.
    needs_op: dict[str, int] | None
    deals: Share
    draws: Share
    solution_counts: dict[str, int] | None
    levels: dict[str, int] | None
    techniques: dict[str, int] | None
    by_card: dict[str, Share]
    by_card_deals: dict[str, Share]
    luckiest_cards: dict[str, list[int]]
    hardest: list[Record] | None
    hardest_tied: int | None
    most_solutions: list[Record] | None
    fraction_hands: list[list[int]] | None
    last_steps: dict[str, int] | None
    forms: list[Form] | None
    top_six_forms: int | None
    taught_six_forms: int | None
    left_out: list[str]


class SurveyedTarget(TypedDict):
    """A target, and the hands and the deals that make it."""

    target: int
    solvable: int
    deals_solvable: int


class SurveyedHand(TypedDict):
    """A hand, how many of the targets it makes, and the least that it can't."""

    hand: list[int]
    targets: int
    deals: int
    first_missed: int | None


class Survey(TypedDict):
    """What every hand makes of a range of targets."""

    hands: int
    deals: int
    solvable_pairs: int
    perfect_hands: int
    targets: list[SurveyedTarget]
    furthest: list[SurveyedHand]
