"""Calling the house rules' functions from compiled code, and carrying out their verbs."""

from ..compiled.arithmetic import lowest_bit
from ..compiled.kernels import Entry, kernel
from ..compiled.pointers import address_of, call, clear, record_at
from ..compiled.records import Record
from ..compiled.scratch import copy_record, scratch
from ..contract.actions import MAX_ROWS, NO_CARD, action, card_of, kind_of, number_of, target_of
from ..contract.chance import below, mix
from ..contract.records import NOBODY, GameRules, GameState
from ..contract.views import Seat
from .records import (
    ASK,
    FIRST_ADDED,
    FIRST_EFFECT,
    MAX_ANSWERS,
    MAX_DEEDS,
    OFFER,
    REORDER,
    ROLL,
    Deed,
    HousePlan,
    HouseState,
    HouseWorkspace,
    Kind,
    Moment,
    Question,
    Room,
    reach,
)

ACTION_BYTES = 128
DECLINED = -1


class Word(Record):
    value: int


@kernel
def enter(state: GameState, rules: GameRules) -> HouseWorkspace:
    work: HouseWorkspace = record_at(rules._house, HouseWorkspace)
    work.state_at = address_of(state)
    return work


@kernel
def plan_of(work: HouseWorkspace) -> HousePlan:
    return record_at(work.plan_at, HousePlan)  # type: ignore[no-any-return]


@kernel
def state_of(work: HouseWorkspace) -> GameState:
    return record_at(work.state_at, GameState)  # type: ignore[no-any-return]


@kernel
def house_of(work: HouseWorkspace) -> HouseState:
    return record_at(work.state_at + plan_of(work).state_offset, HouseState)  # type: ignore[no-any-return]


@kernel
def word_at(address: int) -> Word:
    return record_at(address, Word)  # type: ignore[no-any-return]


@kernel
def lift(work: HouseWorkspace) -> None:
    """Give this thread's rules record its printed amounts again."""
    for place in range(work.laid.count):
        patch = work.laid.items[place]
        word_at(work.rules_at + patch.offset).value -= patch.change
        if patch.copy:
            word_at(work.rules_at + patch.copy).value -= patch.change
    work.laid.count = 0


@kernel
def lay(work: HouseWorkspace) -> None:
    """Write the changed amounts into it, where the game and its heuristic read them as usual."""
    lift(work)
    patches = house_of(work).patches
    for place in range(patches.count):
        patch = patches.items[place]
        copy_record(work.laid.items[place], patch)
        word_at(work.rules_at + patch.offset).value += patch.change
        if patch.copy:
            word_at(work.rules_at + patch.copy).value += patch.change
    work.laid.count = patches.count


@kernel
def look(work: HouseWorkspace, me: int) -> None:
    """Fill in the table as the rules see it."""
    plan, reached = plan_of(work), house_of(work).reached
    work.me = me
    work.is_end_of_turn = reached >> Moment.END_OF_TURN.value & 1 != 0
    work.is_end_of_round = reached >> Moment.END_OF_ROUND.value & 1 != 0
    call(plan.at.show, (work.table_at, work.state_at, work.rules_at, me))
    if plan.valued_count:
        call(plan.at.add_totals, (work.table_at, work.state_at, work.rules_at, plan))


@kernel
def list_players(work: HouseWorkspace) -> int:
    """Fill `work.players` and `work.seats`, and return how many there are."""
    plan = plan_of(work)
    look(work, NOBODY)
    first = work.table_at + plan.players_offset
    count = word_at(first).value
    for place in range(count):
        player = record_at(first + 8 + place * plan.player_bytes, Seat)
        work.players[place], work.seats[place] = player._who, player.seat
    return count


@kernel
def describe(work: HouseWorkspace, at: int, chosen: int) -> None:
    clear(record_at(at, Room), ACTION_BYTES)
    call(plan_of(work).at.describe, (at, work.state_at, work.rules_at, chosen))


@kernel
def card_place(plan: HousePlan, card: int) -> int:
    """Among all the cards that the rules see."""
    return plan.first_card[card // MAX_ROWS] + card % MAX_ROWS


@kernel
def consult(work: HouseWorkspace, rule: int, hook: int, card: int, amount: int, seen: int) -> int:
    """Run one function of one rule. `seen` is the address of the action that it is shown."""
    plan, house = plan_of(work), house_of(work)
    work.rule, work.call.hook, work.call.amount = rule, hook, amount
    work.perform_at = plan.at.perform
    card_at = work.cards_at + plan.card_bytes * card_place(plan, card)
    counters = house.counters
    call(
        plan.at.rules[rule],
        (work.call, work.table_at, work.values_at, counters, counters, seen, card_at, house.kept),
    )
    work.rule = NOBODY
    return work.call.amount


@kernel
def changed(work: HouseWorkspace, hook: int, card: int, amount: int) -> tuple[int, int]:
    """`amount` once each rule has had its say, and a bit for each that changed it."""
    users, changers = plan_of(work).users[hook], 0
    while users:
        rule = lowest_bit(users)
        users &= users - 1
        before, amount = amount, consult(work, rule, hook, card, amount, work.action_at)
        changers |= (amount != before) << rule
    return amount, changers


@kernel
def objector(work: HouseWorkspace, hook: int, card: int) -> int:
    """The first rule whose function says no, or NOBODY."""
    users = plan_of(work).users[hook]
    while users:
        if not consult(work, lowest_bit(users), hook, card, 0, work.action_at):
            return lowest_bit(users)
        users &= users - 1
    return NOBODY


@kernel
def log(house: HouseState, deed: Deed) -> None:
    if house.deed_count < MAX_DEEDS:
        copy_record(house.deeds[house.deed_count], deed)
    house.deed_count += 1


@kernel
def note(work: HouseWorkspace, rule: int, verb: int, player: int, amount: int, done: int) -> None:
    """Log something that the engine did for a rule."""
    house, deed = house_of(work), scratch(Deed)
    deed.rule, deed.verb, deed.player, deed.amount, deed.done = rule, verb, player, amount, done
    house.fired |= 1 << rule
    log(house, deed)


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
            look(work, work.me)
    # The next verb sets only the arguments that it has.
    request.player = request.other = request.card = request.sector = request.tile = 0


PERFORM = Entry(perform, "house rules")


@kernel
def answer_at(question: Question, place: int) -> int:
    """As an action."""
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
        look(work, who)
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
    users = plan_of(work).users[moment] & ~house.served
    house.rule, house.me, house.card_in_hand = (
        lowest_bit(users),
        house.who[moment],
        house.card[moment],
    )
    house.served |= 1 << house.rule
    if not users & users - 1 or moment == Moment.TURN_ORDER:
        house.due &= ~(1 << moment)
        house.served = 0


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
    if house.hook == Moment.TURN_ORDER:
        _sort_players(work)
        return
    look(work, house.me)
    work.may_act = True
    consult(work, house.rule, house.hook, house.card_in_hand, 0, address_of(house.described))
    work.may_act = False
    if question.count:
        question.mover, state.seat = state.seat, question.seat


@kernel
def card_in(chosen: int) -> int:
    return card_of(chosen) or target_of(chosen)
