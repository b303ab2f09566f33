"""How strong learned players are, what they cost to teach and how fast they play.

    python benchmarks/learning.py [NAME ...] [--game FILE.py:STRATEGY] [--trainings N]

Each figure is from fresh games, for each of several trainings at the usual effort. `balanced` plays
as it did in release 0.2.0. With `--game`, a player that is not shown a game file's strategies meets
one of them.
"""

import argparse
import statistics
import time
from dataclasses import replace
from functools import cache, partial
from pathlib import Path

import numpy as np

from tippingpoint.simcore.compiled.kernels import Entry
from tippingpoint.simcore.compiled.records import Record
from tippingpoint.simcore.contract.actions import CARD_IDS, Options, Scores
from tippingpoint.simcore.contract.records import STALLED
from tippingpoint.simcore.engine.executor import pieces
from tippingpoint.simcore.engine.match import Match, Player
from tippingpoint.simcore.rules.loading import load_rules
from tippingpoint.simcore.totals.choices import KEYS, count_choices, phase_and_kind
from tippingpoint.strategies.learned.training import Training
from tippingpoint.strategies.lineup import (
    former_weights,
    guide_for,
    learned_player,
    read_player,
    weighted,
)

EXAMPLES = Path(__file__).parents[1] / "examples"
FRESH = 987_654


@cache
def rules_of(game, mode):
    return load_rules(game, mode=mode)


def as_released(rules):
    usual = read_player(rules, "balanced")
    return weighted(rules, usual, former_weights(rules, usual))


@cache
def taught(rules, seed, is_guided=True, is_reply=False):
    """The player, and the CPU-seconds that it took."""
    rivals = [as_released(rules)] if is_reply else []
    training = Training(rules, guide_for(rules, is_guided), rivals, seed=seed)
    training.warm_up()
    began = time.process_time()
    return learned_player(rules, training.finished()), time.process_time() - began


def outcomes(rules, players, games):
    match = Match(rules, players, FRESH)
    return np.concatenate([match.play(some).outcomes.copy() for some in pieces(range(games), 500)])


def multiple(rules, player, rival, games):
    """Of the fair share of the games that somebody won."""
    played = outcomes(rules, [player, *[rival] * (rules.players - 1)], games)
    first = played["first"][played["first"].any(axis=1)]
    own = (first & (played["player"][played["first"].any(axis=1)] == 0))[:, : rules.players]
    return rules.players * (own.sum(axis=1) / first.sum(axis=1)).mean()


def won(rules, player, games):
    return outcomes(rules, [player] * rules.players, games)["win"].any(axis=1).mean()


def stalled(rules, player, games):
    return (outcomes(rules, [player] * rules.players, games)["end"] == STALLED).mean()


def best_at_pig(rules):
    """Exact optimal play, by value iteration."""
    goal = rules.record.target
    own, other = np.indices((goal, goal))
    # The chance of winning by own score, the other's and the turn's total; 1 once that is enough.
    chance, holds = np.ones((goal, goal, goal + 6)), np.ones((goal, goal, goal), np.int8)
    for _ in range(200):
        afresh = chance[:, :, 0].copy()
        for total in reversed(range(goal)):
            rolling = (1 - afresh.T + chance[:, :, total + 2 : total + 7].sum(axis=2)) / 6
            holding = 1 - afresh[other, np.minimum(own + total, goal - 1)] if total else 0
            chance[:, :, total] = np.where(own + total >= goal, 1, np.maximum(rolling, holding))
            holds[:, :, total] = (own + total >= goal) | (holding > rolling)

    def rate(
        state: rules.game.state, values: Record, weights: Record, options: Options, scores: Scores
    ) -> None:
        total = min(state.turn_total, goal - 1)
        does_hold = holds[state.score[state.seat], state.score[1 - state.seat], total]
        for option in range(options.count):
            scores.of[option] = 1.0 if options.actions[option] == does_hold else 0.0

    return Player("optimal", "optimal", rate=Entry(rate, "optimal Pig", writes=(4,)))


def report(name, rules, trainings, measure, **how):
    players, seconds = zip(*(taught(rules, seed, **how) for seed in range(trainings)), strict=True)
    figures = [measure(player) for player in players]
    each = ", ".join(f"{figure:.3f}" for figure in figures)
    median, cost = statistics.median(figures), statistics.median(seconds)
    print(f"| {name} | {median:.3f} | {each} | {cost:.0f} |", flush=True)


def contest(game, games, trainings, *, rival=as_released, how=(), mode=None):
    rules = rules_of(game, mode)
    other = rival(rules)
    name = f"{rules.game.title} {rules.mode}, times its share among {other.label} {dict(how) or ''}"
    report(name, rules, trainings, lambda one: multiple(rules, one, other, games), **dict(how))


def team(game, mode, games, trainings):
    rules = rules_of(game, mode)
    usual = (won(rules, each, games) for each in (as_released(rules), guide_for(rules)))
    name = "{} {}, games won (balanced: {:.3f} as released, {:.3f} now)"
    name = name.format(rules.game.title, rules.mode, *usual)
    report(name, rules, trainings, lambda player: won(rules, player, games))


def stalls(game, games, trainings):
    rules = rules_of(game, None)
    name = f"{rules.game.title}, games that a self-taught table stalls"
    report(name, rules, trainings, lambda player: stalled(rules, player, games))


def speed(game, trainings):
    rules, rates = rules_of(game, None), []
    for player, games in (taught(rules, 0)[0], 10_000), (read_player(rules, "search"), 100):
        outcomes(rules, [player] * rules.players, 1)
        began = time.process_time()
        outcomes(rules, [player] * rules.players, games)
        rates.append(games / (time.process_time() - began))
    name = (
        f"{rules.game.title}, times as fast as search ({rates[0]:,.0f} and {rates[1]:.1f} games/s)"
    )
    print(f"| {name} | {rates[0] / rates[1]:.0f} | | |", flush=True)


def planted(game, cases, games, trainings):
    """Each case is a change, and the card or kind of action that it makes better or worse."""
    usual = rules_of(game, None)
    player, _ = taught(usual, 0)

    def uptake(rules, player, what):
        keys = [card for card, name in rules.card_ids.items() if name == what] or [
            key
            for key in range(CARD_IDS, KEYS)
            if phase_and_kind(key)[1] == rules.game.actions[what]
        ]
        match = Match(rules, [player] * rules.players, FRESH)
        offered, taken = count_choices(match, range(games), range(rules.players), keys, 1)
        return taken.sum() / offered.sum()

    for change, what in cases:
        rules = usual.changed(change)
        training = Training(rules, guide_for(rules), effort=1 / 3, start=player.learned)
        after = uptake(rules, replace(player, learned=training.finished()), what)
        before = uptake(usual, player, what)
        print(
            f"| {usual.game.title}, {change}: takes {what} | {after:.3f} | was {before:.3f} | |",
            flush=True,
        )


UNGUIDED = {"is_guided": False}
CASES = {
    "standard": [
        partial(contest, "one-earth", 16_000),
        partial(speed, "one-earth"),
        partial(
            planted,
            "one-earth",
            [
                ("projects.School.prosperity=3", "projects.school"),
                ("projects.Hospital.prosperity=0", "projects.hospital"),
            ],
            1000,
        ),
    ],
    "advanced": [partial(contest, "one-earth", 12_000, mode="advanced")],
    "two-player": [partial(contest, "one-earth", 6_000, mode="two-player")],
    "solo": [partial(team, "one-earth", "solo", 16_000)],
    "crisis-reply": [partial(contest, "climatic-crisis", 1_500, how={"is_reply": True})],
    "crisis": [
        partial(stalls, "climatic-crisis", 800),
        partial(
            planted,
            "climatic-crisis",
            [("green_token_price=20", "GREEN_TOKEN"), ("red_token_money=0", "RED_TOKEN")],
            200,
        ),
    ],
    "rising": [
        partial(team, "earth-rising", None, 4_000),
        partial(
            planted,
            "earth-rising",
            [("away_extra_cards=0", "DISBAND"), ("clean_up=1", "CLEAN_UP")],
            400,
        ),
    ],
    "rising-quickplay": [partial(team, "earth-rising", "quickplay", 4_000)],
    "rising-solo": [partial(team, "earth-rising", "solo", 4_000)],
    "village": [partial(contest, EXAMPLES / "village.py", 6_000, how=UNGUIDED)],
    "connect-four": [partial(contest, EXAMPLES / "connect_four.py", 10_000, how=UNGUIDED)],
    "pig": [partial(contest, EXAMPLES / "pig.py", 100_000, rival=best_at_pig, how=UNGUIDED)],
}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(CASES))
    parser.add_argument("--game", metavar="FILE.py:STRATEGY")
    parser.add_argument("--trainings", type=int, default=3)
    asked = parser.parse_args()
    print("| Measure | Median | Each training | CPU-seconds a training |\n|---|---|---|---|")
    for name in asked.names or ([] if asked.game else CASES):
        for case in CASES[name]:
            case(asked.trainings)
    if asked.game:
        path, _, strategy = asked.game.rpartition(":")
        rival = partial(read_player, text=strategy)
        contest(path, 2_000, asked.trainings, rival=rival, how=UNGUIDED)


if __name__ == "__main__":
    main()
