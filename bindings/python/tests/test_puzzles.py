"""A puzzle keeps its target and its rules from one function to the next."""

import json
import random
import re

import pytest

import make24

OPERATORS = ["+-*/", "+-", "+*", "+-*", "*/", "-*", "+-*/^", "+-*/!"]


def random_rules(chance):
    rules = dict(
        preset=chance.choice(["classic", "faces-one", "make-ten", "countdown", "krypto"]),
        cards=chance.randint(3, 4),
        ops=chance.choice(OPERATORS),
        targets=(chance.randint(0, 5), chance.randint(10, 40)),
    )
    return rules | {name: True for name in ("whole_steps", "spare_cards") if chance.random() < 0.4}


def outcome(row):
    """All that a puzzle decides. Its level depends on the deck too, which a row doesn't name."""
    return {key: value for key, value in row.items() if key not in ("difficulty", "level", "nearest")}


@pytest.mark.parametrize("seed", range(24))
def test_a_dealt_row_is_solved_and_graded_by_its_own_rules(tool, tmp_path, seed):
    rows = make24.deal(8, seed, unsolvable_share=0.25, threads=1, **random_rules(random.Random(seed)))
    assert len(rows) == 8
    for row in rows:
        assert outcome(make24.solve(row)) == outcome(row)
        assert make24.check(row, row["solutions"][0] if row["solvable"] else "no solution")["correct"]
        assert make24.check(row, "no solution")["correct"] != row["solvable"]
        assert make24.moves(row)["solvable"] == row["solvable"]
    (tmp_path / "rows.jsonl").write_text("\n".join(map(json.dumps, rows)))
    assert [make24.solve(row) for row in rows] == tool("solve --file", tmp_path / "rows.jsonl")


def test_a_row_s_rules_forbid_as_well_as_allow(tool):
    row = make24.solve([4, 6, 7, 7], ops="+-")
    assert make24.check(row, "4*6+7-7")["verdict"] == "illegal_operator"
    assert make24.hint(row, 2) == tool("solve 4 6 7 7 --ops +- --hint 2")[0]["hint"]


@pytest.mark.parametrize(
    ("puzzle", "options"),
    [
        ("1 2 3 4 = 36", {}),
        ("1,2,3,4=36", dict(target=36)),
        ({"hand": "1 2 3 4", "target": 36, "ops": "", "preset": None, "whole_steps": float("nan"), "id": object()}, {}),
        ("1 2 3 4 36", dict(target_last=True)),
        ([1, 2, 3, 4, 36], dict(target_last=True)),
    ],
)
def test_a_puzzle_brings_its_target(tool, puzzle, options):
    assert [make24.solve(puzzle, **options)] == tool("solve 1 2 3 4 --target 36")
    assert [make24.moves(puzzle, **options)] == tool("moves 1 2 3 4 --target 36")
    assert make24.hint(puzzle, 3, **options) == make24.hint("1 2 3 4", 3, target=36)
    assert make24.check(puzzle, "(1+2)*3*4", **options)["correct"]


def test_a_puzzle_s_own_rule_is_never_overruled():
    with pytest.raises(ValueError, match="36.*24"):
        make24.solve("1 2 3 4 = 36", target=24)
    with pytest.raises(ValueError, match="ops"):
        make24.check(make24.solve("1 2 3 4", ops="+-"), "1*2*3*4", ops="+-*/")
    with pytest.raises(ValueError, match="target"):
        make24.solve({"hand": [1, 2, 3, 4], "target": "many"})


def test_a_database_answers_only_its_own_game(tool, tmp_path):
    assert make24.query(make24.query("3 3 8 8")) == make24.query("3 3 8 8 = 24")
    row = make24.solve("4 6 7 7", ops="+-")
    for other in (row, "1 2 3 4 = 36", {"hand": "1234", "preset": "make-ten"}):
        with pytest.raises(ValueError, match="make24.solve"):
            make24.query(other)
    make24.generate(tmp_path, ops="+-")
    db = make24.Database(tmp_path)
    assert make24.query(row, db=db) == row == make24.solve("4 6 7 7", **db.rules)
    assert [make24.check("4 6 7 7", "4*6+7-7", db=db)] == tool("check 4 6 7 7 --answer 4*6+7-7 --db", tmp_path)


def test_jokers(tool):
    assert make24.query("1 1 7 ?") == make24.query([1, "joker", 7, 1]) == tool("query 1 1 7 ?")
    rows = make24.solve("13 13 王 ?")
    assert (len(rows), sum(row["solvable"] for row in rows)) == (91, 39)
    assert rows == tool("solve 13 13 ? ?")
    assert make24.solve("9 9 ? = 10", preset="make-ten") == tool("solve 9 9 ? --preset make-ten")
    for call in (make24.hint, lambda hand: make24.check(hand, "3*8")):
        with pytest.raises(ValueError, match="joker"):
            call("1 1 7 ?")


def test_a_sheet_of_given_puzzles_is_whole_and_in_order(tool_text, tmp_path):
    rows = make24.deal(13, seed=1, targets=(30, 99))
    lines = ["{} {} {} {} = {}".format(*row["hand"], row["target"]) for row in rows]
    puzzles = [*rows[:5], "1 1 1 1 = 50", *rows[5:], "1 1 1 2"]
    text = "\n".join([*lines[:5], "1 1 1 1 = 50", *lines[5:], "1 1 1 2"])
    (tmp_path / "own.txt").write_text(text)
    page = make24.worksheet(puzzles=puzzles, title="Quiz")
    assert page == make24.worksheet(puzzles=text, title="Quiz")
    assert page == tool_text("deal --format html --title Quiz --file", tmp_path / "own.txt")
    answers = re.findall(r"<tr>.*?</td><td>(.*?)</td>", page)
    assert [place for place, answer in enumerate(answers) if answer == "no solution"] == [5, 14]
    for puzzle, answer in zip(puzzles, answers, strict=True):
        assert make24.check(puzzle, answer)["correct"], (puzzle, answer)
    with pytest.raises(ValueError, match="2"):
        make24.worksheet(puzzles=["1 2 3 4", "1 x"])
    with pytest.raises((TypeError, ValueError), match="level"):
        make24.worksheet(puzzles=["1 2 3 4"], level=1)
