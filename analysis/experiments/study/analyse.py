"""A finished study, read back: its evidence, its findings with their checks, and its tweak."""

from collections.abc import Sequence
from dataclasses import dataclass

from ...statistics.measured import Measured
from ...storage.experiment import Design, Record, read_record
from ..shared.procedure import Analysed
from ..shared.robustness.analyse import DRAW, ROBUST
from .evidence import PARTS, Evidence
from .finding_problems import problems_in
from .problems import Problem
from .stored import StoredCheck, StoredStudy, read_study
from .survival import Survival
from .tweak import TestedTweak, tested_tweaks


@dataclass(frozen=True)
class Study:
    """A finished study.

    `problems` are largest first, each with its check if it had one. `tweaks` ease `target`.
    `redrawn_wins` has each mode's own table under other stand-in values, by rising win rate.
    """

    design: Design
    stored: StoredStudy
    evidence: list[Evidence]
    problems: dict[Problem, Survival | None]
    tweaks: list[TestedTweak]
    target: Problem | None
    redrawn_wins: dict[str, list[Measured]]

    @property
    def tweak(self) -> TestedTweak | None:
        """The best."""
        return self.tweaks[0] if self.tweaks else None


def analyse(record: Record) -> Study:
    arms, stored = record.arms, read_study(record.parameters, record.folder)
    evidence = {
        mode.name: Evidence(
            mode,
            {count: arms[number] for count, number in mode.tables.items()},
            {
                n: Analysed(PARTS[n], read_record(record.folder / path))
                for n, path in mode.parts.items()
            },
            record.design.rules.titles,
        )
        for mode in stored.modes
    }
    modes = list(evidence.values())
    problems = {each: _survival(each, arms, stored.retrials) for each in problems_in(modes)}
    tweak = stored.tweak
    tweaks = tested_tweaks(tweak, evidence[tweak.probe.mode], arms) if tweak else []
    target = next((each for each in problems if tweak and each.key == tweak.key), None)
    redrawn = {mode: _redrawn_wins(mode, stored.retrials, arms) for mode in evidence}
    return Study(record.design, stored, modes, problems, tweaks, target, redrawn)


def _survival(
    problem: Problem, arms: Sequence[Measured], checks: Sequence[StoredCheck]
) -> Survival | None:
    for check in checks:
        probe, own = check.probes.get(problem.key), problem.probe
        if probe and own and (probe.games_key, probe.metric) == (own.games_key, own.metric):
            return Survival(arms, check, probe)
    return None


def _redrawn_wins(
    mode: str, checks: Sequence[StoredCheck], arms: Sequence[Measured]
) -> list[Measured]:
    for check in checks:
        if all(each.mode == mode and not each.strategies for each in check.probes.values()):
            own = (arms[number] for number in check.arms if "variant" not in arms[number].tags)
            drawn = (arm for arm in own if arm.tags[ROBUST] == DRAW)
            return sorted(drawn, key=lambda arm: arm["win_rate"].value)
    return []
