import pytest

import tippingpoint as tp


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(scope="session")
def rules():
    return tp.load_rules("one-earth", changes="starting_currency.seat.2=9")


@pytest.fixture
def small_jobs(monkeypatch):
    """Ten games at a time, and each is saved."""
    monkeypatch.setattr(
        "tippingpoint.simcore.engine.executor.Executor.job_size", lambda executor, seconds: 10
    )
    monkeypatch.setattr("tippingpoint.simcore.runs.checkpoints.Checkpoints.is_due", True)
