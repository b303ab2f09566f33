"""What the suggested tweak did on games that the search never saw."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from ...statistics.balance import Balance, BalanceTest
from ...statistics.differences import bounded_difference, negated
from ...statistics.effects import Effect, main_metrics
from ...statistics.intervals import Estimate
from ...statistics.measured import SEAT_GAP, Measured
from .evidence import Evidence
from .finding_problems import name_of_test
from .stored import StoredTweak

TweakVerdict = Literal["cures", "helps", "barely helps", "none"]
# Of a finding's size. With enough games any gain is significant, however useless.
_LEAST_HELP = 0.1
_SEATS = "win_share.seat"


@dataclass(frozen=True)
class TestedTweak:
    """`arms` are all the study's."""

    stored: StoredTweak
    evidence: Evidence
    arms: Sequence[Measured]

    @property
    def sides(self) -> list[Measured]:
        """Before and after, or nothing if no change could be played."""
        return [self.arms[number] for number in self.stored.probed or ()]

    @property
    def tables(self) -> dict[int, Measured]:
        return {count: self.arms[number] for count, number in self.stored.tables.items()}

    @cached_property
    def gain(self) -> Estimate:
        """How far it moves the finding's own number the right way."""
        probe, (before, after) = self.stored.probe, self.sides
        if probe.is_paired or not after.at(probe.metric).is_defined:
            return bounded_difference(probe.excess(before), probe.excess(after))
        change, offset = after.difference(probe.metric), probe.but(family="").offsets(before)
        return negated(change) if offset and offset[0].value > 0 else change

    @property
    def result(self) -> TweakVerdict:
        if not self.sides:
            return "none"
        probe, (before, after) = self.stored.probe, self.sides
        if not (self.gain.low > 0 and probe.excess(after).value < probe.excess(before).value):
            return "none"
        if probe.claim.standing(after) == "fails":
            return "cures"
        is_slight = self.gain.value < _LEAST_HELP * probe.excess(before).value
        return "barely helps" if is_slight else "helps"

    @cached_property
    def effects(self) -> list[Effect]:
        """On wins, endings, length and fairness, at each player count that it touches."""
        watched = [
            (arm, metric)
            for arm in self.tables.values()
            for metric in main_metrics(arm.reference)
            + arm.families[_SEATS].metrics * arm.outline.competitive
        ]
        return [Effect(arm, metric, len(watched)) for arm, metric in watched]

    @cached_property
    def aside(self) -> dict[str, list[Effect]]:
        """By metric, less what it was aimed at. Each seat's share counts under the seat gap."""
        probe, by_metric = self.stored.probe, dict[str, list[Effect]]()
        aim = SEAT_GAP if probe.family == _SEATS else probe.metric
        for effect in self.effects:
            metric = SEAT_GAP if effect.family.name == _SEATS else effect.metric
            is_probed = effect.arm is self.sides[1]
            if effect.verdict != "undefined" and not (is_probed and metric == aim):
                by_metric.setdefault(metric, []).append(effect)
        return by_metric

    @cached_property
    def moved(self) -> dict[str, list[Effect]]:
        """One for each player count at which it matters, largest first."""
        found = {}
        for metric, effects in self.aside.items():
            arms = dict.fromkeys(each.arm for each in effects if each.verdict == "matters")
            own = [each for each in effects if each.metric == metric and each.arm in arms]
            # Seats can trade places and leave the gap as it was.
            if own := sorted((each for each in own if each.size > 1), key=lambda e: -e.size):
                found[metric] = own
        return found

    @property
    def new_findings(self) -> Iterator[tuple[Measured, BalanceTest]]:
        """Those that show at no player count without it."""
        without = [*self.evidence.tables.values(), *(arm.reference for arm in self.tables.values())]
        known = {name_of_test(test) for arm in without for test in Balance(arm).failed}
        for arm in self.tables.values():
            for test in Balance(arm, len(self.tables)).failed:
                if (name := name_of_test(test)) not in known:
                    known.add(name)
                    yield arm, test
