"""Searching for a change that eases one finding, and then measuring it on fresh games.

`tune` looks at goals alone, among values that the designer names. Here nobody names any, so all
are screened, and a change is marked down for whatever else it disturbs.
"""

import math
from collections.abc import Sequence
from contextlib import suppress

from ....simcore.errors import InputError
from ....simcore.rules.ruleset import RuleSet
from ...statistics.findings import TOLERANCE
from ...statistics.lab.measured import SEAT_GAP, Measured
from ...statistics.study.probes import Probe, typical_offset
from ...statistics.study.stored import StoredTweak
from ...statistics.wording import counted
from ..lab.arms import Arm
from ..lab.bench import BASELINE, Bench
from ..lab.variants import differences
from .budget import Budget
from .desk import Desk, rules_for
from .moves import Tweak, bolder, first_tweaks, rules_in, written
from .retrying import probe_arms

# How many go on from each round of the search, and that round's share of the games. All but the
# first and the last also try bolder forms of those that came through.
_ROUNDS = (8, 0.22), (5, 0.16), (4, 0.14), (1, 0.08)
_ON_CONFIRMING = 0.4
# As shares of the finding's size: what one more changed rule costs, and one more step.
_A_RULE, _A_STEP = 0.12, 0.03
# Changes in the win rate, and in length as a share of it, that cost nothing.
_FREE_WINS, _FREE_LENGTH = 0.03, 0.1
_WEIGHT_OF_HARM = 0.5
# However large a finding is, it excuses no more harm than one of this size.
_GRAVEST = 0.25


def find_tweak(
    desk: Desk, key: str, probe: Probe, counts: Sequence[int], only_here: bool, budget: Budget
) -> StoredTweak:
    """`counts` are the mode's player counts; with `only_here`, the others are to be left alone."""
    rules = rules_for(desk.bench.rules, probe.mode, probe.players)
    best, tried = list(first_tweaks(rules, probe, only_here)), set[Tweak]()
    for number, (kept, share) in enumerate(_ROUNDS):
        table = desk.table(rules, f"tweak search {number}", probe.strategies)
        more = bolder(best) if 0 < number < len(_ROUNDS) - 1 else ()
        entrants = [
            tweak
            for tweak in dict.fromkeys([*best, *more])
            if not any(move.empties_a_card for move in tweak)
        ]
        scores = _scores(desk, table, probe, entrants, budget * share)
        tried.update(scores)
        best = sorted(scores, key=lambda tweak: -scores[tweak])[:kept]
    found = StoredTweak(key=key, probe=probe, tried=len(tried))
    if not best:
        return found
    return _confirmed(desk, found, rules, written(best[0]), counts, budget * _ON_CONFIRMING)


def _scores(
    desk: Desk, table: Bench, probe: Probe, tweaks: Sequence[Tweak], budget: Budget
) -> dict[Tweak, float]:
    before, after = probe_arms(probe, BASELINE, table.match), dict[Tweak, list[Arm]]()
    for tweak in tweaks:
        with suppress(InputError):
            match = table.match_for(table.rules.changed(written(tweak)))
            arms = probe_arms(probe, written(tweak), match, against=before[0])
            if not arms[0].is_identical:
                after[tweak] = arms
    if not after:
        return {}
    arms = [*before, *(arm for some in after.values() for arm in some)]
    played = dict(zip(arms, desk.try_out(arms, budget.each(len(arms))), strict=True))
    size, was = probe.excess(played[before[-1]]).value, _distance(probe, played[before[-1]])
    scores = {}
    for tweak, some in after.items():
        gain = 1 - _distance(probe, played[some[-1]]) / was if was > 0 else 0.0
        harm = _WEIGHT_OF_HARM * _harm(probe, played[some[0]]) / min(max(size, TOLERANCE), _GRAVEST)
        score = gain - harm - _cost(tweak)
        scores[tweak] = -math.inf if math.isnan(score) else score
    return scores


def _distance(probe: Probe, arm: Measured) -> float:
    """From where the finding would be gone, with a little room to spare."""
    if probe.is_two_sided:
        offsets = probe.offsets(arm)
        return typical_offset(offsets) if offsets else probe.excess(arm).value
    return max(probe.excess(arm).value - probe.tolerance + TOLERANCE, 0.0)


def _harm(probe: Probe, arm: Measured) -> float:
    wins = (
        0.0 if probe.level is not None and probe.metric == "win_rate" else _moved(arm, "win_rate")
    )
    length = _moved(arm, "rounds.mean") / arm.reference["rounds.mean"].value
    harm = max(wins - _FREE_WINS, 0.0) + max(length - _FREE_LENGTH, 0.0)
    harm += max(arm.difference("end.stalled").value, 0.0)
    if arm.outline.competitive and arm.difference(SEAT_GAP).low > 0:
        harm += arm.difference(SEAT_GAP).value
    return harm


def _moved(arm: Measured, metric: str) -> float:
    return abs(arm.difference(metric).value)


def _cost(tweak: Tweak) -> float:
    rules = rules_in(tweak)
    steps = max(abs(move.steps) or 1 for move in tweak) + len(tweak) - len(rules)
    return _A_RULE * (len(rules) - 1) + _A_STEP * (steps - 1)


def _confirmed(
    desk: Desk,
    found: StoredTweak,
    rules: RuleSet,
    change: str,
    counts: Sequence[int],
    budget: Budget,
) -> StoredTweak:
    probe, tweaked, pairs = found.probe, rules.changed(change), dict[int, list[Arm]]()
    for count in counts:
        players = counted(count, "player")
        with desk.bench.unless_forbidden(label := f"{change}, with {players}"):
            table = desk.table(rules.changed(players=count), "tweak")
            before = Arm(f"{BASELINE}, with {players}", table.match, only=list(table.families))
            after = Arm(label, table.match_for(tweaked.changed(players=count)), before, before.only)
            if not after.is_identical:
                pairs[count] = [before, after]
    main, probed = [*pairs[probe.players]], pairs[probe.players]
    if probe.strategies or probe.forbidden:
        table = desk.table(rules, "tweak", probe.strategies)
        old = probe_arms(probe, BASELINE, table.match)
        new = probe_arms(probe, change, table.match_for(tweaked), against=old[0])
        main, probed = [*main, *old, *new], [old[-1], new[-1]]
    others = [arm for count, pair in pairs.items() if count != probe.players for arm in pair]
    for arms in filter(None, (main, others)):
        desk.play(arms, (budget * (0.5 if others else 1)).each(len(arms)))
    return found.model_copy(
        update={
            "change": change,
            "seed": desk.seed_for("tweak"),
            "differs": differences(rules, tweaked),
            "probed": tuple(desk.numbers[arm] for arm in probed),
            "tables": {count: desk.numbers[after] for count, (_, after) in pairs.items()},
        }
    )
