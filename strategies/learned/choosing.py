"""One decision of a learned player: imagine each option taken, value what follows, and pick.

Nothing here calls the system's `exp` or `log`, whose last digits differ between machines.
"""

import math

from ...simcore.compiled.kernels import Entry, kernel
from ...simcore.compiled.pointers import call, copy_bytes, record_at
from ...simcore.compiled.records import Int16, Record, array
from ...simcore.compiled.vectors import Row, load, store, zeros
from ...simcore.contract.actions import MAX_OPTIONS
from ...simcore.contract.chance import below, fraction, mix
from ...simcore.contract.records import MAX_SEATS, PLAYING, GameRules, GameState
from ...simcore.engine.loop import Chooser, Plan, Workspace
from ..appraisal import Appraisal, appraise
from .layers import (
    MOVERS,
    ONE,
    SHORTFALL,
    Inputs,
    Weights,
    add_input,
    second_layer,
    value_for,
    with_inputs,
)
from .reading import KINDS, Reader, kind_slot, read_action, read_changes, seats_on

# Of more options than this, only the guide's best few of each kind are weighed.
_FEW_OPTIONS, _BEST_OF_A_KIND = 12, 3
_LARGEST_SHORTFALL = 50.0
# The share of exploring moves that are quite random. Without them, self-play keeps to a few lines.
_WANDERING = 0.08
_GUESS, _EXPLORE, _WANDER, _PICK, _NOISE = range(-5, 0)


class Candidate(Record):
    """`favour` is the guide's: 1 for its best option, and less for the others."""

    option: int
    favour: float
    worth: float
    odds: float


class Leaders(Record):
    """The best rated options of one kind, if `decision` is this one."""

    decision: int
    count: int
    places: list[Int16] = array(_BEST_OF_A_KIND)


class Mind(Record):
    """A learned player's working memory, which one thread uses for one decision at a time."""

    # Rows come first, to lie on cache lines. This one sums the position's inputs.
    position: Row
    first_layer: Row
    reader_at: int
    weights_at: int
    # Copies of the state and of a guess at what is hidden, and both again after an option.
    state_at: int
    guess_at: int
    next_state_at: int
    next_guess_at: int
    worth_scale: float
    usual_worth: float
    # No ending is worth less. A lower estimate would make a player prefer a sure disaster.
    least_worth: float
    sharpness: float
    shortfall_scale: float
    # The share of decisions in which it tries options that seem worse. Only training sets it.
    exploring: float
    is_ending_luck: list[bool] = array(KINDS)
    appraisal: Appraisal
    decision: int
    # How many of `inputs` describe the position.
    position_inputs: int
    # What `weigh` last found, from the mover's seat on.
    values: list[float] = array(MAX_SEATS)
    count: int
    best: int
    chosen: int
    candidates: list[Candidate] = array(MAX_OPTIONS)
    leaders: list[Leaders] = array(KINDS)
    inputs: Inputs


@kernel
def exact_worth(mind: Mind, seat: int) -> float:
    """Of the ending last appraised. It is rounded, since an appraisal may take a logarithm."""
    return math.floor(mind.appraisal.values[seat] * mind.worth_scale * 4096 + 0.5) / 4096


@kernel
def _shortlist(mind: Mind, workspace: Workspace, is_guided: bool) -> None:
    options, scores = workspace.options, workspace.scores.of
    mind.count, mind.decision, top = 0, mind.decision + 1, -math.inf
    for option in range(options.count):
        place = mind.count
        if is_guided and options.count > _FEW_OPTIONS:
            leaders = mind.leaders[kind_slot(options.actions[option])]
            if leaders.decision != mind.decision:
                leaders.decision, leaders.count = mind.decision, 0
            if leaders.count < _BEST_OF_A_KIND:
                leaders.places[leaders.count] = place
                leaders.count += 1
            else:
                place, lowest = -1, scores[option]
                for other in leaders.places:
                    if scores[mind.candidates[other].option] < lowest:
                        place, lowest = other, scores[mind.candidates[other].option]
        if place >= 0:
            mind.candidates[place].option = option
            mind.count = max(mind.count, place + 1)
        top = max(top, scores[option])
    for place in range(mind.count):
        candidate = mind.candidates[place]
        candidate.favour = 1.0
        if is_guided and scores[candidate.option] < top:
            shortfall = (top - scores[candidate.option]) * mind.shortfall_scale
            candidate.favour = 1 / math.sqrt(1 + min(shortfall, _LARGEST_SHORTFALL))


@kernel
def weigh(
    mind: Mind, plan: Plan, workspace: Workspace, rules: GameRules, place: int, seats: int
) -> bool:
    """Find a candidate's `values` for so many seats. Says whether the network had to be asked."""
    candidate, inputs = mind.candidates[place], mind.inputs
    action = workspace.options.actions[candidate.option]
    state, after = record_at(mind.state_at, GameState), record_at(mind.next_state_at, GameState)
    hidden, kind = record_at(mind.next_guess_at, Record), kind_slot(action)
    mover, players = state.seat, rules.players
    copy_bytes(after, state, plan.state_bytes)
    copy_bytes(hidden, record_at(mind.guess_at, Record), plan.hidden_bytes)
    call(plan.apply, (after, hidden, rules, action))
    if after.end != PLAYING and not mind.is_ending_luck[kind]:
        appraise(mind.appraisal, plan, after, rules, after.round)
        for seat in range(players):
            mind.values[seats_on(seat, mover, players)] = exact_worth(mind, seat)
        return False
    reader, weights = record_at(mind.reader_at, Reader), record_at(mind.weights_at, Weights)
    inputs.count = mind.position_inputs
    read_changes(inputs, reader, kind, mind.state_at, mind.next_state_at, mover, players)
    read_action(inputs, reader.actions, plan, action, mover, players)
    if candidate.favour < 1:
        add_input(inputs, SHORTFALL, int(ONE * (1 - candidate.favour)))
    sums = load(mind.position)
    sums = with_inputs(sums, weights, inputs.items, mind.position_inputs, inputs.count)
    output = second_layer(sums, weights, mind.first_layer)
    for seat in range(seats):
        mind.values[seat] = mind.usual_worth + value_for(output, weights, seat)
    return True


@kernel
def _nearly_exp(power: float) -> float:
    """For a power that is not above 0."""
    result = max(1 + power / 64, 0.0)
    for _ in range(6):
        result *= result
    return result


@kernel
def _pick(mind: Mind, key: int) -> None:
    """Even outside training it picks by chance among close options, or games would repeat."""
    most = -math.inf
    for place in range(mind.count):
        most = max(most, mind.candidates[place].worth)
    is_exploring = fraction(mix(key, _EXPLORE)) < mind.exploring
    mind.best, top, all_odds = 0, 0.0, 0.0
    for place in range(mind.count):
        candidate = mind.candidates[place]
        odds = _nearly_exp(mind.sharpness * (candidate.worth - most))
        odds *= candidate.favour * candidate.favour * candidate.favour
        if odds > top:
            mind.best, top = place, odds
        candidate.odds = odds if is_exploring else (odds * odds) * (odds * odds)
        all_odds += candidate.odds
    if is_exploring and fraction(mix(key, _WANDER)) < _WANDERING:
        mind.chosen = below(mix(key, _PICK), mind.count)
        return
    mind.chosen, left = mind.best, fraction(mix(key, _PICK)) * all_odds
    for place in range(mind.count):
        left -= mind.candidates[place].odds
        if left < 0:
            mind.chosen = place
            return


def choose(
    plan: Plan,
    workspace: Workspace,
    state: GameState,
    hidden: Record,
    rules: GameRules,
    chooser: Chooser,
    key: int,
) -> None:
    mind = record_at(workspace.rooms[workspace.choosing], Mind)
    reader, weights = record_at(mind.reader_at, Reader), record_at(mind.weights_at, Weights)
    guess, inputs = record_at(mind.guess_at, Record), mind.inputs
    copy_bytes(record_at(mind.state_at, GameState), state, plan.state_bytes)
    copy_bytes(guess, hidden, plan.hidden_bytes)
    call(plan.redeal, (state, guess, rules, mix(key, _GUESS)))
    inputs.count = 0
    add_input(inputs, MOVERS + state.seat, ONE)
    read_changes(inputs, reader, KINDS, reader.usual_at, mind.state_at, state.seat, rules.players)
    mind.position_inputs = inputs.count
    store(mind.position, with_inputs(zeros(), weights, inputs.items, 0, inputs.count))
    _shortlist(mind, workspace, chooser.rate != 0)
    for place in range(mind.count):
        weigh(mind, plan, workspace, rules, place, 1)
        noise = chooser.noise * fraction(mix(mix(key, _NOISE), place)) if chooser.noise else 0.0
        mind.candidates[place].worth = max(mind.values[0], mind.least_worth) + noise
    _pick(mind, key)
    workspace.found = mind.candidates[mind.chosen].option


CHOOSE = Entry(choose, "the learned player", writes=(1,))
