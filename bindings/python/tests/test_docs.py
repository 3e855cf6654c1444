"""The manual, the docstrings and the types are true."""

import doctest
import importlib.metadata
import re
from types import FunctionType, UnionType
from typing import Literal, Union, get_args, get_origin, get_type_hints, is_typeddict

import make24
from make24 import rewards, types


def run_page(path):
    """Runs a page's Python, but for the part that needs TRL, and returns its variables."""
    blocks = re.findall(r"```python\n(.*?)```", path.read_text("utf-8"), re.DOTALL)
    names = {}
    exec("".join(block for block in blocks if "from trl" not in block), names)
    return names


def test_the_manual_runs(root):
    names = run_page(root / "docs/research.md")
    train, test = ({tuple(row["hand"]) for row in names[name]} for name in ("train", "test"))
    assert train
    assert test
    assert train.isdisjoint(test)

    # TRL passes every column but the prompt by its name.
    rows, reward = names["examples"][:500], names["reward"]
    columns = {name: [row[name] for row in rows] for name in rows[0] if name != "prompt"}
    answers = [f"<answer>{row['solutions'][0] if row['solvable'] else 'no solution'}</answer>" for row in rows]
    prompts = [row["prompt"][0]["content"] for row in rows]
    assert set(columns["solvable"]) == {True, False}
    assert set(reward(prompts=prompts, completions=answers, **columns)) == {1.0}
    assert set(reward(prompts=prompts, completions=prompts, **columns)) == {0.0}
    assert set(reward(completions=[f"<answer>{prompt}</answer>" for prompt in prompts], **columns)) == {0.0}
    for row, answer in zip(map(names["verl_example"], rows), answers, strict=True):
        assert rewards.compute_score(row["data_source"], answer, row["reward_model"]["ground_truth"]) == 1.0


def test_the_docstrings_run():
    for module in (make24, rewards):
        failed, tried = doctest.testmod(module)
        assert not failed
        assert tried


def test_the_type_hints_can_be_read_at_run_time():
    public = [getattr(module, name) for module in (make24, rewards) for name in module.__all__]
    methods = [make24.Database.__init__, make24.Database.verify, rewards.Reward.__call__]
    functions = [each for each in public if isinstance(each, FunctionType)]
    assert make24.solve in functions
    for function in functions + methods:
        assert "return" in get_type_hints(function)


def test_the_wheel_has_its_readme(root):
    readme = root / "bindings/python/README.md"
    assert importlib.metadata.metadata("make24")["Description"].strip() == readme.read_text("utf-8").strip()
    assert run_page(readme)["puzzles"]


def test_the_wheel_has_the_licences(root):
    packed = {file.name: file.read_text() for file in importlib.metadata.files("make24") if "LICENSE" in file.name}
    assert packed == {name: (root / name).read_text() for name in ("LICENSE-MIT", "LICENSE-APACHE")}


def fits(value, kind):
    origin, parts = get_origin(kind), get_args(kind)
    if is_typeddict(kind):
        keys = get_type_hints(kind)
        has_keys = type(value) is dict and kind.__required_keys__ <= value.keys() <= keys.keys()
        return has_keys and all(fits(value[key], keys[key]) for key in value)
    if origin in (Union, UnionType):
        return any(fits(value, part) for part in parts)
    if origin is list:
        return type(value) is list and all(fits(item, parts[0]) for item in value)
    if origin is dict:
        return type(value) is dict and all(fits(key, parts[0]) and fits(value[key], parts[1]) for key in value)
    return value in parts if origin is Literal else type(value) is kind


def test_results_have_their_declared_types(tmp_path):
    answers = ["8/(3-8/3)", "8/(3-3)+8", "3+3=6\n6+8=15", "3*9", "3+3+8+8", "no solution", "?", "3^8"]
    variant = dict(ops="+-", whole_steps=True, spare_cards=True)
    results = {
        types.Record: [
            make24.query("3 3 8 8", hint=1),
            make24.solve("1 1 1 1", steps=True),
            make24.solve("1 2 3 4", "one", **variant),
        ],
        types.Grade: [
            make24.check("3 3 8 8", answer, explain=explain, whole_steps=whole_steps)
            for answer in answers
            for explain in (False, True)
            for whole_steps in (False, True)
        ]
        + [make24.check("3 3 8 8", "3*8", **variant)],
        types.Moves: [make24.moves("8/3 3 8"), make24.moves("3 2", ops="^!"), make24.moves("3 2", **variant)],
        types.Stats: [make24.stats(), make24.stats(cards=3, ops="+-", solutions="one")],
        types.Survey: [make24.survey(cards=2), make24.survey(1, cards=2)],
        types.Totals: [make24.generate(tmp_path, cards=2)],
    }
    for kind, values in results.items():
        assert {key for value in values for key in value} == get_type_hints(kind).keys()
        for value in values:
            assert fits(value, kind), value
    assert {grade["verdict"] for grade in results[types.Grade]} == set(get_args(types.Verdict))
