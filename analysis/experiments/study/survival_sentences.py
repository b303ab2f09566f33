"""Whether a finding survives other stand-in values and other players, in words."""

from collections.abc import Mapping
from typing import NamedTuple

from ....simcore.errors import listed
from ....simcore.rules.titles import Titles
from ...formatting import counted
from ..shared.robustness.analyse import Standing
from .problems import MOST_LISTED, Problem
from .survival import Outcome, Survival

_STAND_INS, _PLAYERS, _LEARNERS = "stand-in values", "players", "learned players"
_HEADINGS: dict[Outcome, str] = {
    "survives": "Survives other {}",
    "depends": "Depends on the {}",
    "unclear": "Too noisy to tell with other {}",
    "untested": "Not tested with other {}",
}
_OF_LEARNERS: dict[Outcome, str] = {
    "survives": "Survives learned play",
    "depends": "Fades with learned play",
    "unclear": "Too noisy to tell with learned play",
    "untested": "Not tested with learned play",
}
_STANDINGS: dict[Standing, str] = {
    "fails": "ruled out",
    "holds": "found again",
    "unclear": "too noisy",
    "undefined": "nothing to measure",
}


class CheckWording(NamedTuple):
    against: str
    outcome: Outcome
    detail: str

    @property
    def heading(self) -> str:
        if self.against == _LEARNERS:
            return _OF_LEARNERS[self.outcome]
        return _HEADINGS[self.outcome].format(self.against)

    def __str__(self) -> str:
        return f"{self.heading}: {self.detail}."


def checks_in_words(problem: Problem, survival: Survival | None) -> tuple[CheckWording, ...]:
    """For other stand-in values, for other players, and for learned players."""
    if survival is None:
        reason = f"only the {MOST_LISTED} largest findings were tested again"
        if problem.probe is None:
            reason = "how often a card is taken is counted only under these rules and players"
        return tuple(
            CheckWording(each, "untested", reason) for each in (_STAND_INS, _PLAYERS, _LEARNERS)
        )
    detail = stand_ins_detail(survival, problem.evidence.titles)
    if unvaried := survival.check.unvaried:
        detail += f"; our {listed(map(problem.evidence.titles.of, unvaried))} was not varied"
    return (
        CheckWording(_STAND_INS, survival.of_stand_ins, detail),
        CheckWording(_PLAYERS, survival.of_players, _players_detail(survival.tables)),
        CheckWording(_LEARNERS, survival.of_learners, _learners_detail(survival)),
    )


def _learners_detail(survival: Survival) -> str:
    if survival.with_learners is None:
        return "the study was too small to teach any"
    trainings = len(survival.robustness.learned)
    return f"{_STANDINGS[survival.with_learners]} over {trainings} separately trained players"


def stand_ins_detail(survival: Survival, titles: Titles) -> str:
    probe, seen, robustness = survival.probe, survival.sets, survival.robustness
    if not survival.check.robust["redrawn"]:
        return "there are none to vary"
    if not survival.measured_sets:
        return "no other set of them gave games to measure it in"
    detail = f"found again in {seen['holds']} of {counted(survival.measured_sets, 'plausible set')}"
    if probe.subject and not (probe.family or probe.metric == "end.stalled"):
        family = robustness.draws[0].families.get(probe.metric.removesuffix(f".{probe.subject}"))
        detail = f"for {family.title_of(probe.subject) if family else probe.subject}, {detail}"
    if seen["fails"]:
        detail += f", ruled out in {seen['fails']}"
    if seen["undefined"]:
        detail += f" ({seen['undefined']} more had nothing to measure)"
    is_mixed = survival.of_stand_ins == "depends" and seen["holds"]
    if is_mixed and (blamed := robustness.blamed(probe.claim)):
        detail += (
            f"; it turns on our guess for {listed(f'the {titles.of(path)}' for path in blamed)}"
        )
    if probe.family and seen["holds"]:
        # The inequality may outlast the particular seat or card that it favours.
        own, way = probe.but(family="").claim, "ahead" if probe.side == "above" else "behind"
        again = sum(own.standing(arm) == "holds" for arm in robustness.draws)
        detail += f"; {probe.who} is again clearly {way} in {again}"
    return detail


def _players_detail(standings: Mapping[str, Standing]) -> str:
    detail = "; ".join(
        f"{text} with {listed(tables)}"
        for standing, text in _STANDINGS.items()
        if (tables := [table for table in standings if standings[table] == standing])
    )
    return detail or "this game has no other kind of player"
