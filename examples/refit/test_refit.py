"""Tests of the fit that need no times."""

import ast
import csv
import re
from pathlib import Path

import numpy as np
import pytest

from network import Batch, Race, Weights, random_weights
from refit import WEIGHTS_FILE, Times, cross_validate, fit_times, read_times, tenths
from ways import ways

with (Path(__file__).parents[2] / "data/hands.csv").open(encoding="utf-8") as table:
    ROWS = [row for row in csv.DictReader(table) if row["solvable"] == "true"][:400]
DIFFICULTIES: Times = {tuple(map(int, row["hand"].split())): float(row["difficulty"]) for row in ROWS}


def committed_weights() -> Weights:
    constants = re.findall(r"pub const (\w+): .*? = (.*?);\n", re.sub(r"//.*", "", WEIGHTS_FILE.read_text()), re.DOTALL)
    values = {name.lower(): ast.literal_eval(value) for name, value in constants}
    values["bias_and_slope"] = [values["bias"], values["slope"]]
    return Weights(*(np.array(values[name], np.float32) for name in Weights._fields))


def test_ways_count_each_commuted_step_once() -> None:
    assert [len(ways(hand)) for hand in [(1, 1, 1, 1), (3, 3, 8, 8), (1, 1, 1, 8)]] == [0, 1, 1]


def test_the_library_computes_the_model_that_is_fitted() -> None:
    ours = tenths(Race(Batch(list(DIFFICULTIES)), committed_weights()).scores)
    assert ours == pytest.approx([10 * difficulty for difficulty in DIFFICULTIES.values()], abs=1.01)


def test_the_gradient_matches_a_small_step() -> None:
    batch, random = Batch(list(DIFFICULTIES)[:20]), np.random.default_rng(0)
    weights = Weights(*(layer + random.normal(0, 0.1, layer.shape) for layer in random_weights(batch, 0)))
    gradient = Race(batch, weights).gradient(np.ones(20, np.float32))
    for name, layer, slope in zip(Weights._fields, weights, gradient, strict=True):
        nudge = random.normal(0, 1e-7, layer.shape)
        change = Race(batch, weights._replace(**{name: layer + nudge})).scores - Race(batch, weights).scores
        assert change.sum() == pytest.approx((slope * nudge).sum(), rel=1e-3), name


def test_a_fit_ranks_hands_that_it_never_saw_and_cannot_rank_noise() -> None:
    noise = dict(zip(DIFFICULTIES, np.random.default_rng(0).random(len(ROWS)), strict=True))
    assert cross_validate(DIFFICULTIES, lambda seen: fit_times(seen, 0.003), folds=2) > 0.85
    assert cross_validate(noise, lambda seen: fit_times(seen, 0.003), folds=2) < 0.2


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("hand,seconds\n", "needs the columns"),
        ("Puzzles,AMT (s)\n1 1 1 1,5\n", "not a solvable"),
        ("Puzzles,AMT (s)\n1 1 1 8,nan\n", "time is a number"),
        ("Puzzles,AMT (s)\n1 1 1 8,5\n", "at least 100"),
    ],
)
def test_a_bad_file_of_times_is_refused(tmp_path: Path, text: str, fault: str) -> None:
    (tmp_path / "times.csv").write_text(text)
    with pytest.raises(ValueError, match=fault):
        read_times(tmp_path / "times.csv")
