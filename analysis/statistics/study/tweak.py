"""What the suggested tweak did on games that the search never saw."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from ....simcore.errors import listed
from ..findings import judge
from ..intervals import Estimate
from ..lab.compare import main_metrics
from ..lab.differences import bounded_difference, negated
from ..lab.effects import Effect, amount
from ..lab.measured import SEAT_GAP, Measured
from ..wording import capitalised, counted, percent, points, shown
from .evidence import Evidence
from .problems import IN_WORDS
from .stored import StoredTweak
from .table_problems import grouping_of, name_of

Result = Literal["cures", "helps", "barely helps", "none"]
_VERBS = {"cures": "removes", "helps": "eases", "barely helps": "barely dents"}
# Of a finding's size. With enough games any gain is significant, however useless.
_LEAST_HELP = 0.1
_SEATS = "win_share.seat"


@dataclass(frozen=True)
class Tested:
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
    def result(self) -> Result:
        if not self.sides:
            return "none"
        probe, (before, after) = self.stored.probe, self.sides
        if not (self.gain.low > 0 and probe.excess(after).value < probe.excess(before).value):
            return "none"
        if probe.claim.standing(after) == "fails":
            return "cures"
        is_slight = self.gain.value < _LEAST_HELP * probe.excess(before).value
        return "barely helps" if is_slight else "helps"

    def headline(self, finding: str) -> str:
        if self.result == "none":
            tried = counted(self.stored.tried, "change")
            return f"Of {tried} tried, none was shown to ease {finding}."
        moves = listed(f"{path} from {old} to {new}" for path, old, new in self.changes)
        moves = f"Changing {moves}" if len(self.changes) < 3 else self.stored.change
        if len(self.tables) == 1 < len(self.evidence.tables):
            moves += f" with {counted(self.stored.probe.players, 'player')}"
        also = [IN_WORDS[metric] for metric in self._moved if metric in IN_WORDS]
        return (
            f"{moves} {_VERBS[self.result]} {finding}"
            + f", but also changes {listed(also)}" * bool(also)
            + "."
        )

    @property
    def effect(self) -> str:
        if not self.sides:
            return "None of the changes that could be played made any difference to it."
        probe, (before, after) = self.stored.probe, self.sides
        played = f"On {after.games:,} fresh games with {counted(probe.players, 'player')}"
        if probe.is_gone_from(after):
            grouping = grouping_of(before, before.families[probe.family])
            dealt = grouping.title if grouping else "such difference"
            return f"{played}, there is no {dealt} any more, so none can give an edge."
        old, new = (self._value(side) for side in self.sides)
        low, high = (points(end).removesuffix(" points") for end in self.gain[1:])
        text = (
            f"{played}, {self.measure} goes from {old} to {new}: a gain of "
            f"{points(self.gain.value)} ({low} to {high})."
        )
        if probe.family:
            old, new = (points(probe.excess(side).value) for side in (before, after))
            return f"{text} The largest distance from fair was {old}, and is now {new}."
        standing = probe.claim.standing(after)
        return text + {
            "holds": " That is still a finding.",
            "unclear": " These games cannot tell whether some of the problem is left.",
        }.get(standing, "") * self.result.endswith("helps")

    @property
    def measure(self) -> str:
        probe, before = self.stored.probe, self.sides[0]
        wins = before.outline.of_credit("wins") if before.outline.competitive else "games won"
        if probe.forbidden:
            return f"the worth of {probe.subject}"
        if probe.strategies:
            return f"the share of {wins} for one {probe.strategies[0]} player"
        if probe.family:
            return f"the share of {wins} for {probe.who}"
        return (
            "the win rate" if probe.metric == "win_rate" else f'"{before.title_of(probe.metric)}"'
        )

    def _value(self, side: Measured) -> str:
        probe = self.stored.probe
        if probe.is_paired:
            return points(round(-side.difference(probe.metric).value, 3) + 0.0)
        return percent(side.at(probe.metric).value)

    @property
    def changes(self) -> list[tuple[str, str, str]]:
        """Each value's path, before and after, at the player count that was mended."""
        differs, found = self.stored.differs, []
        for path, sides in differs.items():
            # A value that comes to differ by seat loses its own path and gains one for each.
            whole = differs.get(path.partition(".seat.")[0], sides)
            old, new = (whole[n] if side is None else side for n, side in enumerate(sides))
            if None not in (old, new) and old != new:
                found.append((path, shown(old), shown(new)))
        return found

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
    def _aside(self) -> dict[str, list[Effect]]:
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
    def _moved(self) -> dict[str, list[Effect]]:
        """One for each player count at which it matters, largest first."""
        found = {}
        for metric, effects in self._aside.items():
            arms = dict.fromkeys(each.arm for each in effects if each.verdict == "matters")
            own = [each for each in effects if each.metric == metric and each.arm in arms]
            # Seats can trade places and leave the gap as it was.
            if own := sorted((each for each in own if each.size > 1), key=lambda e: -e.size):
                found[metric] = own
        return found

    @property
    def side_effects(self) -> list[str]:
        return [*self._told(), *self._new_findings()] if self.result != "none" else []

    def _told(self) -> Iterator[str]:
        moved = self._moved
        endings = sorted((m for m in moved if m not in IN_WORDS), key=lambda m: -moved[m][0].size)
        are_wins_told = "win_rate" in (*moved, self.stored.probe.metric)
        for metric in *(m for m in moved if m in IN_WORDS), *endings[: not are_wins_told]:
            top, *others = moved[metric]
            subject = IN_WORDS.get(metric, f'the ending "{top.title}"')
            elsewhere = [
                f"{'up' if each.plain.value > 0 else 'down'} {self._amount(each, each.plain.value)}"
                f" with {each.arm.players}"
                for each in others
            ]
            before, after = (self._figure(top, side) for side in (top.arm.reference, top.arm))
            yield (
                f"{capitalised(subject)} goes from {before} to {after} with "
                f"{counted(top.arm.players, 'player')}"
                + f"; it is {listed(elsewhere)}" * bool(elsewhere)
                + "."
            )
        if calm := [
            f"{IN_WORDS[metric]} (at most {self._amount(effects[0], reach)})"
            for metric, effects in self._aside.items()
            if metric in IN_WORDS and metric not in moved
            if (reach := max(each.reach for each in effects if each.metric == metric)) >= 0
        ]:
            yield f"No change was found in {listed(calm, 'or')}."

    def _amount(self, effect: Effect, number: float) -> str:
        unit = f" {self.evidence.outline.round_word}s" * (effect.family.kind == "mean")
        return amount(number, effect.family) + unit

    def _figure(self, effect: Effect, side: Measured) -> str:
        value = side[effect.metric].value
        is_share = effect.family.kind == "rate" and effect.metric != SEAT_GAP
        return percent(value) if is_share else self._amount(effect, value)

    def _new_findings(self) -> Iterator[str]:
        """Those that show at no player count without it."""
        without = [*self.evidence.tables.values(), *(arm.reference for arm in self.tables.values())]
        known = {name_of(arm, finding) for arm in without for finding in judge(arm).findings}
        for count, arm in self.tables.items():
            for finding in judge(arm, len(self.tables)).findings:
                if (name := name_of(arm, finding)) not in known:
                    known.add(name)
                    yield f"A new finding, with {counted(count, 'player')}: {finding.text}"
