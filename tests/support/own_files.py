"""A designer's game and strategy, as files in the current folder."""

import shutil
from pathlib import Path

TIMID = ["mine.py:timid", "random"]
_STRATEGY = """
def timid(state, rules, action, at=8):
    return 1.0 if (action == 1) == (state.turn_total >= at) else 0.0
"""


def write_own_files():
    shutil.copy(Path(__file__).parents[2] / "examples" / "pig.py", "pig.py")
    Path("mine.py").write_text(_STRATEGY)
