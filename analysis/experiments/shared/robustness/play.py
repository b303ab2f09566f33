"""The arms that play an experiment again with other plausible cards and other players."""

import logging
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import cycle, islice
from typing import Any

import numpy as np

from .....simcore.contract.game import Game
from .....simcore.engine.match import Match
from .....simcore.errors import InputError
from .....simcore.rules.ruleset import RuleSet
from .....strategies.lineup import RANDOM, heuristic_of, line_up
from ....formatting import shown
from ....runner.arms import Arm, fresh_seed
from ....runner.runner import Runner
from ....runner.setup import SetUp
from ..factors import values_in_play
from ..learning import Learners, checking_effort, games_within, seating_all
from ..noise import noises_for
from ..variants import Variant, differences, with_changes
from .analyse import DRAW, LEARNED, ROBUST, TABLE
from .redrawing import Guesses

log = logging.getLogger(__name__)

DRAWS = 50
OTHER_STYLES = "a mix of other styles"
_MOST_ATTEMPTS = 20 * DRAWS
_SHARE_OF_GAMES = 10
_FEWEST_GAMES = 2_000
_SECONDS_A_LEARNED_TABLE = 4
_WEAKER = {"weaker players": 5, "much weaker players": 25}
_WEAKER_ERROR_RATE = 0.1
# A learned player's noise is counted in wins, and not in a heuristic's points.
_LEARNERS_NOISE = 0.01


class RobustnessCheck:
    """The `arms` that test how far findings about `variants`, or about the rules alone, carry.

    Each card set and each table has a seed of its own, so none shares the luck that made a
    finding. Where the findings are not known yet, name no `metrics`, and all of them are kept.
    """

    def __init__(
        self,
        setup: SetUp,
        games: int,
        variants: Sequence[Variant] = (),
        draws: int | None = None,
        metrics: Sequence[str] = (),
    ) -> None:
        self._setup, self._variants, self._draws = setup, variants, draws or DRAWS
        self._kept = list(metrics or setup.families)
        self.games = min(games, max(games // _SHARE_OF_GAMES, _FEWEST_GAMES))
        self.arms: list[Arm] = []
        guesses = {p: each for p, each in values_in_play(setup.rules).items() if each.plausible}
        # A tweak that names a value outright is a question about just that value.
        held = {
            path
            for variant in variants
            if not _is_relative(variant)
            for path in differences(setup.rules, variant.rules)
        }
        free = Guesses({path: each for path, each in guesses.items() if path not in held})
        refused = self._add_card_sets(free) if free.paths else 0
        self._add_tables()
        self.parameters: dict[str, Any] = {
            "redrawn": free.paths,
            "fixed": len(guesses) - len(free.paths),
            "held": sorted(held.intersection(guesses)),
            "refused": refused,
        }

    def has_tests(self, games: int) -> bool:
        """Whether a result of so many `games` can be tested in any way. If not, it warns."""
        if self.arms or checking_effort(self._setup.rules, games):
            return True
        log.warning(
            "--robust is left out: there are no assumed values to redraw, no other kinds of "
            "player, and too few games or choices to teach a learned player."
        )
        return False

    def play_with_learners(self, runner: Runner, games: int) -> None:
        """Play the learned players' arms, unless the result has too few `games` to merit any."""
        rules = self._setup.rules
        if effort := checking_effort(rules, games):
            arms = self.learned_arms(Learners(runner, rules, effort, self._setup.seed))
            runner.play(arms, games_within(_SECONDS_A_LEARNED_TABLE, arms[0].match, games))

    def learned_arms(self, learners: Learners) -> list[Arm]:
        """The arms of the learned players. They are slower than `arms`, and so are played apart."""
        setup, arms = self._setup, list[Arm]()
        rule_sets = [setup.rules, *(variant.rules for variant in self._variants)]
        for training, players in enumerate(learners.under(rule_sets), start=1):
            label = f"learned player {training}"
            matches = [
                seating_all(setup.match_for(rules, fresh_seed(setup.seed, label)), player)
                for rules, player in zip(rule_sets, players, strict=True)
            ]
            arms += self._arms_of(label, matches, {ROBUST: LEARNED})
        return arms

    def _add_card_sets(self, guesses: Guesses) -> int:
        """Returns how many draws the rules refused."""
        setup, drawn, refused = self._setup, 0, 0
        chance = np.random.default_rng(fresh_seed(setup.seed, "card sets"))
        while drawn < self._draws and drawn + refused < _MOST_ATTEMPTS:
            values = guesses.redrawn(chance)
            changes = {p: shown(v) for p, v in values.items() if v != setup.rules.values[p].value}
            try:
                rules = setup.rules.changed(changes)
                tried = [_redrawn(variant, rules, changes) for variant in self._variants]
            except InputError:
                refused += 1
                continue
            drawn += 1
            label = f"plausible card set {drawn}"
            matches = [setup.match_for(r, fresh_seed(setup.seed, label)) for r in (rules, *tried)]
            self.arms += self._arms_of(
                label, matches, {ROBUST: DRAW, "values": list(values.values())}
            )
        return refused

    def _add_tables(self) -> None:
        setup = self._setup
        noise = _usual_noise(setup.rules)
        tables = [
            dict(_other_tables(setup.match_for(rules), noise))
            for rules in (setup.rules, *(variant.rules for variant in self._variants))
        ]
        for label in tables[0]:
            seed = fresh_seed(setup.seed, label)
            self.arms += self._arms_of(
                label, [replace(each[label], seed=seed) for each in tables], {ROBUST: TABLE}
            )

    def _arms_of(self, label: str, matches: Sequence[Match], tags: dict[str, Any]) -> Iterator[Arm]:
        kept = self._kept
        yield (baseline := Arm(label, matches[0], only=kept, tags=tags))
        for number, variant in enumerate(self._variants, start=1):
            name, which = (
                f"{variant.label}, with {label}",
                {ROBUST: tags[ROBUST], "variant": number},
            )
            yield Arm(name, matches[number], baseline, kept, which)


def _is_relative(variant: Variant) -> bool:
    return bool(variant.changes) and all(change.operator != "=" for change in variant.changes)


def _redrawn(variant: Variant, drawn: RuleSet, changes: Mapping[str, str]) -> RuleSet:
    if _is_relative(variant):
        return with_changes(drawn, variant.changes)
    return variant.rules.changed(changes)


def _usual_noise(rules: RuleSet) -> float:
    """The heuristic's own noise or, if it has none, one whose multiples would make it err."""
    if (heuristic := heuristic_of(rules.game)) is None:
        return 0.0
    if heuristic.noise:
        return heuristic.noise
    noises = noises_for(Match(rules, line_up(rules), seed=0), [_WEAKER_ERROR_RATE])
    return noises[0] / min(_WEAKER.values()) if noises else 0.0


def _other_tables(match: Match, noise: float) -> Iterator[tuple[str, Match]]:
    rules = match.rules
    noises = [_LEARNERS_NOISE if each.learned else noise for each in match.players]
    if any(noises) and any(player.spec != RANDOM for player in match.players):
        for label, times in _WEAKER.items():
            weaker = [
                replace(each, noise=times * max(each.noise, least))
                for each, least in zip(match.players, noises, strict=True)
            ]
            yield label, replace(match, players=weaker)
    if len(styles := styles_of(rules.game)) > 1:
        mixed = line_up(rules, islice(cycle(styles), 1, rules.players + 1))
        yield OTHER_STYLES, replace(match, players=mixed)


def styles_of(game: Game) -> list[str]:
    """The game's different ways to play, the usual one first."""
    usual = heuristic_of(game)
    others = (function.__name__.replace("_", "-") for function in game.strategies[1:])
    return [*(usual.presets if usual else ()), *others]
