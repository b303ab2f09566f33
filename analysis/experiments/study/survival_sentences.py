"""Whether a finding survives other stand-in values and other players, in words."""

from collections.abc import Mapping
from typing import NamedTuple

from ....simcore.errors import listed
from ...formatting import counted
from ..shared.robustness.analyse import Standing
from .problems import MOST_LISTED, Problem
from .survival import Outcome, Survival

_STAND_INS, _PLAYERS = "stand-in values", "players"
_HEADINGS: dict[Outcome, str] = {
    "survives": "Survives other {}",
    "depends": "Depends on the {}",
    "unclear": "Too noisy to tell with other {}",
    "untested": "Not tested with other {}",
}


class CheckWording(NamedTuple):
    against: str
    outcome: Outcome
    detail: str

    @property
    def heading(self) -> str:
        return _HEADINGS[self.outcome].format(self.against)

    def __str__(self) -> str:
        return f"{self.heading}: {self.detail}."


def checks_in_words(
    problem: Problem, survival: Survival | None
) -> tuple[CheckWording, CheckWording]:
    """For other stand-in values, and for other players."""
    if survival is None:
        reason = f"only the {MOST_LISTED} largest findings were tested again"
        if problem.probe is None:
            reason = "how often a card is taken is counted only under these rules and players"
        return CheckWording(_STAND_INS, "untested", reason), CheckWording(
            _PLAYERS, "untested", reason
        )
    detail = stand_ins_detail(survival)
    if unvaried := survival.check.unvaried:
        detail += f"; our {listed(unvaried)} was not varied"
    return (
        CheckWording(_STAND_INS, survival.of_stand_ins, detail),
        CheckWording(_PLAYERS, survival.of_players, _players_detail(survival.tables)),
    )


def stand_ins_detail(survival: Survival) -> str:
    probe, seen, robustness = survival.probe, survival.sets, survival.robustness
    if not survival.check.robust["redrawn"]:
        return "there are none to vary"
    if not survival.measured_sets:
        return "no other set of them gave games to measure it in"
    detail = f"found again in {seen['holds']} of {counted(survival.measured_sets, 'plausible set')}"
    if probe.subject and not (probe.family or probe.metric == "end.stalled"):
        detail = f"for {probe.subject}, {detail}"
    if seen["fails"]:
        detail += f", ruled out in {seen['fails']}"
    if seen["undefined"]:
        detail += f" ({seen['undefined']} more had nothing to measure)"
    is_mixed = survival.of_stand_ins == "depends" and seen["holds"]
    if is_mixed and (blamed := robustness.blamed(probe.claim)):
        detail += f"; it turns on our guess for {listed(blamed)}"
    if probe.family and seen["holds"]:
        # The inequality may outlast the particular seat or card that it favours.
        own, way = probe.but(family="").claim, "ahead" if probe.side == "above" else "behind"
        again = sum(own.standing(arm) == "holds" for arm in robustness.draws)
        detail += f"; {probe.who} is again clearly {way} in {again}"
    return detail


def _players_detail(standings: Mapping[str, Standing]) -> str:
    words = {
        "fails": "ruled out",
        "holds": "found again",
        "unclear": "too noisy",
        "undefined": "nothing to measure",
    }
    detail = "; ".join(
        f"{text} with {listed(tables)}"
        for standing, text in words.items()
        if (tables := [table for table in standings if standings[table] == standing])
    )
    return detail or "this game has no other kind of player"
