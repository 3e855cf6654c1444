"""The rewards, called as TRL and verl call them."""

import csv
import io
import json
import pickle
import random
import runpy

import numpy as np
import pytest

import make24
from make24._reply import text_of
from make24.rewards import compute_score, make_reward, trl_reward, verl_score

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
    ("options", "hand", "reply", "score"),
    [
        (dict(format_score=0.1), [3, 8], "<answer>3*8</answer>", 1.0),
        (dict(format_score=0.1), [3, 8], "<answer>3+8</answer>", 0.1),
        (dict(format_score=0.1), [3, 8], "<answer>4*6</answer>", 0.1),
        (dict(format_score=0.1), [3, 8], "<answer>no solution</answer>", 0.1),
        (dict(format_score=0.1), [3, 8], "<answer>3+</answer>", 0.0),
        (dict(format_score=0.1), [3, 8], "3*8", 0.0),
        (dict(thinking=True, format_score=0.1), [3, 8], "<answer>3*8</answer>", 0.0),
        (dict(thinking=True), [3, 8], "Hm.</think><answer>3*8</answer>", 1.0),
        (dict(unary_minus=True), [20, 44], "<answer>-20+44</answer>", 1.0),
        (dict(unary_minus=False), [20, 44], "<answer>-20+44</answer>", 0.0),
        (dict(ops="+-"), [3, 8], "<answer>3*8</answer>", 0.0),
        (dict(ops="+-"), [3, 8], "<answer>no solution</answer>", 1.0),
        (dict(ops="-^"), [1, 2, 5], "<answer>5^2-1</answer>", 1.0),
        (dict(preset="countdown"), [3, 8, 100], "<answer>3*8</answer>", 1.0),
        (dict(preset="faces-ten"), ["K", "Q", 4], "<answer>10+10+4</answer>", 1.0),
    ],
)
def test_every_way_to_give_an_option(options, hand, reply, score):
    puzzle = {"hand": hand, "target": 24}
    reward = pickle.loads(pickle.dumps(make_reward(**options)))
    assert reward([reply], hand=[hand], target=[24]) == [score]
    assert trl_reward([reply], hand=[hand], target=24, **options) == [score]
    assert trl_reward([reply], **{name: [value] for name, value in (puzzle | options).items()}) == [score]
    assert compute_score("", reply, puzzle, **options) == score
    assert compute_score("", reply, puzzle | options) == score


def test_a_made_reward_has_a_name_and_refuses_bad_options_at_once():
    assert pickle.loads(pickle.dumps(make_reward(ops=["add", "mul"]))).__name__ == "make24_reward"
    for options in (dict(format_score=2), dict(format_score=float("nan")), dict(thinking=0), dict(target=-1)):
        with pytest.raises(ValueError, match=next(iter(options))):
            make_reward(**options)
    with pytest.raises(TypeError, match="level"):
        make_reward(level=1)


def test_the_target_is_the_column_s_or_else_the_rules():
    ten = ["<answer>2*5</answer>"]
    assert make_reward(preset="make-ten")(ten, [[2, 5]]) == make_reward(target=10)(ten, [[2, 5]]) == [1.0]
    assert make_reward(preset="make-ten")(ten, [[2, 5]], [7]) == [0.0]
    assert compute_score("", ten[0], {"hand": [2, 5]}, preset="make-ten") == 1.0
    with pytest.raises(ValueError, match="no target"):
        make_reward(preset="countdown")(ten, [[2, 5]])
    with pytest.raises(ValueError, match="target is given twice"):
        make_reward(target=10)(ten, [[2, 5]], [7])


@pytest.mark.parametrize(
    "rules", [dict(preset="countdown"), dict(ops="+-"), dict(spare_cards=True), dict(ops="+-*/^!", target=0, cards=3)]
)
def test_a_dealt_row_brings_its_rules(rules):
    rows = make24.deal(20, seed=1, **rules) + make24.deal(5, seed=1)
    replies = [f"<answer>{row['solutions'][0]}</answer>" for row in rows]
    columns = {name: [row.get(name) for row in rows] for name in rows[0]}
    assert trl_reward(replies, **columns) == [1.0] * 25
    assert make_reward(**rules)(replies[:20], **{name: column[:20] for name, column in columns.items()}) == [1.0] * 20
    assert {compute_score("", reply, row) for reply, row in zip(replies, rows, strict=True)} == {1.0}


def test_rules_are_read_as_csv_spells_them():
    table = "hand,target,ops,whole_steps,spare_cards\n3 8,24,add sub,false,false\n3 8 9,24,,,true\n3 8 9,24,,,\n"
    rows = list(csv.DictReader(io.StringIO(table)))
    assert [compute_score("", "<answer>3*8</answer>", row) for row in rows] == [0.0, 1.0, 0.0]
    assert compute_score("", "<answer>none</answer>", rows[0], ops="-+") == 1.0
    with pytest.raises(ValueError, match="ops"):
        compute_score("", "<answer>3*8</answer>", rows[0], ops="+-*")


def test_a_reward_takes_the_rules_of_a_database(tmp_path):
    make24.generate(tmp_path / "db", preset="faces-ten", cards=3, ops="+-", target=21)
    rules = make24.Database(tmp_path / "db").rules
    reward = pickle.loads(pickle.dumps(make_reward(**rules)))
    replies = ["<answer>K+Q+1</answer>", "<answer>3*7*1</answer>"]
    assert reward(replies, hand=["K Q A", "1 3 7"], ops=["add sub", None]) == [1.0, 0.0]
    assert compute_score("", replies[0], {"hand": "K Q A"}, **rules) == 1.0


def test_a_data_set_may_mix_games_and_tasks():
    rewards = make_reward(format_score=0.1)(
        [r"\boxed{3*8}"] * 5,
        hand=[[3, 8], None, None, [3, 8, 9], "3 8 = 11"],
        nums=[None, None, [8, 3], None, None],
        target=[None, "Paris", 25, 24, None],
        spare_cards=[None, "no such rule", None, True, None],
    )
    assert rewards == [1.0, None, 0.1, 1.0, 0.1]
    assert compute_score("", RIGHT, {**PUZZLE, "hand": None, "ops": None, "preset": None}) == 1.0


def test_a_thought_that_was_cut_off_earns_nothing():
    replies = [f"Maybe <answer>3*8</answer>{' or not' * words}" for words in (0, 50)]
    assert trl_reward(replies, [[3, 8]] * 2) == make_reward(format_score=0.1)(replies, [[3, 8]] * 2) == [1.0, 0.0]
    assert make_reward(thinking=False)(replies, [[3, 8]] * 2) == [1.0, 1.0]
    assert [compute_score("", reply, {"hand": [3, 8], "target": 24}) for reply in replies] == [1.0, 0.0]


@pytest.mark.parametrize("thinking", [None, True, False])
@pytest.mark.parametrize("key", ["reasoning_content", "reasoning", "thinking"])
def test_thinking_that_was_taken_out_of_a_message_is_closed(thinking, key):
    answer = "<answer>3*8</answer>" + " Done." * 50
    parts = [{"type": "thinking", "thinking": "Hm."}, {"type": "text", "text": answer}]
    messages = [
        {key: "Hm.", "content": answer},
        {"content": parts},
        {key: answer, "content": ""},
        {key: None, "content": answer},
    ]
    chats = [[{"role": "assistant", **message}] for message in messages]
    assert make_reward(thinking=thinking)(chats, [[3, 8]] * 4) == [1.0, 1.0, 0.0, float(thinking is False)]
    assert make24.check([3, 8], chats[0], strict=True, thinking=thinking)["correct"]


def test_a_copy_of_the_prompt_earns_nothing():
    sentence = "If there is none, write <answer>no solution</answer>."
    task = f"Make 24 from 1 1 1 1. {sentence}"
    chat = [{"role": "system", "content": [{"type": "text", "text": sentence}]}, {"role": "user", "content": "1 1 1 1"}]
    replies = [task, sentence, "<answer>no solution</answer>"]
    for prompt in (task, chat, np.array(chat)):
        assert make_reward(format_score=0.1)(replies, [[1] * 4] * 3, prompts=[prompt] * 3) == [0.0, 0.0, 1.0]
        puzzle, extra_info = {"hand": [1] * 4, "target": 24}, {"raw_prompt": prompt}
        assert [compute_score("", reply, puzzle, extra_info) for reply in replies] == [0.0, 0.0, 1.0]


def test_verl_is_told_the_accuracy_apart_from_the_score():
    replies = [RIGHT, "<answer>3*8</answer>", "24"]
    for format_score in (0.1, 1.0):
        results = [verl_score("", reply, PUZZLE, {}, format_score=format_score) for reply in replies]
        assert results == [dict(score=1.0, acc=1.0), dict(score=format_score, acc=0.0), dict(score=0.0, acc=0.0)]


def test_the_hand_has_three_names_that_must_agree():
    for name in ("hand", "nums", "numbers"):
        assert trl_reward([RIGHT], **{name: [[3, 3, 8, 8]]}) == [1.0]
        assert compute_score("", RIGHT, {name: [3, 3, 8, 8], "target": 24}) == 1.0
    assert trl_reward([RIGHT], nums=[[3, 3, 8, 8]], hand=["8 3 8 3"]) == [1.0]
    with pytest.raises(ValueError, match="two hands"):
        trl_reward([RIGHT], nums=[[3, 3, 8, 8]], hand=[[1, 2, 3, 4]])


@pytest.mark.parametrize("name", ["targets", "Target", "taget", "traget", "hands", "wholeSteps", "operators", "op"])
def test_a_name_that_is_nearly_ours_is_refused(name):
    for call in (
        lambda: trl_reward([RIGHT], [[3, 3, 8, 8]], **{name: [98]}),
        lambda: make_reward()([RIGHT], [[3, 3, 8, 8]], **{name: [98]}),
        lambda: compute_score("", RIGHT, PUZZLE, **{name: 98}),
        lambda: compute_score("", RIGHT, {**PUZZLE, name: 98}),
    ):
        with pytest.raises(TypeError, match=f"`{name}`"):
            call()


def test_other_names_pass():
    names = "target_id pos answer solution level hard tags score ability environments log_extra memory_limit_mb"
    others = dict.fromkeys(names.split(), object())
    assert trl_reward([RIGHT], [[3, 3, 8, 8]], **others) == [compute_score("", RIGHT, PUZZLE, **others)] == [1.0]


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
        text = text_of(case["answer"])
        assert (text and text.removeprefix("</think>")) == case["reply"], line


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
    ("numbers", "target"), [([], 24), ("3 ?", 24), ([3, 8.5], 24), ([3, 1001], 24), ([3, 8], "many"), ([3, 8], 10**7)]
)
def test_a_malformed_puzzle_raises(reply, numbers, target):
    with pytest.raises(ValueError, match="card|hand|target"):
        compute_score("", reply, {"numbers": numbers, "target": target})
    with pytest.raises(ValueError, match="card|hand|target"):
        trl_reward([reply], [numbers], [target])


def test_malformed_columns_raise():
    for puzzle in (
        None,
        "24",
        "{",
        [3, 8],
        {"numbers": [3, 8]},
        {"hand": None, "target": 24},
        {"hand": [3, 8], "target": None},
    ):
        with pytest.raises(ValueError, match="ground_truth"):
            compute_score("", RIGHT, puzzle)
    for columns in (([RIGHT], []), ([RIGHT], [[3, 8]], [24, 24]), (RIGHT, [[3, 8]]), ([RIGHT], None)):
        with pytest.raises(ValueError, match="one .*for each"):
            trl_reward(*columns)
