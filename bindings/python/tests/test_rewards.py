"""The rewards, called as TRL and verl call them."""

import json
import random
import runpy

import numpy as np
import pytest

import make24
from make24._reply import text_of
from make24.rewards import compute_score, trl_reward

RIGHT = "<think>Try thirds.</think> <answer>8 / (3 - 8/3)</answer>"
PUZZLE = {"numbers": np.array([3, 3, 8, 8]), "target": np.int64(24)}


def scores(reply):
    return {compute_score("countdown", reply, PUZZLE), *trl_reward([reply], [PUZZLE["numbers"]])}


def test_as_trl_calls():
    rewards = trl_reward(
        prompts=["?"] * 5,
        completions=[RIGHT, RIGHT, "8/(3-8/3)", r"\boxed{3*8}", "<answer>no solution</answer>"],
        completion_ids=[[0]] * 5,
        nums=[[3, 3, 8, 8]] * 4 + [[1, 1, 1, 1]],
        target=[24, 25, 24, 24, 24],
        trainer_state=None,
        log_metric=print,
    )
    assert rewards == [1.0, 0.0, 0.0, 0.0, 1.0]
    assert {type(reward) for reward in rewards} == {float}


@pytest.mark.parametrize("target", [24, np.int64(24), np.array(24), np.array([24, 24]), (24.0, 24.0)])
def test_the_target_is_a_column_or_one_value(target):
    assert trl_reward([RIGHT] * 2, np.array([[3, 3, 8, 8]] * 2), target) == [1.0, 1.0]


def test_as_verl_loads_and_calls():
    score = runpy.run_path(make24.rewards.__file__)["compute_score"]
    for puzzle in (PUZZLE, json.dumps({"numbers": [3, 3, 8, 8], "target": 24})):
        assert score(data_source="", solution_str=RIGHT, ground_truth=puzzle, extra_info={}, reward_router_address="")


def test_the_rules_can_be_countdown_s():
    assert trl_reward([RIGHT] * 2, [[3, 3, 8, 8]] * 2, 24, whole_steps=[False, True]) == [1.0, 0.0]
    assert trl_reward([r"\boxed{3*8}"], [[3, 3, 8, 8]], spare_cards=True) == [1.0]
    assert compute_score("", RIGHT, PUZZLE, whole_steps=True) == 0.0
    with pytest.raises(ValueError, match='whole_steps: "yes"'):
        compute_score("", RIGHT, PUZZLE, whole_steps="yes")
    assert compute_score("", r"\boxed{3*8}", PUZZLE, spare_cards=True) == 1.0


@pytest.mark.parametrize(
    "reply",
    [
        "\ud800\0" + RIGHT,
        b"\xff" + RIGHT.encode(),
        {"role": "assistant", "content": RIGHT},
        [{"role": "user", "content": "?"}, {"role": "assistant", "content": RIGHT}],
        np.array([{"role": "assistant", "content": RIGHT}]),
        [{"role": "assistant", "content": [{"type": "image"}, {"type": "text", "text": RIGHT}]}],
    ],
)
def test_a_reply_has_many_shapes(reply):
    assert scores(reply) == {1.0}
    assert make24.check("3 3 8 8", reply, strict=True)["correct"]


def test_a_chat_is_read_as_the_tool_reads_it(root):
    for line in (root / "tests/cases/chats.jsonl").read_text().splitlines():
        case = json.loads(line)
        assert text_of(case["answer"]) == case["reply"], line


def test_no_reply_raises():
    shapes = [None, 24, float("nan"), [], [[]], [{}], [{"content": None}], [{"content": 24}], object(), np.ones(3)]
    earlier = [{"content": RIGHT}, {"content": "I give up."}]
    answers = ["8/(3-8/\ud8003)", "(" * 10**6, "9" * 10**6, "1+" * 10**5 + "1", "8/(3-3)+8", "9**9**9", "-" * 10**5]
    for reply in [*shapes, earlier, *(f"<answer>{answer}</answer>" for answer in answers)]:
        assert scores(reply) == {0.0}


def test_a_reward_is_a_strict_check_on_any_text():
    pieces = ["<answer>", "</answer>", "</think>", "\\boxed{", "}", "8/(3-8/3)", "=24", "\udfff", "无解", *"38(/\n "]
    luck = random.Random(1)
    replies = ["".join(luck.choices(pieces, k=luck.randrange(9))) for _ in range(20_000)]
    rewards = trl_reward(replies, [[3, 3, 8, 8]] * len(replies))
    assert rewards == [float(make24.check("3 3 8 8", reply, strict=True)["correct"]) for reply in replies]
    assert set(rewards) == {0.0, 1.0}


@pytest.mark.parametrize("reply", [RIGHT, None])
@pytest.mark.parametrize(
    ("numbers", "target"), [([], 24), (None, 24), ([3, 8.5], 24), ([3, 1001], 24), ([3, 8], None), ([3, 8], 10**7)]
)
def test_a_malformed_puzzle_raises(reply, numbers, target):
    with pytest.raises(ValueError, match="card|hand|target"):
        compute_score("", reply, {"numbers": numbers, "target": target})
    with pytest.raises(ValueError, match="card|hand|target"):
        trl_reward([reply], [numbers], [target])


def test_malformed_columns_raise():
    for puzzle in (None, "24", "{", [3, 8], {"numbers": [3, 8]}):
        with pytest.raises(ValueError, match="ground_truth"):
            compute_score("", RIGHT, puzzle)
    for columns in (([RIGHT], []), ([RIGHT], [[3, 8]], [24, 24]), (RIGHT, [[3, 8]]), ([RIGHT], None)):
        with pytest.raises(ValueError, match="one .*for each"):
            trl_reward(*columns)
