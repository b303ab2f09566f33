"""What `cards` takes."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Annotated, ClassVar

from ...runner.request import Option, TablesRequest, Texts

_CARD = Option("--card", "NAME", "Measure only this card.", list)
_COST = Option("--cost", "RANGE", "Try one --card at these costs, as in 4..12:2.")


@dataclass(frozen=True, kw_only=True)
class CardsRequest(TablesRequest):
    """Measure what each card and role is worth.

    Each is taken out of the game, and each card is forbidden to one player. That player uses the
    first of `strategies`, and moves through the seats.
    """

    command: ClassVar[str] = "cards"

    names: Annotated[Texts, _CARD] = ()
    costs: Annotated[str | int | Iterable[int] | None, _COST] = None
