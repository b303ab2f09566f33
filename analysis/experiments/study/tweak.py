"""What each suggested tweak did on games that the search never saw."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, get_args

from ...statistics.balance import Balance, BalanceTest
from ...statistics.differences import bounded_difference, negated
from ...statistics.effects import Effect, main_metrics
from ...statistics.intervals import ALPHA, Estimate
from ...statistics.measured import SEAT_GAP, Measured
from ...statistics.significance import TOLERANCE, Finding
from .evidence import Evidence
from .finding_problems import COUNTS_TOLERANCE, name_of_test
from .probes import Probe
from .stored import StoredTweak

# The best first.
TweakVerdict = Literal["cures", "helps", "barely helps", "harms", "none"]
# Of a finding's size. With enough games any gain is significant, however useless.
_LEAST_HELP = 0.1
# A thing that comes up less than this share as often as it did has been taken out of the game.
_LEAST_LEFT = 0.1
# To make games longer by this share is too much to pay for fairer seats, roles or cards.
_MOST_LONGER = 0.25
_SEATS = "win_share.seat"


def only_removes(probe: Probe, before: Measured, after: Measured) -> bool:
    """Whether what the finding measured has all but left the game, as a card that nobody takes."""
    old, new = (
        side.pairing.disturbed if probe.forbidden else side.base_of(probe.metric)
        for side in (before, after)
    )
    return new < _LEAST_LEFT * old


def tested_tweaks(
    stored: StoredTweak, evidence: Evidence, arms: Sequence[Measured]
) -> list["TestedTweak"]:
    """The tweaks in order of their verdicts, and then as the search ranked them."""
    every = stored, *stored.others
    tested = (TestedTweak(each, evidence, arms, len(every)) for each in every)
    return sorted(tested, key=lambda each: get_args(TweakVerdict).index(each.result))


@dataclass(frozen=True)
class TestedTweak:
    """One tweak, `among` so many that were tested on fresh games. `arms` are all the study's."""

    stored: StoredTweak
    evidence: Evidence
    arms: Sequence[Measured]
    among: int = 1

    @property
    def sides(self) -> list[Measured]:
        """Before and after, or nothing if no change could be played."""
        return [self.arms[number] for number in self.stored.probed or ()]

    @property
    def tables(self) -> dict[int, Measured]:
        return {count: self.arms[number] for count, number in self.stored.tables.items()}

    @property
    def is_of_a_team_role(self) -> bool:
        """Such a finding is a gap between games with and without the role, and no one metric."""
        return bool(self.stored.probe.family) and not self.sides[0].outline.competitive

    @cached_property
    def gain(self) -> Estimate:
        """How far it moves the finding's own number the right way."""
        probe, (before, after) = self.stored.probe, self.sides
        if probe.is_paired or self.is_of_a_team_role or not after.at(probe.metric).is_defined:
            return bounded_difference(probe.excess(before), probe.excess(after))
        change = after.difference(probe.metric, ALPHA / self.among)
        offset = probe.but(family="").offsets(before)
        return negated(change) if offset and offset[0].value > 0 else change

    @cached_property
    def result(self) -> TweakVerdict:
        if not self.sides:
            return "none"
        probe, (before, after) = self.stored.probe, self.sides
        if not (self.gain.low > 0 and probe.excess(after).value < probe.excess(before).value):
            return "none"
        if self.only_removes or self.new_findings or self.heavy_costs:
            return "harms"
        if probe.claim.standing(after) == "fails" and not self.remains_with:
            return "cures"
        is_slight = self.gain.value < _LEAST_HELP * probe.excess(before).value
        return "barely helps" if is_slight else "helps"

    @property
    def is_suggested(self) -> bool:
        return self.result not in ("harms", "none")

    @property
    def only_removes(self) -> bool:
        return only_removes(self.stored.probe, *self.sides)

    @cached_property
    def remains_with(self) -> list[int]:
        """The other player counts that showed the finding, and at which it is not ruled out."""
        probe, tables, found = self.stored.probe, self.evidence.tables, []
        for count, table in tables.items():
            for test in Balance(table, len(tables)).failed:
                if (
                    count != probe.players
                    and self.stored.key == f"{probe.mode} {name_of_test(test)}"
                ):
                    there = probe.but(metric=test.worst.subject, level=test.level)
                    if there.claim.standing(self.tables.get(count, table)) != "fails":
                        found.append(count)
        return list(dict.fromkeys(found))

    @cached_property
    def effects(self) -> list[Effect]:
        """On wins, endings, length and fairness, at each player count that it touches."""
        watched = [
            (arm, metric)
            for arm in self.tables.values()
            for metric in main_metrics(arm.reference)
            + (arm.families[_SEATS].metrics if arm.outline.competitive else [])
        ]
        return [Effect(arm, metric, len(watched)) for arm, metric in watched]

    @cached_property
    def aside(self) -> dict[str, list[Effect]]:
        """The side effects, by metric. Each seat's share counts under the seat gap."""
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
        """The side effects that matter, by metric: one for each player count, the largest first."""
        found = {}
        for metric, effects in self.aside.items():
            arms = dict.fromkeys(each.arm for each in effects if each.verdict == "matters")
            own = [each for each in effects if each.metric == metric and each.arm in arms]
            # Seats can trade places and leave the gap as it was.
            if own := sorted((each for each in own if each.size > 1), key=lambda e: -e.size):
                found[metric] = own
        return found

    @cached_property
    def heavy_costs(self) -> list[Effect]:
        """The side effects that rule a tweak out.

        Less fair seats always do. Far longer games or far fewer wins do too, unless the tweak is
        meant to change how games end.
        """
        gaps = self.moved.get(SEAT_GAP, ())
        wider = [e for e in gaps if Finding(SEAT_GAP, e.adjusted, TOLERANCE).shows("higher")]
        if not (self.stored.probe.family or self.stored.probe.forbidden):
            return wider
        longer = (
            each
            for each in self.moved.get("rounds.mean", ())
            if each.adjusted.low > _MOST_LONGER * each.arm.reference[each.metric].value
        )
        lost = (e for e in self.moved.get("win_rate", ()) if e.adjusted.high < -COUNTS_TOLERANCE)
        return [*wider, *longer, *lost]

    @cached_property
    def new_findings(self) -> list[tuple[Measured, BalanceTest]]:
        """Each finding that it brings to a player count or clearly worsens there, told once."""
        found: dict[str, tuple[Measured, BalanceTest]] = {}
        for count, arm in self.tables.items():
            for test in self._made_worse(arm, self.evidence.tables[count]):
                found.setdefault(name_of_test(test), (arm, test))
        return list(found.values())

    def _made_worse(self, arm: Measured, studied: Measured) -> Iterator[BalanceTest]:
        before = [test for each in (arm.reference, studied) for test in Balance(each).failed]
        for test in Balance(arm, len(self.tables)).failed:
            worst = test.worst
            was = [
                each.worst.upper_bound
                for each in before
                if name_of_test(each) == name_of_test(test)
            ]
            if was:
                is_worse = worst.lower_bound > max(was) + TOLERANCE
            else:
                # One that lay just short of its threshold can cross it by luck.
                change = arm.difference(worst.subject)
                outward = change if worst.direction == "higher" else negated(change)
                is_worse = outward.low > 0 or not outward.is_defined
            if is_worse:
                yield test
