"""A real Dask scheduler and two worker processes, all on 127.0.0.1."""

import json
import socket
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from unittest.mock import patch

import pytest

import tippingpoint as tp
from tippingpoint.analysis.runner.arms import Arm, WithoutRole
from tippingpoint.analysis.runner.cluster import executor, serialization
from tippingpoint.analysis.runner.dispatch import Group
from tippingpoint.simcore.engine.match import Match
from tippingpoint.simcore.usercode import plugins
from tippingpoint.strategies.lineup import line_up

from support.own_files import TIMID, write_own_files
from support.stopping import ctrl_c_after, on_progress, results_of

distributed = pytest.importorskip("distributed")

LOOPBACK = "--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"


@dataclass
class Running:
    address: str
    workers: list
    client: object


@contextmanager
def dask(folder, *words):
    command = [sys.executable, "-m", "dask", *map(str, words), *LOOPBACK]
    with subprocess.Popen(command, cwd=folder, stderr=subprocess.DEVNULL) as process:
        try:
            yield process
        finally:
            process.kill()


@contextmanager
def running_cluster(folder):
    found = folder / "scheduler.json"
    with ExitStack() as stack:
        scheduler = stack.enter_context(
            dask(folder, "scheduler", "--port", 0, "--scheduler-file", found)
        )
        while not found.exists() or not found.read_text().endswith("}"):
            assert scheduler.poll() is None
            time.sleep(0.05)
        address = json.loads(found.read_text())["address"]
        words = "worker", address, "--no-nanny", "--nthreads", 1, "--local-directory", folder
        workers = [stack.enter_context(dask(folder, *words)) for _ in range(2)]
        client = stack.enter_context(distributed.Client(address, set_as_default=False))
        client.wait_for_workers(2, timeout=120)
        yield Running(address, workers, client)


@contextmanager
def workers_of_another_version(client):
    def pretend(is_on):
        from tippingpoint.simcore import version

        real = vars(version).setdefault("real", version.code_version)
        version.code_version = (lambda: "tippingpoint 0.0.1") if is_on else real

    try:
        yield lambda: client.run(pretend, True)
    finally:
        client.run(pretend, False)


def plays_own_files_that_the_workers_cannot_read(cluster):
    write_own_files()
    table = {"strategies": TIMID, "games": 40}
    local = results_of(tp.simulate("pig.py", out="own", **table))

    def read_and_delete(path, *rest, read=plugins._read):
        plugin = read(path, *rest)
        plugin.path.unlink()
        return plugin

    with patch.object(plugins, "_read", read_and_delete):
        remote = tp.simulate("pig.py", scheduler=cluster.address, out="own-remote", **table)
    assert not list(Path().glob("*.py"))
    assert results_of(remote) == local


def resumes_an_experiment_that_was_begun_here(cluster, rules):
    def sweep(out):
        return tp.sweep(rules, "refresh_cost=1,3", games=30, threads=1, out=out)

    with ctrl_c_after(30):
        sweep("sweep")
    remote = tp.resume("sweep", scheduler=cluster.address)
    assert results_of(remote) == results_of(sweep("sweep-local"))


def refuses_workers_of_another_version(cluster, rules):
    with workers_of_another_version(cluster.client) as replace_workers:
        with (
            on_progress(lambda done: replace_workers()),
            pytest.raises(tp.RunError, match=r"(?s)joined has tippingpoint 0\.0\.1.*resume late"),
        ):
            tp.simulate(rules, games=100, scheduler=cluster.address, out="late")
        with pytest.raises(tp.InputError, match=r"worker at tcp://127\S+ has tippingpoint 0\.0\.1"):
            tp.check(rules, "win_rate=0..1", scheduler=cluster.address, out="refused")
    assert not Path("refused").exists()


def survives_a_killed_worker(cluster, rules):
    def kill_one(done):
        if done >= 30:
            cluster.workers[0].kill()

    with on_progress(kill_one):
        remote = tp.simulate(rules, games=160, scheduler=cluster.address, out="remote")
    assert len(cluster.client.nthreads()) == 1
    assert results_of(remote) == results_of(tp.simulate(rules, games=160, out="local"))


def keeps_the_games_when_no_worker_is_left(cluster, rules):
    with (
        on_progress(lambda done: done >= 20 and cluster.workers[1].kill()),
        pytest.raises(tp.RunError, match=r"(?s)has no workers.*resume orphan"),
    ):
        tp.simulate(rules, games=160, scheduler=cluster.address, out="orphan")
    with pytest.raises(tp.InputError, match="has no workers"):
        tp.resume("orphan", scheduler=cluster.address)
    assert results_of(tp.resume("orphan")) == results_of(tp.load_run("local"))


def test_a_cluster_plays_the_same_games(rules, tmp_path_factory, monkeypatch):
    """One test, since starting the cluster is most of its cost and the last steps destroy it."""
    monkeypatch.setattr(
        "tippingpoint.simcore.engine.executor.Executor.job_size", lambda executor, seconds: 10
    )
    monkeypatch.setenv("DASK_DISTRIBUTED__WORKER__PROFILE__ENABLED", "False")
    monkeypatch.setattr(executor, "FIRST_WORKER_SECONDS", 0)
    monkeypatch.setattr(executor, "NEXT_WORKER_SECONDS", 0)
    with running_cluster(tmp_path_factory.mktemp("cluster")) as cluster:
        plays_own_files_that_the_workers_cannot_read(cluster)
        resumes_an_experiment_that_was_begun_here(cluster, rules)
        refuses_workers_of_another_version(cluster, rules)
        survives_a_killed_worker(cluster, rules)
        keeps_the_games_when_no_worker_is_left(cluster, rules)


def test_every_detail_of_a_match_survives_the_trip():
    rules = tp.load_rules("one-earth", mode="advanced", players=3)
    first, *others = line_up(rules, ["green:thrift=2,noise=0.5", "random"])
    match = Match(rules, [first, *others], 3, rules.roles[:1])
    denied = replace(first, forbidden_card=next(iter(rules.card_ids)))
    baseline = Arm("as it is", match)
    others = (
        replace(match, players=[denied, *others]),
        replace(match, player_seed=9),
        WithoutRole(rules, match.players, 3, absent=rules.roles[1]),
    )
    group = Group([baseline, *(Arm("changed", each, baseline) for each in others)])
    here = group(range(40))
    assert all(totals.pairing.disturbed for totals in here[1:])
    assert (
        serialization.open_answer(serialization.serve(serialization.serialize(group), range(40)))[0]
        == here
    )


def test_no_scheduler_is_bad_input(rules, monkeypatch):
    monkeypatch.setattr(executor, "CONNECT_SECONDS", 0.2)
    with socket.socket() as not_listening:
        not_listening.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{not_listening.getsockname()[1]}"
        with pytest.raises(tp.InputError, match="No Dask scheduler answers"):
            tp.simulate(rules, scheduler=address, out="run")
    with pytest.raises(tp.InputError, match="is empty"):
        tp.simulate(rules, scheduler="", out="run")
    with pytest.raises(tp.InputError, match="leave out --scheduler"):
        tp.simulate(rules, scheduler=address, jit=False, out="run")
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(tp.InputError, match=r"tippingpoint\[cluster\]"):
        tp.simulate(rules, scheduler=address, out="run")
    assert not Path("run").exists()
