import compileall
import os
import subprocess
import sys
from pathlib import Path

# Must be set before numba is first imported.
os.environ["NUMBA_BOUNDSCHECK"] = "1"
os.environ.setdefault("MPLBACKEND", "agg")
# The test runner keeps every core busy, so a helper process or thread would only add work.
os.environ["LOKY_MAX_CPU_COUNT"] = "1"

import pytest
from hypothesis import HealthCheck, settings
from loky import cpu_count

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow, HealthCheck.filter_too_much],
)
settings.load_profile("seeded")


@pytest.fixture
def two_cores(monkeypatch):
    monkeypatch.setenv("LOKY_MAX_CPU_COUNT", "2")
    if cpu_count() < 2:
        pytest.skip("one core gets no helper")


def pytest_sessionstart(session):
    """With several workers, compile each game once now, or every worker would do it."""
    if getattr(session.config.option, "numprocesses", None):
        from tippingpoint.simcore.registry import game_names

        # Even where Python is told not to keep bytecode, since many tests start a process.
        for folder in "analysis", "simcore", "strategies":
            compileall.compile_dir(Path(__file__).parents[1] / folder, quiet=2)
        script = Path(__file__).with_name("support") / "compile_game.py"
        for process in [
            subprocess.Popen([sys.executable, "-P", script, name]) for name in game_names()
        ]:
            process.wait()
