"""The compiled half of training: play some games, then learn from them by TD(lambda) and Adam."""

import math

from ...simcore.compiled.arithmetic import lowest_bit
from ...simcore.compiled.kernels import Entry, kernel
from ...simcore.compiled.pointers import record_at
from ...simcore.compiled.records import Int32, Record, array
from ...simcore.compiled.vectors import (
    LANES,
    Row,
    lane,
    load,
    positive_lanes,
    roots,
    set_lane,
    store,
    total,
    where_positive,
    without_lowest_bit,
    zeros,
)
from ...simcore.contract.chance import below, mix
from ...simcore.contract.records import MAX_SEATS, PLAYING, STALLED, GameRules, GameState
from ...simcore.engine.loop import Plan, Workspace, advance, begin, choose, refuse_endless_round
from ..appraisal import appraise
from .choosing import Mind, exact_worth, weigh
from .layers import (
    MOST_ROWS,
    MOVERS,
    ONE,
    SECOND_BIAS,
    VALUES,
    Input,
    Weights,
    second_layer,
    value_for,
    with_inputs,
)
from .reading import seats_on

# The learner is the first of the line-up, in however many seats it sits.
LEARNER = 0
_MOST_LESSONS, _MOST_INPUTS = 2**16, 2**23
# Work is counted in options weighed. Reading a position and learning from it is worth this many.
_DECISION_WORK = 4
_MINIBATCH, _EPOCHS = 256, 2
_MOMENTUM, _MEMORY, _LEAST_SPREAD = 0.9, 0.995, 1e-3
# Keeps Adam's averages from sinking into the denormal numbers, which are slow.
_TINY = 1e-20
_SECOND_LAYER_PACE, _VALUES_PACE, _DECAY = 0.5, 0.2, 0.05


class Lesson(Record):
    """A decision: the inputs of the option chosen, and values for each seat from the mover's on."""

    first_input: int
    last_input: int
    mover: int
    round: int
    chosen: list[float] = array(MAX_SEATS)
    best: list[float] = array(MAX_SEATS)
    target: list[float] = array(MAX_SEATS)


class Practice(Record):
    """A batch of lessons, and what is kept from one to the next."""

    # Rows come first, to lie on cache lines.
    first_layer: Row
    blame: Row
    gradients: Weights
    means: Weights
    squares: Weights
    # Python sets these four.
    lessons_wanted: int
    # TD's lambda for one decision, and the share of its worth that a game loses in each round.
    trace: float
    impatience: float
    rate: float

    games: int
    stalls: int
    rounds: int
    decisions: int
    work: int
    steps: int
    # Adam's averages start from 0, and this share of them is real by now.
    warmth: float
    worth: list[float] = array(MAX_SEATS)
    lesson_count: int
    input_count: int
    is_touched: list[bool] = array(MOST_ROWS)
    order: list[Int32] = array(_MOST_LESSONS)
    lessons: list[Lesson] = array(_MOST_LESSONS)
    inputs: list[Input] = array(_MOST_INPUTS)


@kernel
def _note(
    practice: Practice, mind: Mind, plan: Plan, workspace: Workspace, rules: GameRules
) -> None:
    lesson, state = practice.lessons[practice.lesson_count], record_at(mind.state_at, GameState)
    practice.lesson_count += 1
    lesson.mover, lesson.round = state.seat, state.round
    place = mind.best
    while True:
        is_guess = weigh(mind, plan, workspace, rules, place, rules.players)
        for seat in range(rules.players):
            lesson.chosen[seat] = mind.values[seat]
            lesson.best[seat] = mind.values[seat] if place == mind.best else lesson.best[seat]
        if place == mind.chosen:
            break
        place = mind.chosen
    first, count = practice.input_count, mind.inputs.count if is_guess else 0
    for place in range(count):
        to, source = practice.inputs[first + place], mind.inputs.items[place]
        to.row, to.value = source.row, source.value
    lesson.first_input = first
    lesson.last_input = practice.input_count = first + count


@kernel
def _set_targets(practice: Practice, mind: Mind, first: int, players: int, ended: int) -> None:
    """Work back from the ending. What an exploring move lost is not held against earlier moves."""
    worth, later = practice.worth, ended
    for seat in range(players):
        worth[seat] = exact_worth(mind, seat)
    for place in range(practice.lesson_count - 1, first - 1, -1):
        lesson = practice.lessons[place]
        kept, later = max(1 - practice.impatience * (later - lesson.round), 0.0), lesson.round
        for seat in range(players):
            on = seats_on(seat, lesson.mover, players)
            lesson.target[on] = worth[seat] * kept
            worth[seat] = lesson.best[on] + practice.trace * (lesson.target[on] - lesson.chosen[on])


def play_batch(
    plan: Plan,
    workspace: Workspace,
    state: GameState,
    hidden: Record,
    rules: GameRules,
    practice: Practice,
) -> None:
    """Play whole games, from number `workspace.game` on, until there are enough lessons."""
    mind, room_left = record_at(workspace.rooms[LEARNER], Mind), _MOST_INPUTS - 4 * MOST_ROWS
    practice.lesson_count = practice.input_count = 0
    practice.games = practice.stalls = practice.rounds = practice.decisions = practice.work = 0
    while max(practice.lesson_count, practice.games) < practice.lessons_wanted:
        begin(plan, workspace, state, hidden, rules)
        first, steps = practice.lesson_count, 0
        while state.end == PLAYING:
            decision, this_round = mind.decision, state.round
            action = choose(plan, workspace, state, hidden, rules)
            if mind.decision != decision:
                practice.decisions += 1
                practice.work += _DECISION_WORK + mind.count
                if practice.lesson_count < _MOST_LESSONS and practice.input_count < room_left:
                    _note(practice, mind, plan, workspace, rules)
            advance(plan, workspace, state, hidden, rules, action)
            steps = steps + 1 if state.round == this_round else 0
            refuse_endless_round(steps)
        appraise(mind.appraisal, plan, state, rules, state.round)
        _set_targets(practice, mind, first, rules.players, state.round)
        workspace.game += 1
        practice.games += 1
        practice.stalls += state.end == STALLED
        practice.rounds += state.round
        practice.work += 1 + workspace.decisions // 2
        if practice.input_count >= room_left:
            return


@kernel
def _add_gradient(practice: Practice, mind: Mind, lesson: Lesson, players: int) -> None:
    weights, gradients = record_at(mind.weights_at, Weights), practice.gradients.rows
    sums = with_inputs(zeros(), weights, practice.inputs, lesson.first_input, lesson.last_input)
    output, blame = second_layer(sums, weights, practice.first_layer), zeros()
    for seat in range(players):
        error = lesson.target[seat] - mind.usual_worth - value_for(output, weights, seat)
        blame = blame + load(weights.rows[VALUES + seat]) * error
        store(gradients[VALUES + seat], load(gradients[VALUES + seat]) + output * error)
    blame = where_positive(output, blame)
    store(gradients[SECOND_BIAS], load(gradients[SECOND_BIAS]) + blame)
    store(practice.blame, zeros())
    active = positive_lanes(sums)
    while active:
        unit = lowest_bit(active)
        store(gradients[unit], load(gradients[unit]) + blame * lane(practice.first_layer, unit))
        set_lane(practice.blame, unit, total(blame * load(weights.rows[unit])))
        active = without_lowest_bit(active)
    blame = load(practice.blame)
    for place in range(lesson.first_input, lesson.last_input):
        item = practice.inputs[place]
        store(gradients[item.row], load(gradients[item.row]) + blame * (item.value / ONE))
        practice.is_touched[item.row] = True


@kernel
def _step(practice: Practice, weights: Weights, rows: int) -> None:
    practice.steps += 1
    practice.warmth += (1 - _MEMORY) * (1 - practice.warmth)
    rate = practice.rate * min(1.0, practice.steps / 50) * math.sqrt(practice.warmth)
    for row in range(rows):
        if row >= MOVERS and not practice.is_touched[row]:
            continue
        gradient = load(practice.gradients.rows[row])
        mean = load(practice.means.rows[row]) * _MOMENTUM + gradient * (1 - _MOMENTUM) + _TINY
        square = load(practice.squares.rows[row]) * _MEMORY + gradient * gradient * (1 - _MEMORY)
        pace, kept = rate, 1 - rate * _DECAY
        if row < LANES:
            pace *= _SECOND_LAYER_PACE
        elif VALUES <= row < MOVERS:
            pace, kept = pace * _VALUES_PACE, 1.0
        change = mean * pace / (roots(square) + _LEAST_SPREAD)
        store(weights.rows[row], load(weights.rows[row]) * kept + change)
        store(practice.means.rows[row], mean)
        store(practice.squares.rows[row], square + _TINY)
        store(practice.gradients.rows[row], zeros())
        practice.is_touched[row] = False


def learn_batch(practice: Practice, mind: Mind, rows: int, players: int, key: int) -> None:
    """Move the first `rows` of the weights towards the lessons' targets."""
    count, order = practice.lesson_count, practice.order
    for epoch in range(_EPOCHS):
        for place in range(count):
            other = below(mix(mix(key, epoch), place), place + 1)
            order[place] = order[other]
            order[other] = place
        parts = max(count // _MINIBATCH, 1)
        for part in range(parts):
            for place in range(part * count // parts, (part + 1) * count // parts):
                lesson = practice.lessons[order[place]]
                if lesson.last_input > lesson.first_input:
                    _add_gradient(practice, mind, lesson, players)
            _step(practice, record_at(mind.weights_at, Weights), rows)


PLAY_BATCH = Entry(play_batch, "the learner", writes=(1, 2, 3, 5))
LEARN_BATCH = Entry(learn_batch, "the learner", writes=(0,))
