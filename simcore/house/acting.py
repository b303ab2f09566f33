"""Letting a house rule act at a moment or in an added action, and carrying out its verbs."""

from ..compiled.arithmetic import lowest_bit
from ..compiled.kernels import Entry, kernel
from ..compiled.pointers import address_of, call, record_at
from ..contract.actions import NO_CARD, action, kind_of, number_of, target_of
from ..contract.chance import below, mix
from ..contract.records import NOBODY
from .consulting import changed, consult, log, note
from .records import (
    ASK,
    DECLINED,
    FIRST_ADDED,
    FIRST_EFFECT,
    MAX_ANSWERS,
    OFFER,
    REORDER,
    ROLL,
    HouseWorkspace,
    Kind,
    Moment,
    Question,
    reach,
)
from .workspace import card_place, describe, fill_view, house_of, plan_of, state_of, word_at


@kernel
def _roll(work: HouseWorkspace, sides: int) -> int:
    house, this_round = house_of(work), state_of(work).round
    if sides < 1:
        raise ValueError("roll needs a die with at least 1 side")
    house.rolls = 1 + house.rolls * (house.rolled_in == this_round)
    house.rolled_in = this_round
    key = word_at(work.hidden_at + plan_of(work).hidden_offset).value
    return 1 + below(mix(mix(key, this_round), house.rolls), sides)


@kernel
def _add_answer(question: Question, answer: int) -> None:
    for place in range(question.count):
        if question.answers[place] == answer:
            return
    if question.count == MAX_ANSWERS or answer < DECLINED:
        raise ValueError("a question can have up to 1,024 answers, and no number below 0")
    question.answers[question.count] = answer
    question.count += 1


def perform(work_at: int) -> None:
    """Carry out `work.request`, for the rule that is running."""
    work = record_at(work_at, HouseWorkspace)
    plan, house, request = plan_of(work), house_of(work), work.request
    verb, request.rule = request.verb, work.rule
    if verb >= 0 and not plan.changing_verbs >> verb & 1:
        call(plan.at.verbs, (request, work.state_at, work.hidden_at, work.rules_at))
    elif not work.may_act:
        raise ValueError("only a moment or an added action can change the game, roll or ask")
    elif verb == OFFER:
        _add_answer(house.question, request.amount)
    elif verb == ASK:
        house.question.seat, house.question.kind = request.player, request.amount
        house.question.is_for_place = request.other != 0
        request.done = house.question.count
    elif verb == ROLL:
        request.done = _roll(work, request.amount)
        log(house, request)
    else:
        if work.needs_hidden and plan.drawing_verbs >> verb & 1:
            work.needs_hidden = False
            call(plan.at.imagine, (work.state_at, work.hidden_at, work.rules_at))
        call(plan.at.verbs, (request, work.state_at, work.hidden_at, work.rules_at))
        if request.done:
            house.fired |= 1 << work.rule
            log(house, request)
            fill_view(work, work.me)
    # The next verb sets only the arguments that it has.
    request.player = request.other = request.card = request.sector = request.tile = 0


PERFORM = Entry(perform, "house rules")


@kernel
def answer_at(question: Question, place: int) -> int:
    """The action that gives one of the question's answers."""
    answer = question.answers[place]
    if answer == DECLINED:
        return Kind.DECLINE.value
    if question.kind == Kind.CHOOSE_CARD:
        return action(question.kind, NO_CARD, answer, 0)
    return action(question.kind, NO_CARD, NO_CARD, answer)


@kernel
def _sort_players(work: HouseWorkspace) -> None:
    """By the number that `turn_order` gives each, keeping the usual order in a tie."""
    house, changers, has_moved = house_of(work), 0, False
    for place in range(house.order_size):
        who = house.order[place]
        fill_view(work, who)
        key, some = changed(work, Moment.TURN_ORDER.value, NO_CARD, place)
        changers, gap = changers | some, place
        while gap and work.keys[gap - 1] > key:
            work.keys[gap], house.order[gap] = work.keys[gap - 1], house.order[gap - 1]
            gap, has_moved = gap - 1, True
        work.keys[gap], house.order[gap] = key, who
    while changers and has_moved:
        note(work, lowest_bit(changers), REORDER, NOBODY, 0, 0)
        changers &= changers - 1
    house.turns_begun = 0
    call(plan_of(work).at.reorder, (work.state_at, work.rules_at))


@kernel
def _take_up_next_moment(work: HouseWorkspace) -> None:
    house = house_of(work)
    moment = house.hook = lowest_bit(house.ready)
    users = plan_of(work).users[moment] & ~house.served[moment]
    house.rule = lowest_bit(users)
    house.me, house.card_in_hand = house.who[moment], house.card[moment]
    house.served[moment] |= 1 << house.rule
    if not users & users - 1 or moment == Moment.TURN_ORDER:
        house.due &= ~(1 << moment)
        house.served[moment] = 0


@kernel
def _take_up_added_action(work: HouseWorkspace, chosen: int) -> None:
    house, added = house_of(work), kind_of(chosen) - FIRST_ADDED
    house.hook, house.me, house.card_in_hand = FIRST_EFFECT + added, NOBODY, NO_CARD
    house.rule = lowest_bit(plan_of(work).users[house.hook])
    house.uses[added] += 1
    house.fired |= 1 << house.rule
    describe(work, address_of(house.described), chosen)
    reach(house, Moment.AFTER_ACTION, NOBODY, NO_CARD)


@kernel
def play_house_action(work: HouseWorkspace, chosen: int) -> None:
    """Let a rule act, until it is done or asks a question."""
    state, house, kind = state_of(work), house_of(work), kind_of(chosen)
    question = house.question
    if kind == Kind.HOUSE_RULE:
        _take_up_next_moment(work)
    elif kind >= FIRST_ADDED:
        _take_up_added_action(work, chosen)
    else:
        answer = card_place(plan_of(work), target_of(chosen)) + number_of(chosen)
        work.call.answer = DECLINED if kind == Kind.DECLINE else answer
        state.seat = question.mover
        for place in range(question.count):
            question.answers[place] = 0
        question.count = question.kind = question.seat = question.mover = 0
        question.is_for_place = False
    if house.hook == Moment.TURN_ORDER:
        _sort_players(work)
        return
    fill_view(work, house.me)
    work.may_act = True
    consult(work, house.rule, house.hook, house.card_in_hand, 0, address_of(house.described))
    work.may_act = False
    if question.count:
        question.mover, state.seat = state.seat, question.seat
