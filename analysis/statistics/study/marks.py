"""Whether a finding survives other stand-in values, and other players."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from ....simcore.errors import listed
from ...experiments.lab.stored import Design
from ..findings import Finding
from ..lab.answer import Rows
from ..lab.measured import Measured
from ..lab.robust import ROBUST, Robustness
from ..wording import counted
from .probes import Probe
from .stored import StoredRetrial

# Of the sets of stand-in values. As games are added, every finding falls on one side of this.
SURVIVES_IN = 0.8
_FEWEST_SETS = 3

Outcome = Literal["survives", "depends", "unclear", "untested"]
_STAND_INS, _PLAYERS = "stand-in values", "players"
_HEADINGS: dict[Outcome, str] = {
    "survives": "Survives other {}",
    "depends": "Depends on the {}",
    "unclear": "Too noisy to tell with other {}",
    "untested": "Not tested with other {}",
}


@dataclass(frozen=True)
class Mark:
    against: str
    outcome: Outcome
    detail: str

    @property
    def heading(self) -> str:
        return _HEADINGS[self.outcome].format(self.against)

    def __str__(self) -> str:
        return f"{self.heading}: {self.detail}."


@dataclass(frozen=True)
class Marks:
    """`rows` are the measurements behind them."""

    stand_ins: Mark
    players: Mark
    rows: Rows


def unmarked(reason: str) -> Marks:
    return Marks(Mark(_STAND_INS, "untested", reason), Mark(_PLAYERS, "untested", reason), [])


def marks_of(
    design: Design, arms: Sequence[Measured], retrial: StoredRetrial, probe: Probe
) -> Marks:
    robustness = Robustness(
        design.model_copy(update={"asked": {ROBUST: retrial.robust}}),
        [arms[number] for number in retrial.arms],
        1 if probe.is_paired else None,
    )
    stand_ins = _for_stand_ins(robustness, probe, bool(retrial.robust["redrawn"]))
    if retrial.unvaried:
        detail = f"{stand_ins.detail}; our {listed(retrial.unvaried)} was not varied"
        stand_ins = replace(stand_ins, detail=detail)
    rows = robustness.rows(Finding(probe.family or probe.metric, "", 0.0), probe.claim)
    return Marks(stand_ins, _for_players(robustness, probe), rows)


def _for_stand_ins(robustness: Robustness, probe: Probe, were_redrawn: bool) -> Mark:
    if not were_redrawn:
        return Mark(_STAND_INS, "untested", "there are none to vary")
    seen = Counter(probe.claim.standing(arm) for arm in robustness.draws)
    if not (sets := seen.total() - seen["undefined"]):
        return Mark(_STAND_INS, "untested", "no other set of them gave games to measure it in")
    is_one_of_several = bool(probe.subject) and not (probe.family or probe.metric == "end.stalled")
    detail = f"for {probe.subject}, " * is_one_of_several
    detail += f"found again in {seen['holds']} of {counted(sets, 'plausible set')}"
    detail += f", ruled out in {seen['fails']}" * bool(seen["fails"])
    detail += f" ({seen['undefined']} more had nothing to measure)" * bool(seen["undefined"])
    is_found = seen["holds"] / sets >= SURVIVES_IN and sets >= _FEWEST_SETS
    outcome: Outcome = "survives" if is_found else "unclear"
    if (sets - seen["fails"]) / sets < SURVIVES_IN:
        outcome = "depends"
        if seen["holds"] and (blamed := robustness.blamed(probe.claim)):
            detail += f"; it turns on our guess for {listed(blamed)}"
    if probe.family and seen["holds"]:
        # The inequality may outlast the particular seat or card that it favours.
        own, way = probe.but(family="").claim, "ahead" if probe.side == "above" else "behind"
        again = sum(own.standing(arm) == "holds" for arm in robustness.draws)
        detail += f"; {probe.who} is again clearly {way} in {again}"
    return Mark(_STAND_INS, outcome, detail)


def _for_players(robustness: Robustness, probe: Probe) -> Mark:
    standings = {
        (arm.reference if probe.is_paired else arm).label: probe.claim.standing(arm)
        for arm in robustness.tables
    }
    if not standings:
        return Mark(_PLAYERS, "untested", "this game has no other kind of player")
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
    outcomes: dict[str, Outcome] = {"fails": "depends", "unclear": "unclear", "holds": "survives"}
    seen = (outcome for standing, outcome in outcomes.items() if standing in standings.values())
    return Mark(_PLAYERS, next(seen, "untested"), detail)
