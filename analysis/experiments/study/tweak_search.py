"""Searching for changes that ease one finding, and then measuring them on fresh games.

`tune` looks at goals alone, among values that the designer names. Here nobody names any, so all
are screened, and a change is marked down for whatever else it disturbs.
"""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import suppress
from itertools import product

from ....simcore.errors import InputError
from ....simcore.rules.ruleset import RuleSet
from ...formatting import counted
from ...runner.arms import BASELINE, Arm
from ...runner.runner import Runner
from ...runner.setup import SetUp
from ...statistics.measured import SEAT_GAP, Measured
from ...statistics.significance import TOLERANCE
from ..shared.variants import differences
from .budget import Budget
from .checks import probe_arms
from .moves import Tweak, bolder, first_tweaks, rules_in, upsets_prices, written
from .probes import Probe, typical_offset
from .problems import Problem
from .setups import rules_for, seed_for, set_up
from .stored import StoredTweak
from .tweak import only_removes

# How many go on from each round of the search, and that round's share of the games. All but the
# first and the last also try bolder forms of those that came through.
_ROUNDS = (10, 0.2), (9, 0.14), (6, 0.12), (3, 0.08)
_ON_CONFIRMING = 0.46
# As shares of the finding's size: what one more changed rule costs, and twice as many steps.
_A_RULE, _A_DOUBLING = 0.12, 0.05
# A finding this large may not give way to any single step, so leaps are tried from the start.
_STUBBORN = 0.15
# Changes in the win rate, and in length as a share of it, that cost nothing.
_FREE_WINS, _FREE_LENGTH = 0.03, 0.1
# A point of harm against a point of gain; and 1% of length against a point of wins.
_WEIGHT_OF_HARM, _WEIGHT_OF_LENGTH = 0.5, 0.3
# However large a finding is, it excuses no more harm than one of this size.
_GRAVEST = 0.5


def find_tweak(
    runner: Runner, problem: Problem, counts: Sequence[int], budget: Budget
) -> StoredTweak:
    """Search for the best few tweaks, and test them at each of the mode's player `counts`."""
    assert problem.to_repair
    probe, tried = problem.to_repair, set[Tweak]()
    rules = rules_for(runner.setup.rules, probe.mode, probe.players)
    best = list(first_tweaks(rules, probe, problem.is_one_count, problem.size > _STUBBORN))
    if probe.forbidden:
        # What is wrong with one card is best repaired on that card.
        deck = f"{probe.forbidden[0]}."
        on_card = [each for each in best if each[0].path.startswith(deck)]
        best = on_card if len({each[0].path for each in on_card}) > 1 else best
    for number, (kept, share) in enumerate(_ROUNDS):
        more = bolder(best) if 0 < number < len(_ROUNDS) - 1 else ()
        entrants = [
            tweak
            for tweak in dict.fromkeys([*best, *more])
            if not any(move.empties_a_card for move in tweak)
        ]
        purpose = f"tweak search {number}"
        table = set_up(runner, rules, purpose, probe.strategies)
        usual = set_up(runner, rules, purpose) if probe.strategies and number else None
        scores = _scores(runner, probe, (table, usual), entrants, budget * share)
        tried.update(scores)
        best = _varied(scores, kept)
    found = StoredTweak(key=problem.key, probe=probe, tried=len(tried))
    if not best:
        return found
    return _confirmed(runner, found, rules, [*map(written, best)], counts, budget * _ON_CONFIRMING)


def _varied(scores: Mapping[Tweak, float], kept: int) -> list[Tweak]:
    """The best, with a third at most changing the same rules, so that the options differ.

    One that only adds moves to a better one is left out.
    """
    alike, found = Counter[frozenset[str]](), list[Tweak]()
    for tweak in sorted(scores, key=lambda tweak: -scores[tweak]):
        if any(set(better) < set(tweak) for better in found):
            continue
        alike[rules := frozenset(rules_in(tweak))] += 1
        if scores[tweak] > -math.inf and alike[rules] <= kept // 3:
            found.append(tweak)
    return found[:kept]


def _scores(
    runner: Runner,
    probe: Probe,
    tables: tuple[SetUp, SetUp | None],
    tweaks: Sequence[Tweak],
    budget: Budget,
) -> dict[Tweak, float]:
    """Each tweak's gain at the first table, less its harm at the second, or else at the first."""
    table, usual = tables

    def arms_for(label: str, rules: RuleSet, before: Sequence[Arm] = ()) -> list[Arm]:
        against = iter(before)
        aside = [Arm(label, usual.match_for(rules), next(against, None), ())] if usual else []
        return aside + probe_arms(probe, label, table.match_for(rules), against=next(against, None))

    before, after = arms_for(BASELINE, table.rules), dict[Tweak, list[Arm]]()
    for tweak in tweaks:
        with suppress(InputError):
            tweaked = table.rules.changed(written(tweak))
            if not upsets_prices(table.rules, tweaked):
                after[tweak] = arms_for(written(tweak), tweaked, before)
    if not after:
        return {}
    arms = [*before, *(arm for some in after.values() for arm in some)]
    played = dict(zip(arms, runner.try_out(arms, budget.each(len(arms))), strict=True))
    size, was = probe.excess(played[before[-1]]).value, _distance(probe, played[before[-1]])
    scores = {}
    for tweak, some in after.items():
        first, last = played[some[0]], played[some[-1]]
        gain = 1 - _distance(probe, last) / was if was > 0 else 0.0
        # Where another strategy sits in, more wins or a longer game may be the very cure.
        lost = max(-first.difference("win_rate").value, 0.0)
        harm = lost if probe.strategies and not usual else _harm(probe, first)
        score = gain - _WEIGHT_OF_HARM * harm / min(max(size, TOLERANCE), _GRAVEST) - _cost(tweak)
        is_idle = not gain and not first.pairing.disturbed
        is_useless = is_idle or math.isnan(score) or only_removes(probe, played[before[-1]], last)
        scores[tweak] = -math.inf if is_useless else score
    return scores


def _distance(probe: Probe, arm: Measured) -> float:
    """How far `arm` is from where the finding would be gone, with a little room to spare."""
    if probe.aim is not None:
        return abs(probe.excess(arm).value - probe.aim)
    if probe.is_two_sided:
        offsets = probe.offsets(arm)
        return typical_offset(offsets) if offsets else probe.excess(arm).value
    return max(probe.excess(arm).value - probe.tolerance + TOLERANCE, 0.0)


def _harm(probe: Probe, arm: Measured) -> float:
    is_for_wins = probe.metric == "win_rate" and not probe.is_paired
    wins = 0.0 if is_for_wins else abs(arm.difference("win_rate").value)
    length = abs(math.log(arm["rounds.mean"].value / arm.reference["rounds.mean"].value))
    harm = max(wins - _FREE_WINS, 0.0) + _WEIGHT_OF_LENGTH * max(length - _FREE_LENGTH, 0.0)
    harm += max(arm.difference("end.stalled").value, 0.0)
    if arm.outline.competitive and arm.difference(SEAT_GAP).low > 0:
        harm += arm.difference(SEAT_GAP).value
    return harm


def _cost(tweak: Tweak) -> float:
    rules = rules_in(tweak)
    steps = max(abs(move.steps) or 1 for move in tweak) + len(tweak) - len(rules)
    return _A_RULE * (len(rules) - 1) + _A_DOUBLING * math.log2(steps)


def _confirmed(
    runner: Runner,
    found: StoredTweak,
    rules: RuleSet,
    changes: Sequence[str],
    counts: Sequence[int],
    budget: Budget,
) -> StoredTweak:
    """Each change plays every player count that it touches, beside the current rules."""
    probe, tweaked = found.probe, {change: rules.changed(change) for change in changes}
    before, after = dict[int, Arm](), {change: dict[int, Arm]() for change in changes}
    for count, change in product(counts, changes):
        players = counted(count, "player")
        label = f"{change}, with {players}"
        with runner.unless_forbidden(f"{change}; players={count}"):
            table = set_up(runner, rules.changed(players=count), "tweak")
            kept = list(table.families)
            old = before.get(count) or Arm(f"{BASELINE}, with {players}", table.match, only=kept)
            new = Arm(label, table.match_for(tweaked[change].changed(players=count)), old, kept)
            if not new.is_identical:
                before[count], after[change][count] = old, new
    tables = {
        n: [old, *(each[n] for each in after.values() if n in each)] for n, old in before.items()
    }
    main = tables.pop(probe.players)
    probed = {change: (main[0], after[change][probe.players]) for change in changes}
    if probe.strategies or probe.forbidden:
        table = set_up(runner, rules, "tweak", probe.strategies)
        main += (olds := probe_arms(probe, BASELINE, table.match))
        for change in changes:
            main += probe_arms(probe, change, table.match_for(tweaked[change]), against=olds[0])
            probed[change] = olds[-1], main[-1]
    others = [arm for arms in tables.values() for arm in arms]
    for arms in filter(None, (main, others)):
        runner.play(arms, (budget * (0.5 if others else 1)).each(len(arms)))

    def stored(change: str) -> StoredTweak:
        differs = differences(rules, tweaked[change])
        return found.model_copy(
            update={
                "change": change,
                "seed": seed_for(runner, "tweak"),
                "differs": differs,
                "probed": tuple(map(runner.number_of, probed[change])),
                "tables": {count: runner.number_of(arm) for count, arm in after[change].items()},
            }
        )

    first, *rest = map(stored, changes)
    return first.model_copy(update={"others": tuple(rest)})
