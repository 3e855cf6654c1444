"""Python and the tool give the same answers."""

import csv
import json
from itertools import combinations_with_replacement

import pytest

import make24

HANDS = list(combinations_with_replacement(range(1, 14), 4))


def cases(path):
    with path.open(encoding="utf-8") as lines:
        if path.suffix == ".jsonl":
            return [json.loads(line) for line in lines]
        return list(csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE))


def options(flags):
    """`--target 100 --strict` as keyword arguments."""
    pairs = ((*flag.split(), True)[:2] for flag in flags.split("--")[1:])
    return {name.replace("-", "_"): int(value) if str(value).isdigit() else value for name, value in pairs}


@pytest.fixture
def all_hands(tmp_path):
    path = tmp_path / "hands.txt"
    path.write_text("".join("{} {} {} {}\n".format(*hand) for hand in HANDS))
    return path


@pytest.mark.parametrize(
    ("command", "flags"),
    [
        ("query", ""),
        ("query", "--hint 2 --lang zh"),
        ("solve", "--steps"),
        ("solve", "--target 17 --whole-steps --spare-cards --solutions one"),
        ("solve", "--ops +-*"),
        ("moves", ""),
    ],
)
def test_all_classic_hands(tool, all_hands, command, flags):
    rows = [getattr(make24, command)(hand, **options(flags)) for hand in HANDS]
    assert len(rows) == 1820
    assert rows == tool(f"{command} {flags} --file", all_hands)


@pytest.mark.parametrize("name", ["answers.tsv", "replies.jsonl"])
def test_the_cases_of_answers(tool, root, name):
    rows = cases(root / "tests/cases" / name)
    assert len(rows) > 30
    for row in rows:
        grade = make24.check(row["hand"], row["answer"], explain=True, **options(row["flags"]))
        assert grade["verdict"] == row["verdict"], row
        assert [grade] == tool(f"check --explain {row['flags']}", row["hand"], "--answer", row["answer"])


def test_the_cases_of_hands(root):
    rows = cases(root / "tests/cases/hands.tsv")
    assert len(rows) >= 20
    for row in rows:
        if row["read_as"].startswith("error"):
            with pytest.raises(ValueError, match="card|doesn't hold"):
                make24.query(row["typed"])
        else:
            assert make24.query(row["typed"])["hand"] == [int(card) for card in row["read_as"].split()]


@pytest.mark.parametrize(
    ("flags", "keywords"),
    [
        ("", {}),
        ("--deck 1..99 --targets 1..100", dict(deck="1..99", targets=(1, 100))),
        ("--deck 1..99 --targets 1..100 --threads 2", dict(deck="1..99", targets=range(1, 101), threads=1)),
        ("--unsolvable-share 0.25 --sort difficulty", dict(unsolvable_share=0.25, sort="difficulty")),
        ("--level 1..3 --technique 3x8 --no-fractions", dict(level=(1, 3), technique="3x8", needs_fractions=False)),
        ("--with K --solution-count 2 --sort hand", dict(with_cards=["K"], solution_count=2, sort="hand")),
        ("--preset countdown --targets 100..999", dict(preset="countdown", targets=[100, 999])),
        ("--preset countdown --large 2", dict(preset="countdown", large=2)),
        ("--ops +- --percentile 0..50.5 --shuffle", dict(ops=["add", "-"], percentile=(0, 50.5), shuffle=True)),
        ("--preset krypto", dict(preset="krypto")),
        ("--needs-op div --needs-op sub", dict(needs_op=["div", "-"])),
        ("--needs-fractions --repeat", dict(needs_fractions=True, repeat=True)),
    ],
)
def test_a_seeded_deal(tool, flags, keywords):
    assert make24.deal(40, seed=7, **keywords) == tool(f"deal --count 40 --seed 7 {flags}")


def test_lists_statistics_hints_and_worksheets(tool, tool_text):
    assert make24.list_hands() == tool("list")
    assert make24.list_hands(solvable=False, preset="make-ten") == tool("list --unsolvable --preset make-ten")
    assert make24.list_hands(needs_fractions=False) == tool("list --no-fractions")
    hardest = make24.list_hands(needs_fractions=True, sort="difficulty", reverse=True)
    assert hardest == tool("list --needs-fractions --sort difficulty --reverse")
    assert make24.stats(deck="1..9") == json.loads(tool_text("stats --deck 1..9 --format json"))
    assert [make24.stats(with_cards=7, needs_op="/")] == tool("stats --with 7 --needs-op /")
    assert make24.hint("3 3 6 10", 3, "zh") == tool("query 3 3 6 10 --hint 3 --lang zh")[0]["hint"]
    assert make24.worksheet(seed=3, sheets=2, lang="zh") == tool_text("deal --seed 3 --sheets 2 --lang zh")


def test_a_sheet_s_number_is_a_seed(tool_text):
    assert make24.deal(12, "944362-2") == make24.deal(24, 944362)[12:]
    assert make24.worksheet(seed="944362-2") == tool_text("deal --seed 944362-2 --format html")


def test_a_sheet_of_a_teacher_s_own_hands(tool_text, tmp_path):
    own = ["3 3 8 8", "1 2 3 4", "A 5 5 5"]
    (tmp_path / "own.txt").write_text("\n".join(own))
    printed = tool_text("deal --seed 1 --title <Class> --only", tmp_path / "own.txt")
    assert make24.worksheet(seed=1, only=own, title="<Class>") == printed


def test_a_need_for_ratings_implies_all_solutions(tool):
    hinted = make24.solve("25 50 75 100 3 6", hint=1, preset="countdown", target=952)
    assert [hinted] == tool("solve 25 50 75 100 3 6 --hint 1 --preset countdown --target 952")
    for flags in ("--level 1", "--sort difficulty"):
        assert make24.list_hands(cards=6, deck="1..2", **options(flags)) == tool(f"list --cards 6 --deck 1..2 {flags}")
    with pytest.raises(ValueError, match="all solutions"):
        make24.hint(range(1, 8))


def test_a_hint_from_a_table_that_cannot_be_rated_blames_the_operators(tmp_path):
    make24.generate(tmp_path / "db", ops="+!", cards=2)
    with pytest.raises(ValueError, match="operators"):
        make24.query("3 8", db=tmp_path / "db", hint=1)


@pytest.mark.parametrize(
    ("answer", "flags", "correct"),
    [
        ("<answer>44-20</answer>", "--thinking", False),
        ("Hm.</think><answer>44-20</answer>", "--thinking", True),
        ("-20+44", "--unary-minus", True),
        ("44-20", "--ops +*", False),
    ],
)
def test_the_grader_s_options(tool, answer, flags, correct):
    grade = make24.check("20 44", answer, **options(flags))
    assert grade["correct"] == correct
    assert [grade] == tool(f"check 20 44 {flags}", f"--answer={answer}")


def test_a_factorial_has_no_right_number(tool):
    moves = make24.moves("4 1", ops="*!")
    assert [moves] == tool("moves 4 1 --ops *!")
    assert {move["right"] for move in moves["moves"] if move["op"] == "!"} == {None}


@pytest.mark.parametrize(
    ("flags", "keywords"),
    [
        ("", {}),
        ("--target 10 --ops +-", dict(target=10, ops="+-")),
        ("--targets 0..9 --preset make-ten", dict(targets=range(10), preset="make-ten", threads=1)),
        ("--preset countdown --cards 3", dict(preset="countdown", cards=3)),
    ],
)
def test_a_survey(tool, flags, keywords):
    assert [make24.survey(**keywords)] == tool(f"survey {flags}")


def test_the_version(tool_text):
    assert tool_text("--version").split() == ["make24", make24.__version__]


def test_a_database(tool, tool_text, tmp_path):
    ours, theirs = tmp_path / "ours", tmp_path / "theirs"
    totals = make24.generate(ours, preset="faces-one")
    tool_text("generate --preset faces-one --out", theirs)
    assert {file.name: file.read_bytes() for file in ours.iterdir()} == {
        file.name: file.read_bytes() for file in theirs.iterdir()
    }
    db = make24.Database(theirs)
    db.verify()
    assert (totals["hands"], totals["solvable"]) == (715, 566)
    assert (db.totals, db.rules["deck"]) == (totals, "1x16,2..10")
    assert [make24.query("K 5 5 5", db=db)] == tool("query K 5 5 5 --db", ours)
    assert make24.deal(5, seed=1, db=ours) == tool("deal --count 5 --seed 1 --db", ours)
