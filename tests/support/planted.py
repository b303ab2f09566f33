"""Tournaments whose results follow a law that a test lays down, in place of a game's rules."""

from dataclasses import dataclass, fields, replace
from typing import Any

import numpy as np

from tippingpoint.analysis.runner.arms import measured
from tippingpoint.analysis.runner.sampling import Sample, pairing_of
from tippingpoint.analysis.statistics.arm_totals import ArmTotals, Pairing
from tippingpoint.simcore.compiled.records import blank_records, size_of
from tippingpoint.simcore.contract.records import FIRST_ENDING, Outcome
from tippingpoint.simcore.engine.match import Chunk, Match

# Among One Earth's endings.
COLLAPSE = FIRST_ENDING + 2


@dataclass(frozen=True)
class Planted(Match):
    """`law(labels)` gives each seat's chance of the one win, or else the whole team's chance.

    One random number decides a game, and it goes with the deal.
    """

    law: Any = None

    def play(self, games):
        seats = self.rules.players
        _, outcomes = blank_records(Outcome, len(games), size_of(Outcome))
        chances = np.array(self.law([player.label for player in self.players]))
        luck = np.random.default_rng(self.seed).random(games.stop)[games.start :, None]
        won = (luck < chances.cumsum()) & (luck >= chances.cumsum() - chances)
        outcomes["win"][:, :seats] = outcomes["first"][:, :seats] = won
        outcomes["player"][:, :seats] = range(seats)
        outcomes["end"], outcomes["rounds"] = np.where(won.any(axis=1), FIRST_ENDING, COLLAPSE), 1
        return Chunk(games, outcomes, None, None)


def played_by(law, arms, games, salt=0):
    """`games` is a number, or a function of the arm."""
    samples, totals = {}, []
    for arm in arms:
        parts = {field.name: getattr(arm.match, field.name) for field in fields(Match)}
        match = Planted(**parts | {"seed": arm.match.seed ^ salt}, law=law)
        planted = replace(arm, match=match)
        vars(planted)["ratios"] = arm.ratios
        sample = samples[arm] = Sample(planted, range(games(arm) if callable(games) else games))
        pairing = pairing_of(sample, samples[arm.against]) if arm.against else Pairing()
        totals.append(ArmTotals(sample.totals, pairing))
    return measured(list(arms), totals)


def in_proportion(strengths, won=1.0):
    def law(labels):
        each = np.array([strengths[label] for label in labels], float)
        return won * each / each.sum()

    return law
