"""Where to remove Strain, and where the Climatologist should put it."""

from ...simcore.compiled.kernels import kernel
from ...simcore.compiled.records import Int8, Record, array
from ...simcore.compiled.scratch import scratch
from ...simcore.contract.actions import Options, Scores, kind_of, number_of
from ...simcore.games.earth_rising.board import clockwise
from ...simcore.games.earth_rising.characters import can_take_strain, moves_left
from ...simcore.games.earth_rising.preview import strain_in_the_way
from ...simcore.games.earth_rising.rules import MAX_CLEAN_UP, SECTORS, Rules
from ...simcore.games.earth_rising.state import Do, Phase, State
from ...simcore.games.earth_rising.transforming import can_pay_to_transform, is_free_to_transform
from .outlook import Outlook, flip_gain, strain_gain
from .weights import Weights

RULED_OUT = -1e9
_BEYOND_REACH = -1e300
# Among sectors that are equally hurt by a token, or not at all, prefer the least strained.
_TIDINESS = 1e-3


class Split(Record):
    """By the Strain removed in all: the best gain, and each sector's part in it."""

    best: list[float] = array(MAX_CLEAN_UP + 1)
    parts: list[list[Int8]] = array(SECTORS, MAX_CLEAN_UP + 1)
    gains: list[list[float]] = array(SECTORS, MAX_CLEAN_UP + 1)


class Moves(Record):
    """By sector, the gain from 1 Strain taken and from 1 Strain put."""

    taken: list[float] = array(SECTORS)
    put: list[float] = array(SECTORS)


@kernel
def flip_unlocked(
    outlook: Outlook,
    state: State,
    rules: Rules,
    weights: Weights,
    sector: int,
    amount: int,
    actions: int,
) -> float:
    """The gain from a flip that removing `amount` would allow, with so many `actions` left."""
    if not 0 < strain_in_the_way(state, sector) <= amount:
        return 0.0
    if is_free_to_transform(state, rules, sector):
        return flip_gain(outlook, state, rules, weights, sector, amount)
    if actions and can_pay_to_transform(state, rules, sector):
        return weights.follow_up * flip_gain(outlook, state, rules, weights, sector, amount)
    return 0.0


@kernel
def removal_gain(
    outlook: Outlook,
    state: State,
    rules: Rules,
    weights: Weights,
    sector: int,
    amount: int,
    actions: int,
) -> float:
    relief = strain_gain(outlook, rules, weights, sector, -amount)
    return relief + flip_unlocked(outlook, state, rules, weights, sector, amount, actions)


@kernel
def find_split(
    split: Split, outlook: Outlook, state: State, rules: Rules, weights: Weights, strain: int
) -> None:
    actions = state.turn.actions_left - (state.phase == Phase.ACT)
    # Going round from the active sector keeps ties from always favouring one character.
    for steps in range(SECTORS):
        sector = clockwise(state.active, steps)
        most, gains = min(strain, state.areas[sector].strain), split.gains[sector]
        if not most:
            continue
        flip, needed = 0.0, strain_in_the_way(state, sector)
        spare = actions - (not is_free_to_transform(state, rules, sector))
        if 0 < needed <= most + rules.clean_up * spare:
            flip = flip_unlocked(outlook, state, rules, weights, sector, needed, actions)
        # Loops of one length, whatever the sector holds, spare the processor wrong guesses.
        for amount in range(1, strain + 1):
            gain = strain_gain(outlook, rules, weights, sector, -amount)
            if flip:
                gain += flip * (1.0 if amount >= needed else weights.progress * amount / needed)
            gains[amount] = gain + _BEYOND_REACH * (amount > most)
        for total in range(strain, 0, -1):
            best, part = split.best[total], 0
            for amount in range(1, total + 1):
                gain = split.best[total - amount] + gains[amount]
                part = amount if gain > best else part
                best = gain if gain > best else best
            split.best[total], split.parts[sector][total] = best, part


@kernel
def clean_up_gain(outlook: Outlook, state: State, rules: Rules, weights: Weights) -> float:
    split = scratch(Split)
    find_split(split, outlook, state, rules, weights, rules.clean_up)
    return split.best[rules.clean_up]


@kernel
def rate_cleaning(
    outlook: Outlook, state: State, rules: Rules, weights: Weights, options: Options, scores: Scores
) -> None:
    """A part of the best split scores as the whole of it, and anything else by itself."""
    split, left = scratch(Split), state.turn.left
    find_split(split, outlook, state, rules, weights, left)
    for steps in range(SECTORS - 1, -1, -1):
        sector = clockwise(state.active, steps)
        part = split.parts[sector][left]
        split.gains[sector][part] = split.best[state.turn.left]
        left -= part
    for option in range(options.count):
        amount, sector = divmod(number_of(options.actions[option]), SECTORS)
        scores.of[option] = split.gains[sector][amount]


@kernel
def harm_of_token(
    outlook: Outlook, state: State, rules: Rules, weights: Weights, sector: int
) -> float:
    return _TIDINESS * state.areas[sector].strain - strain_gain(outlook, rules, weights, sector, 1)


@kernel
def call_gain(outlook: Outlook, state: State, rules: Rules, weights: Weights) -> float:
    """Moves are best left until last, unless they allow a flip."""
    best, moves, actions = RULED_OUT, moves_left(state, rules), state.turn.actions_left
    for sector in range(SECTORS):
        needed = strain_in_the_way(state, sector)
        if not 0 < needed <= moves:
            continue
        if not flip_unlocked(outlook, state, rules, weights, sector, moves, actions):
            continue
        gain = removal_gain(outlook, state, rules, weights, sector, needed, actions)
        for to in range(SECTORS):
            if to != sector and can_take_strain(state, rules, to):
                best = max(best, gain - needed * harm_of_token(outlook, state, rules, weights, to))
    return best


@kernel
def rate_moves(
    outlook: Outlook, state: State, rules: Rules, weights: Weights, options: Options, scores: Scores
) -> None:
    moves, most, actions = scratch(Moves), moves_left(state, rules), state.turn.actions_left
    for sector in range(SECTORS):
        moves.put[sector] = -harm_of_token(outlook, state, rules, weights, sector)
        for amount in range(1, min(most, state.areas[sector].strain) + 1):
            gain = removal_gain(outlook, state, rules, weights, sector, amount, actions)
            moves.taken[sector] = max(moves.taken[sector], gain / amount)
    for option in range(options.count):
        to, source = divmod(number_of(options.actions[option]), SECTORS)
        is_move = kind_of(options.actions[option]) == Do.MOVE_STRAIN
        scores.of[option] = is_move * (moves.taken[source] + moves.put[to])
