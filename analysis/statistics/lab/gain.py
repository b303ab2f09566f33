"""What training aims at, and whether it got anywhere."""

from ..wording import counted, percent
from .effects import amount, signed_span
from .measured import Measured

SAVED_FILE = "trained.toml"
# The two metrics that training adds.
OBJECTIVE, LEAD = "objective", "_lead"
FIRST, WIN, TEAM = "first", "win", "team"
OBJECTIVES = {
    FIRST: "Games in which the player comes first",
    WIN: "Games that the player wins, alone or not",
    TEAM: "Games that the table wins",
}
# An arm's tag, and what it can be.
PART = "part"
WATCHED, ALONE, PUT_BACK, ALL_AT_ONCE = "watched", "alone", "put back", "all at once"

_SUCCEEDS = {FIRST: "player comes first in", WIN: "player wins", TEAM: "team wins"}


def is_better(trained: Measured) -> bool:
    return trained.difference(OBJECTIVE).low > 0


def gain_in_words(trained: Measured, objective: str, start: str) -> str:
    gain, family = trained.difference(OBJECTIVE), trained.family_of(OBJECTIVE)
    before, after = (percent(arm[OBJECTIVE].value) for arm in (trained.reference, trained))
    succeeds = _SUCCEEDS[objective if trained.players > 1 else WIN]
    games, interval = counted(trained.games, "fresh game"), signed_span(gain, family)
    if is_better(trained):
        return (
            f"The trained {succeeds} {after} of games, against {before} for {start}: up "
            f"{amount(gain.value, family)} ({interval}) over the same {games}."
        )
    tried = f" The best candidate made that {after} ({interval} points), which shows no gain."
    return (
        f"Nothing better than {start} was found. Untrained, the {succeeds} {before} of {games}."
        + tried * (not trained.identical)
    )
