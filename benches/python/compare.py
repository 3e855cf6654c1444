"""Times dealing and scoring beside reasoning-gym's `countdown`, and prints Markdown. The argument is the tool."""

import os
import platform
import subprocess
import sys
import tempfile
import time
import timeit
from collections.abc import Callable
from pathlib import Path
from statistics import median

from make24.rewards import compute_score, trl_reward

ROWS = 1_000_000
GYM_ROWS = 500
RUNS = 3
#: reasoning-gym's settings for the puzzles that make24 deals here. Its default has 4 to 6 numbers.
SAME_PUZZLES = dict(min_numbers=4, max_numbers=4, min_value=1, max_value=99, min_target=1, max_target=100)
THOUGHT = "Let me try 12 + 7 = 19, and then 19 * 3 = 57. That is too high, so I will try another way.\n"


def process(*command: str) -> tuple[float, float]:
    """The rows a second and the peak MiB of a whole process that deals `ROWS`."""
    seconds, peak = [], 0
    for _ in range(RUNS):
        start = time.perf_counter()
        _, status, usage = os.wait4(subprocess.Popen(command).pid, 0)
        seconds.append(time.perf_counter() - start)
        assert status == 0, command
        peak = max(peak, usage.ru_maxrss)
    return ROWS / median(seconds), peak / (2**20 if sys.platform == "darwin" else 2**10)


def deal_with_make24(tool: str) -> dict[str, tuple[float, float]]:
    results = {}
    with tempfile.TemporaryDirectory() as folder:
        out = Path(folder, "rows")
        for flags in ("", " --format json", " --format json --solutions one"):
            command = f"deal --deck 1..99 --targets 1..100{flags}"
            results[f"make24 {command}"] = process(tool, *f"{command} --count {ROWS} --seed 1 --out".split(), str(out))
            with out.open() as lines:
                assert sum(1 for _ in lines) >= ROWS
    for extra in ("", ', solutions="one"'):
        call = f'make24.deal({ROWS}, 1, (1, 100), deck="1..99"{extra})'
        results[call] = process(sys.executable, "-c", f"import make24; assert len({call}) == {ROWS}")
    return results


def each(work: Callable[[], object], items: int) -> float:
    """The seconds that `work` takes for each of its items."""
    loops, _ = timeit.Timer(work).autorange()
    return median(timeit.repeat(work, number=loops, repeat=RUNS)) / loops / items


def reply_of_1_kb(answer: str) -> str:
    end = f"</think>\n<answer>{answer}</answer>"
    return ("<think>" + THOUGHT * 12)[: 1024 - len(end)] + end


def main(tool: str) -> None:
    # A child's peak memory starts from its parent's, so these run before the large import.
    dealt = deal_with_make24(tool)

    import reasoning_gym
    from reasoning_gym.utils import extract_answer

    def gym_rate(**settings: int) -> float:
        rows = reasoning_gym.create_dataset("countdown", size=GYM_ROWS, seed=1, **settings)
        return GYM_ROWS / timeit.timeit(lambda: list(rows), number=1)

    usual, same = gym_rate(), gym_rate(**SAME_PUZZLES)
    print(f"{platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}\n")
    print("| Dealing | Rows a second | Times its default | Times the same puzzles | Peak MiB, a million rows |")
    print("|---|---|---|---|---|")
    print(f"| reasoning-gym, its default | {usual:,.0f} | | | |")
    print(f"| reasoning-gym, the same puzzles | {same:,.0f} | | | |")
    for name, (rate, peak) in dealt.items():
        print(f"| `{name}` | {rate:,.0f} | {rate / usual:,.0f} | {rate / same:,.0f} | {peak:,.0f} |")

    # Both score the same right replies, to reasoning-gym's own default puzzles.
    gym = reasoning_gym.create_dataset("countdown", size=GYM_ROWS, seed=1)
    entries = list(gym)
    replies = [reply_of_1_kb(entry["answer"]) for entry in entries]
    puzzles = [entry["metadata"] for entry in entries]
    nums, targets = ([puzzle[key] for puzzle in puzzles] for key in ("numbers", "target"))
    scorers: dict[str, Callable[[], list[float]]] = {
        "reasoning-gym": lambda: list(map(gym.score_answer, map(extract_answer, replies), entries)),
        "`compute_score`": lambda: list(map(compute_score, replies, replies, puzzles)),
        "`trl_reward`": lambda: trl_reward(replies, nums, targets),
    }
    seconds = {name: each(score, GYM_ROWS) for name, score in scorers.items()}
    print(f"\n| Scoring a 1 KB reply | µs | Times as fast | Full marks, of {GYM_ROWS} |\n|---|---|---|---|")
    for name, score in scorers.items():
        ratio = seconds["reasoning-gym"] / seconds[name]
        print(f"| {name} | {seconds[name] * 1e6:,.1f} | {ratio:,.0f} | {score().count(1.0)} |")


if __name__ == "__main__":
    main(sys.argv[1])
