"""The one play loop. It is compiled once and reaches games and strategies by address."""

import math
from typing import Annotated

import numpy as np
from numpy.typing import NDArray

from ..compiled.kernels import Entry, array_type, kernel
from ..compiled.pointers import call, clear, shifted
from ..compiled.records import Int32, Record, array
from ..contract.actions import (
    CARD_IDS,
    MAX_OPTIONS,
    NO_CARD,
    Options,
    Scores,
    card_of,
    kind_of,
    number_of,
    offer,
    target_of,
)
from ..contract.chance import below, fraction, mix
from ..contract.records import MAX_SEATS, NOBODY, PLAYING, STALLED, GameRules, GameState, Outcome
from .seating import MAX_ROLES, LatinSquare, latin_row
from .stopping import Stop

MAX_WEIGHTS = 128
MOST_STEPS_IN_A_ROUND = 1_000_000
# Even a noiseless player breaks ties by chance: taking the first option would favour low seats.
TIE_BREAK = 1e-9
_DEAL, _CHOICES, _PLAYERS, _ROLES, _OTHER_ROLES = range(5)

GameNumbers = Annotated[NDArray[np.int64], array_type("int64", 1, writable=False)]


class WeightRoom(Record):
    room: list[float] = array(MAX_WEIGHTS)


class Chooser(Record):
    """One place in the line-up. With no `rate` function, it chooses at random.

    A `search`, which may be a learned player's, is then shown that choice, in `Workspace.found`,
    and may replace it.
    """

    rate: int
    search: int
    budget: int
    guided: bool
    every_move: bool
    gives_chances: bool
    noise: float
    forbidden_card: int
    weights: WeightRoom


class Plan(Record):
    """All that is fixed for a run. A game's steps are addresses, 0 where it has none."""

    deal_seed: int
    player_seed: int
    max_rounds: int
    setup: int
    legal: int
    apply: int
    redeal: int
    result: int
    observe: int
    watch: int
    conclude: int
    state_bytes: int
    hidden_bytes: int
    outcome_bytes: int
    tally_bytes: int
    point_bytes: int
    # The first `chosen_roles` are in every game; the others take turns to fill the table.
    role_count: int
    chosen_roles: int
    roles: list[int] = array(MAX_ROLES)
    choosers: list[Chooser] = array(MAX_SEATS)
    # The line-up's first player takes this card the first time in a game that it can.
    forced_card: int
    card_keys: list[Int32] = array(CARD_IDS)


class Workspace(Record):
    """The loop's own notes on the game in hand."""

    game: int
    choosing: int
    decisions: int
    game_key: int
    # For each place in the line-up, the address of its search's working memory.
    rooms: list[int] = array(MAX_SEATS)
    found: int
    playouts: int
    forced_card: int
    player: list[int] = array(MAX_SEATS)
    round_key: list[int] = array(MAX_SEATS)
    choices_made: list[int] = array(MAX_SEATS)
    cast: list[int] = array(MAX_SEATS)
    player_square: LatinSquare
    role_square: LatinSquare
    other_role_square: LatinSquare
    options: Options
    scores: Scores


@kernel
def _cast_roles(plan: Plan, workspace: Workspace, state: GameState, players: int) -> None:
    chosen, square, others = plan.chosen_roles, workspace.role_square, workspace.other_role_square
    if chosen < players:
        latin_row(
            others, plan.role_count - chosen, workspace.game, mix(plan.deal_seed, _OTHER_ROLES)
        )
    for place in range(players):
        role = plan.roles[place if place < chosen else chosen + others.row.of[place - chosen]]
        workspace.cast[place] = state.role[place] = role
    if chosen:
        latin_row(square, players, workspace.game, mix(plan.deal_seed, _ROLES))
        for seat in range(players):
            state.role[seat] = workspace.cast[square.row.of[seat]]


@kernel
def key_round(workspace: Workspace, state: GameState, players: int) -> None:
    for seat in range(players):
        workspace.round_key[seat] = mix(workspace.game_key, state.round * MAX_SEATS + seat)
        workspace.choices_made[seat] = 0


@kernel
def begin(
    plan: Plan, workspace: Workspace, state: GameState, hidden: Record, rules: GameRules
) -> None:
    """Seat the players and deal game number `workspace.game`."""
    clear(state, plan.state_bytes)
    clear(hidden, plan.hidden_bytes)
    state.round = 1
    latin_row(workspace.player_square, rules.players, workspace.game, mix(plan.deal_seed, _PLAYERS))
    for seat in range(rules.players):
        workspace.player[seat] = workspace.player_square.row.of[seat]
        state.role[seat] = NOBODY
    if plan.role_count:
        _cast_roles(plan, workspace, state, rules.players)
    workspace.decisions = 0
    workspace.forced_card = plan.forced_card
    workspace.choosing = NOBODY
    workspace.game_key = mix(mix(plan.player_seed, _CHOICES), workspace.game)
    key_round(workspace, state, rules.players)
    call(plan.setup, (state, hidden, rules, mix(mix(plan.deal_seed, _DEAL), workspace.game)))


@kernel
def _forbid(options: Options, card: int) -> None:
    """Drop the actions that use `card`, unless the rules leave the player nothing else."""
    offered, first = options.count, options.actions[0]
    options.count = 0
    for option in range(offered):
        offer(options, options.actions[option], card_of(options.actions[option]) != card)
    offer(options, first, options.count == 0)


@kernel
def _best_rated(plan: Plan, workspace: Workspace, noise: float, key: int) -> int:
    scores, count = workspace.scores, workspace.options.count
    best, top, runner_up, has_nan = 0, -math.inf, -math.inf, False
    for option in range(count):
        score = scores.of[option]
        has_nan |= score != score
        best = option if score > top else best
        runner_up, top = max(runner_up, min(top, score)), max(top, score)
    if has_nan:
        raise ValueError("it scored an action as NaN")
    if runner_up + noise < top:
        return best
    most = -math.inf
    for option in range(count):
        shortfall = 0.0 if scores.of[option] == top else top - scores.of[option]
        if shortfall <= noise:
            action = workspace.options.actions[option]
            # Cards count by name, not by row, so changing one leaves the others' noise alone.
            cards = plan.card_keys[card_of(action)] ^ plan.card_keys[target_of(action)] << 8
            identity = cards << 16 ^ number_of(action) << 40 ^ kind_of(action)
            luck = noise * fraction(mix(key, identity)) - shortfall
            best, most = option if luck > most else best, max(most, luck)
    return best


@kernel
def _drawn(workspace: Workspace, noise: float, key: int) -> int:
    """An option drawn in proportion to its chance plus `noise`. A chance below 0 counts as 0."""
    chances, count, total = workspace.scores, workspace.options.count, 0.0
    for option in range(count):
        if not chances.of[option] < math.inf:
            raise ValueError("it gave an action a chance that is NaN or infinite")
        total += max(chances.of[option], 0.0) + noise
    if total == 0:
        return below(key, count)
    left, drawn = total * fraction(key), 0
    for option in range(count):
        chance = max(chances.of[option], 0.0) + noise
        drawn = option if left >= 0 and chance > 0 else drawn
        left -= chance
    return drawn


@kernel
def choose(
    plan: Plan, workspace: Workspace, state: GameState, hidden: Record, rules: GameRules
) -> int:
    """The action that the seat to move takes. Only a search gets `hidden`, to redeal it."""
    options, seat = workspace.options, state.seat
    options.count = 0
    call(plan.legal, (state, rules, options))
    if not 0 < options.count < MAX_OPTIONS:
        raise ValueError("the game offered no legal action, or more than there is room for")
    if options.count == 1:
        return options.actions[0]
    if workspace.forced_card != NO_CARD and workspace.player[seat] == 0:
        for option in range(options.count):
            if card_of(options.actions[option]) == workspace.forced_card:
                workspace.forced_card = NO_CARD
                return options.actions[option]
    chooser = plan.choosers[workspace.player[seat]]
    if chooser.forbidden_card != NO_CARD:
        _forbid(options, chooser.forbidden_card)
        if options.count == 1:
            return options.actions[0]
    workspace.decisions += 1
    workspace.choices_made[seat] += 1
    key = mix(workspace.round_key[seat], workspace.choices_made[seat])
    if not chooser.rate and not chooser.search:
        return options.actions[below(key, options.count)]
    workspace.choosing = workspace.player[seat]
    if chooser.rate:
        call(chooser.rate, (state, rules, chooser.weights, options, workspace.scores))
        if chooser.gives_chances:
            workspace.found = _drawn(workspace, chooser.noise, key)
        else:
            workspace.found = _best_rated(plan, workspace, chooser.noise + TIE_BREAK, key)
    else:
        workspace.found = below(key, options.count)
    if chooser.search:
        call(chooser.search, (plan, workspace, state, hidden, rules, chooser, key))
    workspace.choosing = NOBODY
    return options.actions[workspace.found]


@kernel
def advance(
    plan: Plan,
    workspace: Workspace,
    state: GameState,
    hidden: Record,
    rules: GameRules,
    action: int,
) -> None:
    round_before = state.round
    call(plan.apply, (state, hidden, rules, action))
    if state.round != round_before:
        key_round(workspace, state, rules.players)
        if state.round > plan.max_rounds:
            state.round = plan.max_rounds
            state.end = STALLED if state.end == PLAYING else state.end


@kernel
def settle(
    plan: Plan, workspace: Workspace, state: GameState, rules: GameRules, outcome: Outcome
) -> None:
    call(plan.result, (state, rules, outcome))
    outcome.end = state.end
    outcome.rounds = state.round
    outcome.decisions = workspace.decisions
    for seat in range(rules.players):
        outcome.role[seat] = state.role[seat]
        outcome.player[seat] = workspace.player[seat]


@kernel
def refuse_endless_round(steps: int) -> None:
    if steps > MOST_STEPS_IN_A_ROUND:
        raise ValueError("one round went on for a million steps")


@kernel
def _play_round(
    plan: Plan,
    workspace: Workspace,
    state: GameState,
    hidden: Record,
    rules: GameRules,
    tally: Record,
) -> None:
    this_round, steps = state.round, 0
    while state.end == PLAYING and state.round == this_round:
        action = choose(plan, workspace, state, hidden, rules)
        if plan.watch:
            call(plan.watch, (state, rules, action, tally))
        advance(plan, workspace, state, hidden, rules, action)
        steps += 1
        refuse_endless_round(steps)


def play_games(
    plan: Plan,
    workspace: Workspace,
    state: GameState,
    hidden: Record,
    rules: GameRules,
    outcome: Outcome,
    tally: Record,
    point: Record,
    games: GameNumbers,
    stop: Stop,
) -> None:
    """Play `games`. `outcome`, `tally` and `point` are each the first of an array.

    Every game fills one outcome and one tally, which must be zeroed, and a point for each round.
    """
    for place in range(len(games)):
        workspace.game = games[place]
        if stop.asked:
            raise ValueError("it was stopped")
        begin(plan, workspace, state, hidden, rules)
        observed = 0
        while observed < state.round:
            _play_round(plan, workspace, state, hidden, rules, tally)
            while observed < state.round - (state.end == PLAYING):
                if plan.point_bytes:
                    clear(point, plan.point_bytes)
                if plan.observe:
                    call(plan.observe, (state, rules, point))
                point = shifted(point, plan.point_bytes)
                observed += 1
        settle(plan, workspace, state, rules, outcome)
        if plan.conclude:
            call(plan.conclude, (state, rules, tally))
        outcome = shifted(outcome, plan.outcome_bytes)
        tally = shifted(tally, plan.tally_bytes)


PLAY_GAMES = Entry(play_games, "the play loop", writes=(1, 2, 3, 5, 6, 7))
BEGIN = Entry(begin, "the replay loop", writes=(1, 2, 3))
CHOOSE = Entry(choose, "the replay loop", writes=(1,))
ADVANCE = Entry(advance, "the replay loop", writes=(1, 2, 3))
SETTLE = Entry(settle, "the replay loop", writes=(4,))
