"""Measuring one player against the rest, such as with a card forbidden to that one."""

from dataclasses import replace

from ....simcore.contract.actions import NO_CARD
from ....simcore.engine.match import Match

TESTED = "the tested player"


def singled_out(match: Match, forbidden_card: int = NO_CARD) -> Match:
    """With the line-up's first player counted apart from the rest."""
    first, *others = match.players
    tested = replace(first, label=TESTED, forbidden_card=forbidden_card)
    return replace(match, players=[tested, *(replace(each, label="the rest") for each in others)])
