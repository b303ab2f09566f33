import inspect
import pickle
import subprocess
import sys
import threading
from concurrent.futures import CancelledError

import pytest

import tippingpoint as tp
from tippingpoint.analysis.experiments.compare.request import CompareRequest
from tippingpoint.analysis.experiments.run.request import RunRequest
from tippingpoint.analysis.jobs.job import start
from tippingpoint.analysis.jobs.registry import COMMANDS, procedure_of
from tippingpoint.analysis.runner.events import Done, Progress, Provisional, Warned
from tippingpoint.analysis.storage import experiment
from tippingpoint.cli import app
from tippingpoint.strategies.learned.training import Training

ENDLESS = {"games": "1b", "threads": 1}


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def first(job, kind):
    return next(event for event in job.events() if isinstance(event, kind))


def test_one_of_two_jobs_is_cancelled_while_the_other_gives_provisional_results():
    doomed = start(RunRequest("one-earth", rows=0, out="doomed", **ENDLESS))
    other = start(CompareRequest("one-earth", "prosperity_target=3", out="other", **ENDLESS))
    try:
        assert first(doomed, Provisional).arms[0].games > 0
        earlier = first(other, Provisional).arms[0].games
        threading.Thread(target=doomed.cancel).start()
        with pytest.raises(CancelledError):
            doomed.result(timeout=1)
        assert tp.load_run("doomed").games > 0

        baseline, variant = first(other, Provisional).arms
        assert variant.games == baseline.games > earlier
        assert variant.difference("rounds.mean").value < 0
    finally:
        for job in doomed, other:
            job.cancel()
            first(job, Done)


def test_a_job_reports_its_own_warnings_and_reads_nothing_back(monkeypatch):
    monkeypatch.setattr(experiment, "_read_totals", None)
    noisy = start(CompareRequest("one-earth", "starting_currency.solo=3", games=40, out="noisy"))
    quiet = start(CompareRequest("one-earth", "refresh_cost=1", games=40, out="quiet"))
    said, unsaid = list(noisy.events()), list(quiet.events())
    assert any(isinstance(event, Warned) and "no effect" in event.text for event in said)
    assert not any(isinstance(event, Warned) for event in unsaid)
    assert Progress(80, 80) in unsaid
    waited = tp.compare("one-earth", "refresh_cost=1", games=40, out="waited")
    assert quiet.result().table.equals(waited.table)


def test_a_learned_player_in_the_line_up_reports_its_training(monkeypatch):
    def half_done(training, report):
        report(0.5)
        raise tp.InputError("Enough.")

    monkeypatch.setattr(Training, "warm_up", lambda training: None)
    monkeypatch.setattr(Training, "finished", half_done)
    job = start(RunRequest("one-earth", strategies="learned:seed=987654", threads=1))
    assert Progress(50, 100, "steps") in job.events()
    with pytest.raises(tp.InputError, match="Enough"):
        job.result()


def test_a_job_that_fails_says_why_and_leaves_no_folder(tmp_path):
    job = start(CompareRequest("one-earth", "refresh_cots=1"))
    assert list(job.events()) == [Done()]
    with pytest.raises(tp.InputError, match="refresh_cost"):
        job.result()
    assert not list(tmp_path.iterdir())


def test_every_procedure_is_a_command_and_a_function():
    calls = {call.request: call for call in vars(tp).values() if hasattr(call, "request")}
    commands = {command.name for command in app.registered_commands}
    for name in COMMANDS:
        procedure = procedure_of(name)
        assert procedure.request.command == name
        if name not in ("robust", "explain"):
            call = calls[procedure.request]
            assert name in commands
            assert pickle.loads(pickle.dumps(call)) is call
            assert {"rules", "seed", "out"} <= set(inspect.signature(call).parameters)


@pytest.mark.parametrize(
    ("modules", "heavy"),
    [
        ("cli", "numpy"),
        (
            "analysis.jobs.reporting, tippingpoint.analysis.experiments.run.procedure",
            "matplotlib pandas scipy.special tomlkit charset_normalizer",
        ),
    ],
)
def test_heavy_libraries_wait_until_they_are_needed(modules, heavy):
    program = f"import sys, tippingpoint.{modules}; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert set(heavy.split()).isdisjoint(loaded)
