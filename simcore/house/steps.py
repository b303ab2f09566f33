"""A game's steps under house rules. They are compiled once, and reach each game by address.

Each time that a rule acts is a step of its own, with one option. All else that the rules decide is
worked out at the end of a step and kept in the state, so no rule runs while a player chooses.
"""

from ..compiled.arithmetic import lowest_bit
from ..compiled.kernels import Entry, kernel
from ..compiled.pointers import address_of, call, clear, record_at
from ..compiled.records import Record, size_of
from ..compiled.scratch import copy_record
from ..contract.actions import NO_CARD, Options, kind_of, offer
from ..contract.chance import mix
from ..contract.records import NOBODY, PLAYING, GameRules, GameState, Outcome
from .consulting import (
    answer_at,
    card_in,
    changed,
    consult,
    describe,
    enter,
    house_of,
    lay,
    lift,
    list_players,
    look,
    note,
    objector,
    plan_of,
    play_house_action,
    state_of,
    word_at,
)
from .records import (
    ALLOW,
    ALLOW_ENDING,
    BEFORE_A_START,
    DELAY,
    EVERY_MOMENT,
    FIRST_ADDED,
    FIRST_AMOUNT,
    FIRST_CONDITION,
    FIRST_ENDING_TEST,
    FIRST_KIND,
    FIRST_VALUE,
    FORBID,
    MAX_COUNTERS,
    MAX_DEEDS,
    MAX_PATCHES,
    MAX_RULES,
    RESCORE,
    SCORE,
    Cell,
    Deed,
    HouseState,
    HouseTally,
    HouseWorkspace,
    Moment,
    Patch,
    Wins,
    reach,
)

# The games number their own sources of chance from 0.
_DICE = -1
_PATCH_BYTES, _DEED_BYTES = size_of(Patch), size_of(Deed)
_ANY_AMOUNT = (1 << FIRST_VALUE) - (1 << FIRST_AMOUNT)
_LARGEST_MEASURED = 4_000_000


@kernel
def _phase(work: HouseWorkspace) -> int:
    return word_at(work.state_at + plan_of(work).phase_offset).value


@kernel
def _reckon(work: HouseWorkspace, cell: Cell, offset: int, copy: int) -> None:
    if cell.action and plan_of(work).sees_action[cell.hook]:
        describe(work, work.action_at, cell.action)
    amount, changers = changed(work, cell.hook, cell.card, cell.printed)
    change = min(max(amount, cell.lowest), max(cell.highest, cell.printed)) - cell.printed
    if not change or not changers:
        return
    house = house_of(work)
    # Two copies of a card share its row, which must change only once.
    for place in range(house.patches.count):
        if house.patches.items[place].offset == offset:
            if copy == house.patches.items[place].copy:
                return
            offset, copy = copy, 0
    if house.patches.count == MAX_PATCHES:
        raise ValueError("house rules can change at most 256 amounts at once")
    patch = house.patches.items[house.patches.count]
    patch.offset, patch.copy, patch.printed, patch.change = offset, copy, cell.printed, change
    patch.card, patch.hook, patch.rules = cell.card, cell.hook, changers
    house.patches.count += 1
    house.fired |= changers


@kernel
def _reckon_amounts(work: HouseWorkspace) -> None:
    plan, patches, cells = plan_of(work), house_of(work).patches, work.cells
    if patches.count:
        clear(patches.items[0], patches.count * _PATCH_BYTES)
    patches.count = cells.count = 0
    if plan.wanted & _ANY_AMOUNT:
        call(plan.at.list_cells, (work.state_at, work.rules_at, cells))
    if cells.count or plan.values.count:
        look(work, NOBODY)
    for place in range(plan.values.count + cells.count):
        if place < plan.values.count:
            cell, base = plan.values.items[place], 0
        else:
            cell, base = cells.items[place - plan.values.count], work.rules_at
        _reckon(work, cell, cell.at - base, cell.copy_at and cell.copy_at - base)


@kernel
def _is_delayed(work: HouseWorkspace) -> bool:
    plan, house, end = plan_of(work), house_of(work), state_of(work).end
    if house.is_closing or not plan.users[ALLOW_ENDING] or not plan.delayable >> end & 1:
        return False
    look(work, NOBODY)
    work.call.ending = end
    rule = objector(work, ALLOW_ENDING, NO_CARD)
    if rule != NOBODY:
        house.has_delayed = True
        note(work, rule, DELAY, NOBODY, end, 0)
    return rule != NOBODY


@kernel
def _try_own_endings(work: HouseWorkspace) -> None:
    plan, house = plan_of(work), house_of(work)
    for ending in range(plan.ending_count):
        hook, is_met = FIRST_ENDING_TEST + ending, False
        rule, is_for_each = lowest_bit(plan.users[hook]), plan.wins[ending] == Wins.ME
        for place in range(list_players(work) if is_for_each else 1):
            look(work, work.players[place] if is_for_each else NOBODY)
            if consult(work, rule, hook, NO_CARD, 0, work.action_at):
                is_met = True
                house.qualified |= is_for_each << work.seats[place]
        if is_met:
            state_of(work).end = plan.first_ending + ending
            house.fired |= 1 << rule
            return


@kernel
def _rescore(work: HouseWorkspace) -> None:
    house = house_of(work)
    scores, scored = house.outcome.score, 0
    for place in range(list_players(work)):
        seat = work.seats[place]
        if scored >> seat & 1:
            continue
        scored |= 1 << seat
        look(work, work.players[place])
        score, changers = changed(work, SCORE, NO_CARD, scores[seat])
        if abs(score) > _LARGEST_MEASURED:
            raise OverflowError("a house rule gave a score more than 4,000,000 from 0")
        while changers and score != scores[seat]:
            note(work, lowest_bit(changers), RESCORE, work.players[place], scores[seat], score)
            house.has_new_scores = True
            changers &= changers - 1
        scores[seat] = score


@kernel
def _close(work: HouseWorkspace) -> None:
    plan, house, own = (
        plan_of(work),
        house_of(work),
        state_of(work).end - plan_of(work).first_ending,
    )
    call(plan.at.result, (work.state_at, work.rules_at, house.outcome))
    if plan.users[SCORE]:
        _rescore(work)
    for seat in range(record_at(work.rules_at, GameRules).players if own >= 0 else 0):
        is_open = plan.wins[own] == Wins.HIGHEST_SCORE
        house.outcome.win[seat] = is_open or house.qualified >> seat & 1 != 0
    call(plan.at.rank, (work.state_at, work.rules_at, house.outcome))


@kernel
def _allow_all(house: HouseState) -> None:
    for word in range(len(house.forbidden) if house.forbidden_count else 0):
        house.forbidden[word] = 0
    house.forbidden_count = house.first_option = 0


@kernel
def _forbid(work: HouseWorkspace) -> None:
    """Rules may narrow a choice, but never leave a player without one."""
    house, options = house_of(work), work.options
    options.count = 0
    lay(work)
    call(plan_of(work).at.legal, (work.state_at, work.rules_at, options))
    if options.count > 1 or house.offered:
        look(work, NOBODY)
        deeds, fired = house.deed_count, house.fired
        for option in range(options.count):
            chosen = options.actions[option]
            if plan_of(work).sees_action[ALLOW]:
                describe(work, work.action_at, chosen)
            rule = objector(work, ALLOW, card_in(chosen))
            if rule != NOBODY:
                house.forbidden[option // 32] |= 1 << option % 32
                house.forbidden_count, house.first_option = (
                    house.forbidden_count + 1,
                    options.actions[0],
                )
                note(work, rule, FORBID, NOBODY, chosen, 0)
        if house.forbidden_count == options.count and not house.offered:
            _allow_all(house)
            _forget_deeds(house, deeds)
            house.fired = fired
    lift(work)


@kernel
def _offer_added_actions(work: HouseWorkspace) -> None:
    plan, house = plan_of(work), house_of(work)
    look(work, NOBODY)
    for added in range(plan.added_count):
        is_left = house.uses[added] < plan.per_turn[added]
        if is_left and objector(work, FIRST_CONDITION + added, NO_CARD) == NOBODY:
            house.offered |= 1 << added


@kernel
def _forget_deeds(house: HouseState, kept: int) -> None:
    for place in range(kept, min(house.deed_count, MAX_DEEDS)):
        clear(house.deeds[place], _DEED_BYTES)
    house.deed_count = kept


@kernel
def _settle_ending(work: HouseWorkspace, should_check: bool) -> None:
    plan, state = plan_of(work), state_of(work)
    while True:
        if state.end == PLAYING:
            _reckon_amounts(work)
            if should_check:
                lay(work)
                call(plan.at.check, (work.state_at, work.rules_at))
                lift(work)
        if state.end == PLAYING or not _is_delayed(work):
            return
        lay(work)
        call(plan.at.resume, (work.state_at, work.hidden_at, work.rules_at))
        lift(work)
        should_check = False


@kernel
def _settle(work: HouseWorkspace, should_check: bool) -> None:
    """Work out all that the rules have to say about the next step."""
    plan, state, house = plan_of(work), state_of(work), house_of(work)
    if not house.question.count:
        _settle_ending(work, should_check)
        if house.reached >> Moment.START_OF_TURN.value & 1:
            for added in range(plan.added_count):
                house.uses[added] = 0
        waiting = plan.waiting[_phase(work)]
        house.ready = house.due & ~waiting
        if state.end == PLAYING and waiting != EVERY_MOMENT and not house.ready & BEFORE_A_START:
            _try_own_endings(work)
            house.reached *= state.end != PLAYING
        if state.end != PLAYING:
            if not house.is_closing:
                house.is_closing = True
                house.due &= BEFORE_A_START
                reach(house, Moment.END_OF_GAME, NOBODY, NO_CARD)
            house.ready = house.due
    if house.ready or house.question.count:
        house.ending, state.end = state.end, PLAYING
    elif state.end != PLAYING:
        _close(work)
    else:
        if plan.added_count and _phase(work) == plan.main_phase:
            _offer_added_actions(work)
        if plan.users[ALLOW]:
            _forbid(work)


def setup(state: GameState, hidden: Record, rules: GameRules, seed: int) -> None:
    work = enter(state, rules)
    plan, house = plan_of(work), house_of(work)
    work.hidden_at, work.needs_hidden, work.may_act = address_of(hidden), False, False
    if not plan.at.setup:
        raise ValueError("the house rules were not compiled before play")
    # A game that failed may have left these as they were.
    clear(work.request, _DEED_BYTES)
    lift(work)
    call(plan.at.setup, (state, hidden, rules, seed))
    word_at(work.hidden_at + plan.hidden_offset).value = mix(seed, _DICE)
    house.wanted = plan.wanted
    reach(house, Moment.SETUP, NOBODY, NO_CARD)
    call(plan.at.begin, (state, rules))
    _settle(work, False)


def legal(state: GameState, rules: GameRules, options: Options) -> None:
    work = enter(state, rules)
    house = house_of(work)
    if house.question.count:
        for place in range(house.question.count):
            offer(options, answer_at(house.question, place), True)
        return
    if house.ready:
        offer(options, FIRST_KIND, True)
        return
    lay(work)
    call(plan_of(work).at.legal, (state, rules, options))
    if house.forbidden_count:
        count, options.count = options.count, 0
        for option in range(count):
            is_allowed = not house.forbidden[option // 32] >> option % 32 & 1
            offer(options, options.actions[option], is_allowed)
    for added in range(plan_of(work).added_count):
        offer(options, FIRST_ADDED + added, house.offered >> added & 1 != 0)


def apply(state: GameState, hidden: Record, rules: GameRules, chosen: int) -> None:
    work = enter(state, rules)
    plan, house = plan_of(work), house_of(work)
    work.hidden_at, work.needs_hidden = address_of(hidden), False
    if house.deed_count:
        _forget_deeds(house, 0)
        _allow_all(house)
    state.end, house.ending, house.offered = house.ending, PLAYING, 0
    is_games_own = kind_of(chosen) < FIRST_KIND
    if is_games_own:
        lay(work)
        if plan.described_phases >> _phase(work) & 1:
            describe(work, address_of(house.described), chosen)
        house.reached = house.last_card = 0
        call(plan.at.step, (state, hidden, rules, chosen, plan.at.apply))
    lift(work)
    if not is_games_own:
        play_house_action(work, chosen)
    should_check = house.has_delayed or not is_games_own
    if should_check or house.due or state.end != PLAYING or plan.decides_every_step:
        _settle(work, should_check)
    else:
        house.reached = 0


def redeal(state: GameState, hidden: Record, rules: GameRules, seed: int) -> None:
    plan = plan_of(enter(state, rules))
    call(plan.at.redeal, (state, hidden, rules, seed))
    word_at(address_of(hidden) + plan.hidden_offset).value = mix(seed, _DICE)


def result(state: GameState, rules: GameRules, outcome: Outcome) -> None:
    work = enter(state, rules)
    lift(work)
    if house_of(work).is_closing:
        copy_record(outcome, house_of(work).outcome)
    else:
        call(plan_of(work).at.result, (state, rules, outcome))


def watch(state: GameState, rules: GameRules, chosen: int, tally: Record) -> None:
    if kind_of(chosen) < FIRST_KIND:
        work = enter(state, rules)
        lay(work)
        call(plan_of(work).at.watch, (state, rules, chosen, tally))


def conclude(state: GameState, rules: GameRules, tally: Record) -> None:
    work = enter(state, rules)
    plan, house = plan_of(work), house_of(work)
    call(plan.at.conclude, (state, rules, tally))
    own = record_at(address_of(tally) + plan.tally_offset, HouseTally)
    for rule in range(MAX_RULES):
        own.fired[rule] = house.fired >> rule & 1 != 0
    for word in range(MAX_COUNTERS):
        if abs(house.counters.words[word]) > _LARGEST_MEASURED // 8:
            raise OverflowError("a house rule's counter ended more than 500,000 from 0")
        own.counters[word] = house.counters.words[word]


def lay_amounts(state: GameState, rules: GameRules, is_on: bool) -> None:
    work = enter(state, rules)
    if is_on:
        lay(work)
    else:
        lift(work)


_ABOUT = "house rules"
LAY_AMOUNTS = Entry(lay_amounts, _ABOUT)
ENTRIES = {
    "setup": Entry(setup, _ABOUT, writes=(0, 1)),
    "legal": Entry(legal, _ABOUT, writes=(2,)),
    "apply": Entry(apply, _ABOUT, writes=(0, 1)),
    "redeal": Entry(redeal, _ABOUT, writes=(1,)),
    "result": Entry(result, _ABOUT, writes=(2,)),
    "watch": Entry(watch, _ABOUT, writes=(3,)),
    "conclude": Entry(conclude, _ABOUT, writes=(2,)),
}
