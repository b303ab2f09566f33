"""The small card game that `tippingpoint new` gives a designer to start from."""

import os
import shutil
import tempfile
from pathlib import Path

from ..rules.loading import load_rules
from ..rules.writing import write_rules

_STARTER = Path(__file__).with_name("starter")


def new_game(folder: str | os.PathLike[str], *, xlsx: bool = False) -> Path:
    """Write a small working card game, with its table of cards and its rules file.

    `folder` must be new or empty. With `xlsx`, the cards are a workbook instead of a CSV file.
    Returns the folder, which any command takes as its rules.
    """
    with tempfile.TemporaryDirectory() as scratch:
        shutil.copyfile(_STARTER / "cards.csv", Path(scratch, "cards.csv"))
        game = shutil.copyfile(_STARTER / "game.py.txt", Path(scratch, "game.py"))
        return write_rules(load_rules(game), folder, xlsx=xlsx)
