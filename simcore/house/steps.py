"""A game's steps under house rules. They are compiled once, and reach each game by address.

Each time that a rule acts is a step of its own, with one option. All else that the rules decide is
worked out at the end of a step and kept in the state, so no rule runs while a player chooses.
"""

from ..compiled.kernels import Entry, kernel
from ..compiled.pointers import address_of, call, clear, record_at
from ..compiled.records import Record, size_of
from ..compiled.scratch import copy_record
from ..contract.actions import NO_CARD, Options, kind_of, offer
from ..contract.chance import mix
from ..contract.records import LARGEST_MEASURED, NOBODY, PLAYING, GameRules, GameState, Outcome
from .acting import answer_at, play_house_action
from .amounts import update_patches
from .consulting import truncate_log
from .endings import decide_outcome, is_delayed, try_added_endings
from .options import allow_all, forbid_options, offer_added_actions
from .records import (
    ALLOW,
    BEFORE_A_START,
    EVERY_MOMENT,
    FIRST_ADDED,
    FIRST_KIND,
    MAX_COUNTERS,
    MAX_RULES,
    HouseTally,
    HouseWorkspace,
    Moment,
    VerbCall,
    reach,
)
from .workspace import (
    apply_patches,
    describe,
    enter,
    house_of,
    phase_of,
    plan_of,
    state_of,
    undo_patches,
    word_at,
)

# The games number their own sources of chance from 0.
_DICE = -1
_CALL_BYTES = size_of(VerbCall)


@kernel
def _settle_ending(work: HouseWorkspace, should_check: bool) -> None:
    plan, state = plan_of(work), state_of(work)
    while True:
        if state.end == PLAYING:
            update_patches(work)
            if should_check:
                apply_patches(work)
                call(plan.at.check, (work.state_at, work.rules_at))
                undo_patches(work)
        if state.end == PLAYING or not is_delayed(work):
            return
        apply_patches(work)
        call(plan.at.resume, (work.state_at, work.hidden_at, work.rules_at))
        undo_patches(work)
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
        waiting = plan.waiting[phase_of(work)]
        house.ready = house.due & ~waiting
        if state.end == PLAYING and waiting != EVERY_MOMENT and not house.ready & BEFORE_A_START:
            try_added_endings(work)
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
        decide_outcome(work)
    else:
        if plan.added_count and phase_of(work) == plan.main_phase:
            offer_added_actions(work)
        if plan.users[ALLOW]:
            forbid_options(work)


def setup(state: GameState, hidden: Record, rules: GameRules, seed: int) -> None:
    work = enter(state, rules)
    plan, house = plan_of(work), house_of(work)
    work.hidden_at, work.needs_hidden, work.may_act = address_of(hidden), False, False
    if not plan.at.setup:
        raise ValueError("the house rules were not compiled before play")
    # A game that failed may have left these as they were.
    clear(work.request, _CALL_BYTES)
    undo_patches(work)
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
    apply_patches(work)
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
    if house.log_count:
        truncate_log(house, 0)
        allow_all(house)
    state.end, house.ending, house.offered = house.ending, PLAYING, 0
    is_games_own = kind_of(chosen) < FIRST_KIND
    if is_games_own:
        apply_patches(work)
        if plan.described_phases >> phase_of(work) & 1:
            describe(work, address_of(house.described), chosen)
        house.reached = house.last_card = 0
        call(plan.at.step, (state, hidden, rules, chosen, plan.at.apply))
    undo_patches(work)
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
    undo_patches(work)
    if house_of(work).is_closing:
        copy_record(outcome, house_of(work).outcome)
    else:
        call(plan_of(work).at.result, (state, rules, outcome))


def watch(state: GameState, rules: GameRules, chosen: int, tally: Record) -> None:
    if kind_of(chosen) < FIRST_KIND:
        work = enter(state, rules)
        apply_patches(work)
        call(plan_of(work).at.watch, (state, rules, chosen, tally))


def conclude(state: GameState, rules: GameRules, tally: Record) -> None:
    work = enter(state, rules)
    plan, house = plan_of(work), house_of(work)
    call(plan.at.conclude, (state, rules, tally))
    own = record_at(address_of(tally) + plan.tally_offset, HouseTally)
    for rule in range(MAX_RULES):
        own.fired[rule] = house.fired >> rule & 1 != 0
    for word in range(MAX_COUNTERS):
        if abs(house.counters.words[word]) > LARGEST_MEASURED // 8:
            raise OverflowError("a house rule's counter ended more than 500,000 from 0")
        own.counters[word] = house.counters.words[word]


def set_amounts(state: GameState, rules: GameRules, is_patched: bool) -> None:
    """For a narrator, which reads the changed amounts and must then put the printed ones back."""
    work = enter(state, rules)
    if is_patched:
        apply_patches(work)
    else:
        undo_patches(work)


_ABOUT = "house rules"
SET_AMOUNTS = Entry(set_amounts, _ABOUT)
ENTRIES = {
    "setup": Entry(setup, _ABOUT, writes=(0, 1)),
    "legal": Entry(legal, _ABOUT, writes=(2,)),
    "apply": Entry(apply, _ABOUT, writes=(0, 1)),
    "redeal": Entry(redeal, _ABOUT, writes=(1,)),
    "result": Entry(result, _ABOUT, writes=(2,)),
    "watch": Entry(watch, _ABOUT, writes=(3,)),
    "conclude": Entry(conclude, _ABOUT, writes=(2,)),
}
