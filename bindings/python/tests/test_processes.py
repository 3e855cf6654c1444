"""Threads, workers and Ctrl-C. Each script has a process of its own, so that a hang is a failure."""

import os
import subprocess
import sys
import textwrap

import pytest

posix = pytest.mark.skipif(os.name != "posix", reason="needs fork and signals")


def run(script, folder, *words):
    path = folder / "script.py"
    path.write_text(textwrap.dedent(script))
    done = subprocess.run([sys.executable, path, *words], cwd=folder, capture_output=True, text=True, timeout=120)
    assert (done.returncode, done.stdout) == (0, "done\n"), done.stderr
    assert "panicked" not in done.stderr


@pytest.mark.parametrize("method", [pytest.param("fork", marks=posix), "spawn"])
def test_workers_agree_with_a_parent_that_used_threads(tmp_path, method):
    script = """
        import functools, multiprocessing, sys
        import make24
        from make24.rewards import compute_score, make_reward, trl_reward

        if __name__ == "__main__":
            make24.generate("db", "one", deck="1..30")
            db = make24.Database("db")
            deal = functools.partial(make24.deal, 50, targets=(1, 100), deck="1..99")
            query = functools.partial(make24.query, db=db)
            right = "<answer>3*8</answer>"
            deals = [deal(seed) for seed in range(4)]
            with multiprocessing.get_context(sys.argv[1]).Pool(2) as pool:
                assert pool.map(deal, range(4)) == deals
                assert pool.apply(query, ["1 2 3 30"]) == query("1 2 3 30")
                assert pool.apply(trl_reward, [[right], [[3, 8]]]) == [1.0]
                assert pool.apply(make_reward(0.1, target=11), [[right], [[3, 8]]]) == [0.1]
                assert pool.apply(compute_score, ["", right, {"numbers": [3, 8], "target": 24}]) == 1.0
            print("done")
    """
    run(script, tmp_path, method)


@posix
def test_forked_workers_share_an_open_database(tmp_path):
    script = """
        import multiprocessing
        import make24

        def read(rows):
            return all(make24.query(row["hand"], db=db) == row for row in rows)

        make24.generate("db", "one", deck="1..30")
        db = make24.Database("db")
        with multiprocessing.get_context("fork").Pool(4) as pool:
            assert all(pool.map(read, [make24.deal(5000, seed=1, db=db)] * 4))
        print("done")
    """
    run(script, tmp_path)


@posix
@pytest.mark.parametrize(
    "call",
    [
        "make24.deal(10**7, cards=6, deck='1..99', targets=(1, 10**6))",
        "make24.generate('db', cards=8, target=999983)",
        "make24.stats(cards=8, target=999983)",
        "make24.list_hands(cards=8, target=999983)",
        "make24.survey(cards=6, deck='1..15', targets=(1, 10**4))",
        "make24.deal(1, exclude=itertools.repeat([1.0, 2, 3, 4]))",
        "make24.deal(1, exclude=itertools.repeat([Fraction(1), 2, 3, 4]))",
        "make24.rewards.trl_reward(['<answer>no solution</answer>'] * 10**5, [range(1, 8)] * 10**5, 999983)",
    ],
)
def test_ctrl_c_stops_hours_of_work(tmp_path, call):
    # The timer is a Python thread, so it fires only if the call has released the lock.
    script = f"""
        import itertools, os, signal, threading
        from fractions import Fraction
        import make24

        signal.signal(signal.SIGINT, signal.default_int_handler)
        threading.Timer(0.3, os.kill, [os.getpid(), signal.SIGINT]).start()
        try:
            {call}
        except KeyboardInterrupt:
            assert os.listdir() == ["script.py"]
            assert len(make24.deal(3)) == 3
            print("done")
    """
    run(script, tmp_path)


@pytest.mark.parametrize(
    "call",
    [
        "make24.query('3 3 8 8')",
        "make24.solve(range(1, 6))",
        "make24.moves([Fraction(8, 3), 3, 8])",
        "make24.list_hands()",
        "make24.stats(cards=8, target=999983)",
        "make24.deal(1, exclude=([Fraction(card)] * 4 for card in range(999)))",
        "make24.rewards.trl_reward(['<answer>3*8</answer>'], [[Fraction(3), 8]])",
    ],
)
def test_a_program_can_exit_while_a_daemon_thread_is_in_a_call(tmp_path, call):
    script = f"""
        import threading, time
        from fractions import Fraction
        import make24

        class SlowExit:
            # It gives the lock up once Python is shutting down, so that the threads wake and are ended.
            def __del__(self, sleep=time.sleep):
                sleep(0.1)

        def work():
            while True:
                {call}

        for _ in range(4):
            threading.Thread(target=work, daemon=True).start()
        time.sleep(0.1)
        time.slow_exit = SlowExit()
        print("done")
    """
    run(script, tmp_path)


@pytest.mark.parametrize("call", ["solve(hand, target=999983)", "check(hand, 'no solution', target=999983)"])
def test_one_large_hand_lets_other_threads_run(tmp_path, call):
    # With so long an interval, a thread runs only when another gives the lock up.
    script = f"""
        import sys, threading
        from make24 import check, solve

        sys.setswitchinterval(1000)
        hand, results = range(1, 9), []
        threading.Thread(target=lambda: results.append({call})).start()
        assert results == []
        print("done")
    """
    run(script, tmp_path)
