import os
import subprocess
import sys
from pathlib import Path

# Must be set before numba is first imported.
os.environ["NUMBA_BOUNDSCHECK"] = "1"
os.environ.setdefault("MPLBACKEND", "agg")

from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow, HealthCheck.filter_too_much],
)
settings.load_profile("seeded")


def pytest_sessionstart(session):
    """With several workers, compile each game once now, or every worker would do it."""
    if getattr(session.config.option, "numprocesses", None):
        from tippingpoint.simcore.registry import game_names

        script = Path(__file__).with_name("support") / "compile_game.py"
        for process in [
            subprocess.Popen([sys.executable, "-P", script, name]) for name in game_names()
        ]:
            process.wait()
