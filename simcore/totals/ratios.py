"""Every metric of a match, as a count and a base for each game."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from ..contract.game import Objective
from ..contract.outline import Alarm, Ending, Family, Grouping, Outline
from ..contract.readings import Measure, SeatTrait
from ..engine.match import Match
from ..rules.ruleset import RuleSet
from .counting import CHANGES, MIDGAME_LEADER, by_label
from .played import WHOLE_CREDIT, Numbers, Played, across_seats

# Not metrics: the differences between seats' shares, from which `seat_gap` is worked out.
SEAT_PAIRS = "_seat_pairs"
AIMS = {Objective.SCORE: "score.mean", Objective.FEWEST_ROUNDS: "rounds_to_win.mean"}
SEAT = Grouping(name="seat", title="seat", holder="Seat {label}", section="fairness")
STRATEGY = Grouping(
    name="strategy", title="strategy", holder="Each {label} player", section="strategies"
)


@dataclass(frozen=True)
class Ratio:
    family: Family
    of: Callable[[Played], tuple[Numbers, Numbers]]


@dataclass(frozen=True)
class _Sorting:
    grouping: Grouping
    labels: tuple[str, ...]
    label_of: Callable[[Played], Numbers] | None

    def sum(self, played: Played, numbers: Numbers) -> Numbers:
        if self.label_of is None:
            return numbers
        if self.grouping is STRATEGY and len(self.labels) == 1:
            return across_seats(np.broadcast_to(numbers, played.win.shape))
        return by_label(self.label_of(played), len(self.labels), numbers)

    def family(self, metric: str, title: str) -> Family:
        name, title = f"{metric}.{self.grouping.name}", f"{title}, by {self.grouping.title}"
        return Family(name=name, title=title, labels=self.labels)


def outline_of(match: Match) -> Outline:
    rules, readings = match.rules, match.rules.readings
    return Outline(
        title=rules.game.title,
        competitive=rules.is_competitive,
        stand_ins=rules.game.stand_ins,
        round_word=readings.round_word,
        score_word=readings.score_word,
        win_text=readings.win_text,
        contest=readings.contest,
        endings=rules.game.all_endings,
        curves=readings.curves,
        companions=readings.companions,
        groupings=tuple(sorting.grouping for sorting in _sortings(match)),
        families=tuple(ratio.family for ratio in ratios_of(match)),
    )


def ratios_of(match: Match) -> list[Ratio]:
    rules = match.rules
    ratios = [*_outcomes(rules), _seat_pairs(rules.players)]
    for sorting in _sortings(match):
        ratios += _wins_by(sorting)
        if rules.readings.blame and sorting.grouping in (SEAT, STRATEGY):
            ratios.append(_blame_by(sorting))
    declared = [_declared(measure) for measure in rules.readings.measures]
    taken = {ratio.family.name for ratio in declared}
    ratios += [ratio for ratio in _aims(match) if ratio.family.name not in taken]
    if rules.readings.lead and rules.is_competitive:
        ratios += _leads(rules, evenly_matched=len(match.labels) == 1)
    return ratios + declared


def _sortings(match: Match) -> Iterator[_Sorting]:
    rules = match.rules
    yield _Sorting(SEAT, tuple(str(seat + 1) for seat in range(rules.players)), None)
    yield _Sorting(STRATEGY, match.labels, lambda played: played.strategy)
    if rules.roles:
        holder = (
            "The {label}"
            if rules.is_competitive or rules.players == 1
            else "A team with the {label}"
        )
        role = Grouping(name="role", title=rules.game.role_word, holder=holder, section="roles")
        yield _Sorting(role, rules.roles, lambda played: played.role)
    yield from map(_by_trait, rules.readings.traits)


def _by_trait(trait: SeatTrait) -> _Sorting:
    return _Sorting(
        trait.grouping, trait.labels, lambda games: games.read(trait.count, games.players)
    )


def _outcomes(rules: RuleSet) -> Iterator[Ratio]:
    readings, endings = rules.readings, _endings_of_mode(rules)
    yield Ratio(
        Family(name="win_rate", title=readings.win_text), lambda games: (games.is_won, games.once)
    )
    numbers = [rules.game.all_endings.index(ending) for ending in endings]
    yield Ratio(
        Family(name="end", title="How games end", labels=tuple(end.name for end in endings)),
        lambda games: (_matches(games.ending, numbers), games.once),
    )
    yield Ratio(
        Family(name="rounds.mean", title=f"Mean length in {readings.round_word}s", kind="mean"),
        lambda games: (games.rounds, games.once),
    )
    has_margin = rules.is_competitive and bool(readings.score_word)
    lead = f"Winner's mean lead in {readings.score_word or 'points'}"
    yield Ratio(
        Family(name="margin.mean", title=lead, kind="mean"),
        lambda games: (games.margin * has_margin, games.is_decided & has_margin),
    )


def _matches(column: Numbers, numbers: Sequence[int]) -> Numbers:
    """A column for each of `numbers`, that says where `column` holds it."""
    flags: Numbers = np.array(numbers, np.int32)[:, None] == column.T
    return flags.T


def _endings_of_mode(rules: RuleSet) -> list[Ending]:
    possible = rules.declared_mode.endings
    stalled, *own = rules.game.all_endings
    return [*(ending for ending in own if not possible or ending.name in possible), stalled]


def _seat_pairs(players: int) -> Ratio:
    pairs = list(combinations(range(players), 2))
    left, right = [one for one, _ in pairs], [other for _, other in pairs]
    labels = tuple(f"{one + 1}-{other + 1}" for one, other in pairs)
    return Ratio(
        Family(name=SEAT_PAIRS, title="Differences between seats", kind="mean", labels=labels),
        lambda games: (games.credit[:, left] - games.credit[:, right], _all_credit(games)),
    )


def _all_credit(games: Played) -> Numbers:
    return games.is_decided * np.int32(WHOLE_CREDIT)


def _wins_by(sorting: _Sorting) -> Iterator[Ratio]:
    yield Ratio(
        sorting.family("win_rate", "Games won by a player"),
        lambda games: (sorting.sum(games, games.win), sorting.sum(games, games.once)),
    )
    yield Ratio(
        sorting.family("win_share", "Share of all wins"),
        lambda games: (sorting.sum(games, games.credit), _all_credit(games)),
    )
    if sorting.grouping != SEAT:
        # What is fair for `win_share` depends on how many seats a label holds; here it is 1/n.
        yield Ratio(
            sorting.family("win_share_per_seat", "Share of wins taken by one player"),
            lambda games: (
                sorting.sum(games, games.credit),
                sorting.sum(games, _all_credit(games)),
            ),
        )


def _aims(match: Match) -> Iterator[Ratio]:
    """What a designer's game may be played for besides winning, by seat and by strategy."""
    game = match.rules.game

    def mean(sorting: _Sorting, name: str, title: str, of: Callable[[Played], Numbers]) -> Ratio:
        details = {"kind": "mean", "axis": title, "section": "play", "ranked": False}
        return Ratio(
            sorting.family(name, title).model_copy(update=details),
            lambda games: (sorting.sum(games, of(games)), sorting.sum(games, games.once)),
        )

    for sorting in (each for each in _sortings(match) if each.grouping in (SEAT, STRATEGY)):
        if game.plugin and match.rules.readings.score_word:
            yield mean(sorting, AIMS[Objective.SCORE], "Mean score", lambda games: games.score)
        if game.objective == Objective.FEWEST_ROUNDS:
            name, title = AIMS[game.objective], "Mean rounds until a win"
            yield mean(sorting, name, title, lambda games: games.rounds_to_win)


def _blame_by(sorting: _Sorting) -> Ratio:
    def blame(games: Played) -> tuple[Numbers, Numbers]:
        blamed = games.read(games.readings.blame or "", games.players)
        return sorting.sum(games, blamed), sorting.sum(games, across_seats(blamed) > 0)

    return Ratio(sorting.family("blame_rate", "How often a player is the named loser"), blame)


def _leads(rules: RuleSet, evenly_matched: bool) -> Iterator[Ratio]:
    def midgame_leader(games: Played) -> tuple[Numbers, Numbers]:
        leader = games.leads[:, MIDGAME_LEADER, None]
        is_leader = _matches(leader, range(games.players))
        return across_seats(games.credit * is_leader), _all_credit(games) * (leader >= 0)

    yield Ratio(
        Family(name="lead_changes.mean", title="Lead changes in a game", kind="mean"),
        lambda games: (games.leads[:, CHANGES, None], games.once),
    )
    # At a mixed table, the leader wins partly for being the better player.
    runaway = Alarm(
        side="above",
        level=(1 + 1 / rules.players) / 2,
        text="An early lead is seldom caught: whoever is ahead halfway takes {value} of wins",
    )
    title = "Wins taken by the halfway leader"
    yield Ratio(
        Family(name="midgame_leader_win_share", title=title, alarms=(runaway,) * evenly_matched),
        midgame_leader,
    )


def _declared(measure: Measure) -> Ratio:
    columns = len(measure.family.metrics)

    def read(games: Played) -> tuple[Numbers, Numbers]:
        bases = games.once if measure.per is None else games.read(measure.per, columns)
        return games.read(measure.count, columns), bases

    return Ratio(measure.family, read)
