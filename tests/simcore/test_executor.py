import os
import signal
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from itertools import pairwise

import pytest

from tippingpoint.simcore.engine import executor as batch
from tippingpoint.simcore.engine.stopping import Stop, current_stop, obey, uninterrupted
from tippingpoint.simcore.errors import RunError

from support.dice_game import dice_match
from support.signals import ctrl_c_switched_on


@pytest.mark.parametrize("workers", [1, 16])
def test_a_clock_that_ticks_as_on_windows_never_gives_one_thread_all_the_games(
    monkeypatch, workers
):
    def timed(work, games):
        return games, len(games) * 0.001 // 0.0156 * 0.0156

    monkeypatch.setattr(batch, "timed", timed)
    sizes = list(map(len, batch.in_chunks(None, range(4000), workers)))
    assert all(size <= 2 * before for before, size in pairwise(sizes))
    assert 100 < max(sizes) < 600


def test_a_tick_that_comes_early_does_not_make_a_quick_job_look_slow(monkeypatch):
    monkeypatch.setattr(time, "thread_time", iter([0, 0.0156]).__next__)
    monkeypatch.setattr(time, "perf_counter", iter([0, 0.0001]).__next__)
    assert batch.timed(len, range(3)) == (3, 0.0001)


def test_threads_keep_to_a_containers_quota(monkeypatch):
    monkeypatch.delenv("LOKY_MAX_CPU_COUNT")
    monkeypatch.setattr(os, "cpu_count", lambda: 64)
    monkeypatch.setattr(os, "sched_getaffinity", lambda pid: range(64), raising=False)
    monkeypatch.setattr("loky.backend.context._cpu_count_cgroup", lambda cores: 3)
    assert batch.thread_count(None) == 3


@pytest.mark.parametrize(("seconds_a_game", "size"), [(3, 1), (0.05, 5), (5e-5, 4096)])
def test_chunks_start_at_one_game_and_follow_the_speed(monkeypatch, seconds_a_game, size):
    monkeypatch.setattr(batch, "timed", lambda work, games: (games, seconds_a_game * len(games)))
    chunks = list(batch.in_chunks(None, range(5 * size), 1))
    assert [game for chunk in chunks for game in chunk] == list(range(5 * size))
    assert (len(chunks[0]), max(map(len, chunks))) == (1, size)


def test_leaving_early_tells_the_games_in_hand_to_stop():
    began, stops = threading.Event(), []

    def work(games):
        if games.start:
            stops.append(current_stop())
            began.set()

    with closing(batch.in_chunks(work, range(9), 1)) as chunks:
        next(chunks)
        began.wait()
        assert not stops[0].asked
    assert stops[0].asked
    assert not current_stop().asked


def test_the_play_loop_obeys_a_stop():
    with ThreadPoolExecutor(1, initializer=obey, initargs=(Stop(asked=True),)) as pool:
        assert isinstance(pool.submit(dice_match().play, range(5)).exception(), RunError)


def test_ctrl_c_waits_for_a_block_that_must_be_whole():
    finished = []

    @uninterrupted()
    def save():
        signal.raise_signal(signal.SIGINT)
        finished.append(True)

    with ctrl_c_switched_on(), pytest.raises(KeyboardInterrupt):
        save()
    assert finished


@pytest.mark.skipif(not hasattr(signal, "pthread_kill"), reason="needs signals to a thread")
def test_ctrl_c_is_heard_during_a_long_game_even_if_it_wakes_nobody():
    heard = []

    def long_game(games):
        time.sleep(0.2)
        signal.pthread_kill(threading.get_ident(), signal.SIGINT)
        gives_up = time.monotonic() + 30
        while not current_stop().asked and time.monotonic() < gives_up:
            time.sleep(0.01)
        heard.append(current_stop().asked)

    with ctrl_c_switched_on(), pytest.raises(KeyboardInterrupt):
        list(batch.in_chunks(long_game, range(1), 1))
    assert heard == [True]
