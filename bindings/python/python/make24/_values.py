"""What users hold, as the plain values that the native module reads.

Those are None, bools, numbers, text, and lists, tuples or dicts of them. Anything else becomes an `Unreadable`, which
the library refuses by the option's name. This is done in Python because the native module must call no Python code.
"""

import math
import operator
import os
import reprlib
from collections.abc import Callable, Iterator, Mapping
from fractions import Fraction
from itertools import islice
from typing import Any, cast

from make24._native import Table, Unreadable, is_plain

# More than any hand or position has, so that an endless iterator ends.
_MAX_ITEMS = 100
# The size of the numerator and the denominator of a position's numbers.
_MAX_BITS = 127
# The options that take a `range` for its two ends.
_SPANS = ("level", "solution_count", "targets")
# What a record brings, when it is given in place of a hand.
_OWN_RULES = ("preset", "target", "ops", "whole_steps", "spare_cards")


def options(given: Mapping[str, object], **more: object) -> dict[str, object]:
    """Keyword arguments: those that were `given` by any name, and the `more` that a signature names."""
    keywords = {**given, **{name: value for name, value in more.items() if value is not None}}
    for name, value in keywords.items():
        if not is_plain(value) or (name == "db" and value is not None):
            keywords[name] = _option(name, value)
    return keywords


def _option(name: str, value: object) -> object:
    if name == "db":
        return value if isinstance(value, Table) else path(value)
    if name in ("exclude", "only"):
        return _each(value, _hand_alone)
    if name == "letters" and isinstance(value, Mapping):
        return {str(letter): _single(counts) for letter, counts in value.items()}
    if isinstance(value, range) and name in _SPANS:
        return (value.start, value.stop - 1) if value.step == 1 else _unreadable(value)
    return plain(value)


def plain(value: Any) -> object:
    """One value, or a short tuple of them, such as a hand."""
    if is_plain(value):
        return tuple(value) if type(value) is list else value
    if hasattr(value, "tolist"):
        value = value.tolist()
    items = _few(value)
    if items is None:
        return _single(value)
    return items if is_plain(items) else tuple(map(_single, items))


def puzzle(value: Any, cards: Callable[[object], object] = plain) -> object:
    """A hand, or a record with its own target and rules. `cards` converts the hand."""
    if not _is_record(value):
        return cards(value)
    rules = {name: plain(value[name]) for name in _OWN_RULES if name in value and not _is_nan(value[name])}
    return {"hand": cards(value["hand"]), **rules}


def puzzles(value: object) -> object:
    """Text with a puzzle to a line, or any number of hands and records."""
    return _each(value, puzzle)


def plain_each(values: list[object]) -> list[object]:
    """A column of values, which is nearly always plain as it is."""
    return values if all(map(is_plain, values)) else [plain(value) for value in values]


def _single(value: Any) -> object:
    # NumPy's scalars have this method too.
    if hasattr(value, "tolist"):
        value = value.tolist()
    if value is None or isinstance(value, bool | str):
        return value
    match _ratio(value):
        case (whole, 1):
            return whole
        # A float would round some fractions to a whole number, and can't hold others at all.
        case (top, bottom) if abs(top // bottom) < 2**53 and not (top / bottom).is_integer():
            return top / bottom
    return _unreadable(value)


def _ratio(value: Any) -> tuple[int, int] | None:
    """Any kind of finite number as an exact fraction. A bool is no number."""
    if isinstance(value, bool):
        return None
    try:
        top, bottom = value.as_integer_ratio() if hasattr(value, "as_integer_ratio") else (value, 1)
        return int(operator.index(top)), int(operator.index(bottom))
    except (TypeError, ValueError, OverflowError):
        return None


def _items(value: Any) -> Iterator[object] | None:
    """The items of a list, an array or the like. Text, bytes and dicts iterate too, but not as they are meant."""
    if isinstance(value, (str, bytes, bytearray, dict)):
        return None
    try:
        return iter(value)  # type: ignore[no-any-return]
    except TypeError:
        return None


def _few(value: object) -> tuple[object, ...] | None:
    items = _items(value)
    if items is None:
        return None
    first = tuple(islice(items, _MAX_ITEMS + 1))
    return first if len(first) <= _MAX_ITEMS else None


def _is_record(value: object) -> bool:
    # Asking for a `Mapping` is slow, so the usual types are told apart first.
    is_mapping = type(value) is dict or (type(value) not in (list, tuple, str) and isinstance(value, Mapping))
    return is_mapping and "hand" in cast(Mapping[object, object], value)


def _is_nan(value: object) -> bool:
    """pandas writes NaN for a key that only other rows have."""
    return isinstance(value, float) and math.isnan(value)


def _hand_alone(value: Any) -> object:
    return plain(value["hand"] if _is_record(value) else value)


def _each(value: object, convert: Callable[[object], object]) -> object:
    """Any number of hands or records, such as the rows of an earlier deal."""
    items = _items(value)
    if items is None:
        return _single(value)
    hands = []
    for hand in map(convert, items):
        hands.append(hand)
        # The library will refuse this one, and the rest may be endless.
        if not isinstance(hand, (tuple, str, dict)):
            break
    return hands


def position(value: object) -> str | tuple[str, ...]:
    """Text, or the text of each number."""
    if isinstance(value, str):
        return value
    items = _few(value)
    if items is None:
        raise ValueError(f'{_shown(value)} is not a position, such as ["8/3", 3, 8]')
    return tuple(map(_exact_text, items))


def _exact_text(number: object) -> str:
    if isinstance(number, str):
        return number
    ratio = _ratio(number)
    if ratio is None or max(map(int.bit_length, ratio)) > _MAX_BITS:
        raise ValueError(f"{_shown(number)} is not a number within the limit, such as 8, -2 or Fraction(8, 3)")
    # A float goes as it prints, so that the library can tell 4.8 from a rounded 8/3.
    is_float = hasattr(number, "is_integer") and not hasattr(number, "denominator")
    return str(number) if is_float else str(Fraction(*ratio))


def path(value: Any) -> str:
    """A path that the file system can encode."""
    try:
        return os.fsdecode(os.fsencode(value))
    except (TypeError, ValueError):
        raise ValueError(f"{_shown(value)} is not a path") from None


def _unreadable(value: object) -> Unreadable:
    return Unreadable(_shown(value))


def _shown(value: object) -> str:
    try:
        return reprlib.repr(value)
    except ValueError:
        # Python won't print an integer of thousands of digits.
        return "this value"
