"""Teaching a network, in stages. Each depends only on the networks that the earlier ones left."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import combinations, cycle, islice

import numpy as np

from ...simcore.compiled.precompile import precompile
from ...simcore.compiled.records import record_in, size_of
from ...simcore.compiled.vectors import LANES
from ...simcore.contract.chance import mix
from ...simcore.contract.game import Objective
from ...simcore.engine.executor import pieces
from ...simcore.engine.match import LARGEST_SEED, Match, Player, Playthrough
from ...simcore.engine.stopping import current_stop
from ...simcore.errors import InputError, RunError
from ...simcore.rules.ruleset import RuleSet
from ..heuristic import NOISE
from .choosing import Mind
from .encoding import Encoding
from .layers import FIRST_FREE_ROW, MOVERS, SECOND_BIAS, VALUES
from .network import (
    LEAST_IMPATIENCE,
    SHORT_GAME,
    Header,
    Network,
    aligned,
    network_of,
    sharpness_for,
)
from .practice import LEARN_BATCH, LEARNER, PLAY_BATCH, Practice
from .survey import refitted
from .watching import WATCH

STAGES = 10
# The options weighed at an effort of 1.
USUAL_WORK = 40_000_000
LEAST_EFFORT, MOST_EFFORT = 0.01, 1000
_REFITTED_BEFORE = 1, 3
_SURVEYED, _LESSONS = 40_000, 8192
_RATE, _LAST_RATE = 2e-3, 0.05
_TRACE = 0.6
# Players who each wait for another to end the game are made more impatient, until so few stall.
_FEW_STALLS, _MOST_IMPATIENCE = 0.01, 5.0
_TRUSTS, _MOST_TRIAL_GAMES = (1.0, 0.3), 4000
_ERRORS_TO_GO_BACK = 2
_WEIGHTS, _SURVEY, _GAMES, _ORDER, _TRIAL = range(5)
# Is told, after each batch of games, what share of the training is done.
Report = Callable[[float], None]


@dataclass(frozen=True)
class Training:
    """`guide` is a player of the heuristic to lean on, or one that has none.

    With `rivals` it learns the best reply to them, and otherwise it plays every seat. Given a
    `start`, it goes on from that network and explores less.
    """

    rules: RuleSet
    guide: Player
    rivals: Sequence[Player] = ()
    effort: float = 1.0
    seed: int = 0
    start: Network | None = None

    def __post_init__(self) -> None:
        if not LEAST_EFFORT <= self.effort <= MOST_EFFORT:
            raise InputError(
                f"The effort must be from {LEAST_EFFORT} to {MOST_EFFORT:,}, not {self.effort:g}."
            )
        if any(rival.search for rival in self.rivals):
            raise InputError("`search` is too slow to learn against. Name quicker rivals.")

    def warm_up(self) -> None:
        self._match(self._blank(), 0).warm_up()
        precompile([WATCH, LEARN_BATCH], [PLAY_BATCH])

    def finished(self, report: Report = lambda share: None) -> Network:
        *_, network = self.stages([], report)
        return network

    def first(self) -> Network:
        """The network before any stage."""
        if self.start:
            return self._refitted(self.start.changed(stage=0, trust=1.0, mode=self.rules.mode), 0)
        network = self._refitted(self._blank(), 0)
        header = network.header
        spread = np.zeros((len(network.weights), 1))
        spread[:SECOND_BIAS], spread[VALUES:MOVERS] = 0.125, 0.02
        spread[MOVERS : len(spread) - len(header.encoding.action_keys)] = 0.1
        draws = np.random.default_rng(self._key(_WEIGHTS, 0)).random(network.weights.shape)
        return network_of(header, (2 * draws - 1) * math.sqrt(3) * spread)

    def stages(self, done: Sequence[Network], report: Report) -> Iterator[Network]:
        """The network after each stage that is not yet `done`."""
        networks, network = list(done), done[-1] if done else self.first()
        for stage in range(len(done), STAGES):
            if stage in _REFITTED_BEFORE and not self.start:
                network = self._refitted(network, stage)
            networks.append(network := self._practised(network, stage, report))
            yield self._trusted(self._strongest(networks)) if stage == STAGES - 1 else network
        report(1.0)

    @property
    def _learners(self) -> int:
        return 1 if self.rivals else self.rules.players

    @property
    def _is_for_wins(self) -> bool:
        return self.rules.game.objective == Objective.WINNING

    def _key(self, purpose: int, stage: int) -> int:
        return mix(mix(self.seed, purpose), stage) & LARGEST_SEED

    def _blank(self) -> Network:
        """It values every position alike, so it plays as its guide does, or at random."""
        weights = {name: value for name, value in self.guide.settings.items() if name != NOISE}
        header = Header(
            game=self.rules.game.name,
            mode=self.rules.mode,
            guide=weights if self.guide.rate else None,
            encoding=Encoding(players=self.rules.players),
        )
        return network_of(header, np.zeros((FIRST_FREE_ROW, LANES)))

    def _match(self, network: Network, seed: int) -> Match:
        learner = replace(self.guide, label="the learner", noise=0.0, learned=network)
        others = islice(cycle(self.rivals or [learner]), self.rules.players - 1)
        return Match(self.rules, [learner, *others], seed)

    def _refitted(self, network: Network, stage: int) -> Network:
        match = self._match(network, self._key(_SURVEY, stage))
        return refitted(network, match, self._learners, int(_SURVEYED * min(1, 5 * self.effort)))

    def _practised(self, before: Network, stage: int, report: Report) -> Network:
        network, header = before.changed(), before.header
        played = Playthrough(self._match(network, self._key(_GAMES, stage)), 0)
        mind: Mind = Mind.from_address(played.workspace.rooms[LEARNER])  # type: ignore[attr-defined]
        practice = record_in(aligned(size_of(Practice)), Practice)
        practice.lessons_wanted = int(_LESSONS * min(1, 20 * self.effort))
        decisions, rounds, impatience = header.decisions, header.rounds, header.impatience
        budget, work, games = self.effort * USUAL_WORK / STAGES, 0, header.games
        while work < budget:
            if current_stop().asked:
                raise RunError("The training was stopped.")
            done = (stage + work / budget) / STAGES
            report(done)
            boldness = 1 if self.start else min(1, 0.1 + 1.5 * done)
            mind.sharpness = sharpness_for(decisions) * boldness
            # Exploring at every decision would wreck a long game.
            mind.exploring = min(1, SHORT_GAME / decisions)
            # Rounded, since the last digits of a power differ between machines.
            practice.trace = round(_TRACE ** (mind.exploring / self._learners), 6)
            practice.impatience = impatience / rounds if self._is_for_wins else 0.0
            practice.rate = _RATE * (1 - (1 - _LAST_RATE) * done) * (0.5 if self.start else 1)
            played.run(PLAY_BATCH, practice)
            key = mix(self._key(_ORDER, stage), work)
            LEARN_BATCH(practice, mind, len(network.weights), self.rules.players, key)
            work, games = work + practice.work, games + practice.games
            decisions += 0.1 * (practice.decisions / practice.games / self._learners - decisions)
            rounds += 0.1 * (practice.rounds / practice.games - rounds)
            if not self.rivals:
                impatience *= 1 + 0.5 * (practice.stalls / practice.games - _FEW_STALLS)
            impatience = min(max(impatience, LEAST_IMPATIENCE), _MOST_IMPATIENCE)
        return network.changed(
            decisions=decisions, rounds=rounds, impatience=impatience, games=games, stage=stage + 1
        )

    def _strongest(self, networks: Sequence[Network]) -> Network:
        """The last stage's network, unless an earlier one does clearly better in a round robin.

        With no guide, a learner can slide into a style that does well only against itself.
        """
        last, seats = networks[-1], self.rules.players
        if self.guide.rate or self.rivals or not (self.rules.is_competitive and self._is_for_wins):
            return last
        pairs = list(combinations(range(len(networks)), 2))
        practised = last.header.games - networks[0].header.games
        games = range(min(practised // (10 * len(pairs)) + 1, _MOST_TRIAL_GAMES))
        # Wins above the fair share, times the seats.
        leads = [0] * len(networks)
        for earlier, later in pairs:
            rival = replace(self.guide, label="an earlier stage", learned=networks[earlier])
            match = replace(self, rivals=[rival])._match(networks[later], self._key(_TRIAL, later))
            outcomes = match.play(games).outcomes
            own = outcomes["first"] * (outcomes["player"] == LEARNER)
            lead = int(seats * own.sum() - outcomes["first"].sum())
            leads[later], leads[earlier] = leads[later] + lead, leads[earlier] - lead
        error = math.sqrt(2 * (len(networks) - 1) * len(games) * (seats - 1))
        leads[-1] += int(_ERRORS_TO_GO_BACK * error)
        best = networks[leads.index(max(leads))]
        return best.changed(games=last.header.games, stage=STAGES)

    def _trusted(self, network: Network) -> Network:
        """A team's heuristic may be better than all that was learned, so both are given a trial."""
        if self.rules.is_competitive or not self.guide.rate or not self._is_for_wins:
            return network
        games = range(min(network.header.games // 8 + 1, _MOST_TRIAL_GAMES))

        def wins(candidate: Network) -> int:
            match = self._match(candidate, self._key(_TRIAL, 0))
            return sum(int(match.play(some).outcomes["win"].sum()) for some in pieces(games, 100))

        return max((network.changed(trust=trust) for trust in _TRUSTS), key=wins)
