"""Runs the recipes of docs/exploring.md straight from its text. `make24` and `sqlite3` must be on PATH."""

import json
import re
import sqlite3
import subprocess
from contextlib import closing
from pathlib import Path

import pandas as pd
import pytest

PAGE = (Path(__file__).parents[2] / "docs" / "exploring.md").read_text(encoding="utf-8")
# A block of code, and the block of text below it if it shows what it prints.
RECIPES = re.findall(r"```(sh|python)\n(.*?)```\n(?:\n```text\n(.*?)```)?", PAGE, re.DOTALL)


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def shell(script):
    return subprocess.run(["sh", "-ec", script], check=True, stdout=subprocess.PIPE, text=True).stdout


def recipe(words):
    """The one block of code that holds these words."""
    [code] = [code for _, code, _ in RECIPES if words in code]
    return code


def expected_rows(flags):
    """The typed cells of each hand, from the tool's JSON."""
    records = map(json.loads, shell(f"make24 list {flags} --format json").splitlines())
    return [
        (" ".join(map(str, record["hand"])), record["solvable"], next(iter(record["solutions"]), None))
        + (record["needs_fractions"], record["difficulty"], record["level"])
        for record in records
    ]


def test_each_recipe_prints_what_the_page_shows(capsys):
    names = {}
    for language, code, shown in RECIPES:
        if language == "sh":
            printed = shell(code)
        else:
            exec(code, names)
            printed = capsys.readouterr().out
        assert printed == shown, code
    assert len(RECIPES) == PAGE.count("```sh") + PAGE.count("```python") > 0


# One solution leaves whole columns empty, and a hand of one card looks like a number.
@pytest.mark.parametrize("flags", ["", "--preset make-ten --solutions one", "--cards 1 --deck 20..30"])
def test_the_typed_tables_hold_the_values_of_the_json(flags):
    shell(recipe("make24 generate").replace(" --out data", f" {flags} --out data"))
    columns = ["hand", "solvable", "solution", "needs_fractions", "difficulty", "level"]
    expected = expected_rows(flags)

    shell(recipe("CREATE TABLE"))
    with closing(sqlite3.connect("make24.db")) as database:
        assert database.execute(f"SELECT {', '.join(columns)} FROM hands ORDER BY rowid").fetchall() == expected

    names = {}
    exec(recipe("import pandas").split("\nprint(")[0], names)
    rows = names["hands"].reset_index()[columns].itertuples(index=False)
    assert [tuple(None if cell is pd.NA else cell for cell in row) for row in rows] == expected
