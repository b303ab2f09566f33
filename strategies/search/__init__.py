"""Monte Carlo search for any game, through the game contract alone."""

from collections.abc import Mapping

from ...simcore.compiled.kernels import Entry
from ...simcore.engine.match import Search
from ...simcore.errors import InputError
from .race import search
from .room import new_room

NAME = "search"
# Must rise whenever a seed would play differently.
BEHAVIOUR = 1
DEFAULT_BUDGET = 50
LARGEST_BUDGET = 1_000_000
SETTINGS: dict[str, float] = {"budget": DEFAULT_BUDGET, "guided": 1, "every_move": 1}
# What a stored run or an old strategy file means by leaving a setting out.
FORMER_SETTINGS = {"every_move": 0}
DESCRIPTION = (
    "Plays its likeliest moves out to the end, up to `budget` times for a decision, guessing at "
    "what it cannot see. Strong and slow."
)
ENTRY = Entry(search, "the search", writes=(1,))


def search_with(settings: Mapping[str, float]) -> Search:
    budget, guided, every_move = ((SETTINGS | dict(settings))[name] for name in SETTINGS)
    if budget != int(budget) or not 1 <= budget <= LARGEST_BUDGET:
        raise InputError(
            f"budget must be a whole number from 1 to {LARGEST_BUDGET:,}, not {budget:g}."
        )
    if guided not in (0, 1):
        raise InputError(f"guided must be 1, or 0 for random playouts; not {guided:g}.")
    if every_move not in (0, 1):
        raise InputError(f"every_move must be 1 or 0, not {every_move:g}.")
    return Search(ENTRY, int(budget), bool(guided), bool(every_move), new_room)
