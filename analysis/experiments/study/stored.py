"""What a study keeps under `asked` in its experiment.json. Arms are named by their numbers."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from ....simcore.contract.outline import Stored
from ....simcore.errors import InputError
from ..shared.reasons.stored import Explanation
from .probes import Probe

FORMAT = 2


class StoredMode(Stored):
    """What was played of one mode.

    `tables` has the arm for each player count, and `parts` the folder of each experiment. The parts
    were played by `usual` players. `meanings` describe the rule values by name, and `styles` the
    game's strategies. `rulings` are the paths that settle an open point, with whether another
    reading was tried. The `explanation` is of the `usual` table.
    """

    name: str
    usual: int
    tables: dict[int, int]
    parts: dict[str, str]
    meanings: dict[str, str]
    styles: dict[str, str]
    rulings: dict[str, bool]
    explanation: Explanation | None = None


class StoredCheck(Stored):
    """One robustness check, of the findings that can be read from the same games.

    `probes` are by the key of the finding that each tests. `robust` says what was redrawn.
    `unvaried` are stand-ins, such as a board, that have no plausible range to be redrawn in.
    """

    probes: dict[str, Probe]
    arms: tuple[int, ...]
    robust: dict[str, Any]
    unvaried: tuple[str, ...] = ()


class StoredTweak(Stored):
    """The best of the `tried` changes for the finding `key`, if any could be played.

    `probed` are the arms that `probe` is read from, before and after. `tables` has, for each
    player count that the change touches, the arm that played it; its reference did not. `others`
    are the runners-up, tested in the same way. Format 1 has none.
    """

    key: str
    probe: Probe
    tried: int
    change: str = ""
    seed: int = 0
    differs: dict[str, tuple[Any, Any]] = {}
    probed: tuple[int, int] | None = None
    tables: dict[int, int] = {}
    others: tuple["StoredTweak", ...] = ()


class StoredStudy(Stored):
    """`games` counts them all, in the parts and in the search for a tweak too."""

    format: int = FORMAT
    effort: str
    games: int
    modes: tuple[StoredMode, ...]
    retrials: tuple[StoredCheck, ...]
    tweak: StoredTweak | None


def read_study(asked: Mapping[str, Any], folder: Path) -> StoredStudy:
    if asked.get("format") not in range(1, FORMAT + 1):
        raise InputError(
            f"{folder} has study format {asked.get('format')!r}, but this version of tippingpoint "
            f"reads formats up to {FORMAT}. Upgrade tippingpoint to open it."
        )
    try:
        return StoredStudy.model_validate(asked)
    except ValidationError as error:
        raise InputError(f"The study in {folder} is damaged: {error.errors()[0]['msg']}.") from None
