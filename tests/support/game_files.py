"""Game files for tests: the examples, and edited copies of them."""

import shutil
from pathlib import Path

EXAMPLES = Path(__file__).parents[2] / "examples"


def edited(example, folder, *edits):
    """A copy of an example in `folder`, with each (old, new) text replaced once."""
    source = (EXAMPLES / example).read_text("utf-8") if example.endswith(".py") else example
    for old, new in edits:
        assert old in source, old
        source = source.replace(old, new, 1)
    path = folder / (example if example.endswith(".py") else "game.py")
    path.write_text(source, "utf-8")
    shutil.copy(EXAMPLES / "buildings.csv", folder)
    return path
