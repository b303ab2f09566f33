"""Turn Order: which chapter of the rules each phase belongs to, and who decides."""

from ...compiled.kernels import kernel
from ...contract.actions import Options, kind_of, number_of, offer, target_row
from ...contract.records import PLAYING
from .board import is_in_play, set_token
from .calendar import advance_calendar, is_goal_met
from .characters import (
    collect_owed_tokens,
    invest,
    look,
    lose_token,
    move_strain,
    offer_investments,
    offer_moves,
    offer_next_cards,
    offer_recipients,
    offer_tokens,
    put_next,
    token_debtor,
)
from .deck import discard_from_hand
from .rules import CLIMATOLOGIST, SECTORS, Rules, Timing
from .state import Do, End, Hidden, Phase, State
from .strain import add_people_strain, add_practice_strain
from .strikes import end_strike, resolve_card
from .transforming import check_recessions, has_late_transform, offer_transforms, transform
from .turn import (
    act,
    draw_card,
    end_actions,
    give,
    go_on_looking,
    go_on_to_actions,
    offer_actions,
    offer_cleaning,
    offer_discards,
)


def legal(state: State, rules: Rules, options: Options) -> None:
    phase = state.phase
    if phase < Phase.ACT.value:
        offer(options, Do.CONTINUE.value)
    elif phase == Phase.ACT:
        offer_actions(state, rules, options)
    elif phase == Phase.CLEAN:
        offer_cleaning(state, options)
    elif phase == Phase.PAY or phase == Phase.DISCARD:
        offer_discards(state, rules, options)
    elif phase == Phase.RECIPIENT:
        offer_recipients(state, options)
    elif phase == Phase.LOOK:
        offer(options, Do.DONE.value)
        offer(options, Do.LOOK.value)
    elif phase == Phase.INVEST:
        offer_investments(state, options)
    elif phase == Phase.PLACE_TOKEN or phase == Phase.LOSE_TOKEN:
        offer_tokens(state, rules, options)
    elif phase == Phase.ORDER:
        offer_next_cards(state, rules, options)
    elif phase == Phase.LATE_TRANSFORM:
        offer(options, Do.DONE.value)
        offer_transforms(state, rules, options)
    else:
        offer(options, Do.DONE.value, phase == Phase.LAST_MOVES)
        offer_moves(state, rules, options)


@kernel
def go_on_to_calendar(state: State, rules: Rules) -> None:
    state.phase = Phase.LATE_TRANSFORM if has_late_transform(state, rules) else Phase.CALENDAR


@kernel
def run_automatic_step(state: State, hidden: Hidden, rules: Rules) -> None:
    phase = state.phase
    if phase == Phase.DRAW:
        draw_card(state, hidden, rules)
    elif phase == Phase.STRIKE:
        resolve_card(state, hidden, rules)
    elif phase == Phase.END_STRIKE:
        end_strike(state, hidden, rules)
    elif phase == Phase.PEOPLE_STRAIN:
        add_people_strain(state, hidden, rules)
        state.phase = Phase.PRACTICE_STRAIN
    elif phase == Phase.PRACTICE_STRAIN:
        add_practice_strain(state, hidden, rules)
        state.phase = Phase.RECESSIONS
    elif phase == Phase.RECESSIONS:
        check_recessions(state, hidden, rules)
        go_on_to_calendar(state, rules)
    else:
        advance_calendar(state, hidden, rules)


@kernel
def complete_action(state: State, hidden: Hidden, rules: Rules, chosen: int) -> None:
    """Make one of the several small choices that finish an action."""
    phase, done = state.phase, 1
    if phase == Phase.CLEAN:
        done, sector = divmod(number_of(chosen), SECTORS)
        state.areas[sector].strain -= done
    elif phase == Phase.PAY:
        discard_from_hand(state, rules, target_row(chosen))
    elif phase == Phase.PLACE_TOKEN:
        set_token(state, rules, target_row(chosen), True)
    else:
        put_next(state, hidden, chosen)
    state.turn.left -= done
    if not state.turn.left:
        state.phase = Phase.ACT


@kernel
def decide(state: State, hidden: Hidden, rules: Rules, chosen: int) -> None:
    phase, is_done = state.phase, kind_of(chosen) == Do.DONE
    if phase == Phase.ACT:
        act(state, hidden, rules, chosen)
    elif phase == Phase.RECIPIENT:
        give(state, rules, number_of(chosen))
    elif phase == Phase.DISCARD:
        discard_from_hand(state, rules, target_row(chosen))
        go_on_to_actions(state, rules)
    elif phase == Phase.LOOK and is_done:
        go_on_to_actions(state, rules)
    elif phase == Phase.LOOK:
        look(state, hidden, rules)
    elif phase == Phase.INVEST:
        invest(state, hidden, rules, chosen)
        go_on_looking(state, rules)
    elif phase == Phase.LOSE_TOKEN:
        lose_token(state, rules, chosen)
    elif phase == Phase.MOVE:
        move_strain(state, chosen)
        state.phase = Phase.ACT
    elif is_done:
        state.phase = Phase.PEOPLE_STRAIN if phase == Phase.LAST_MOVES else Phase.CALENDAR
    elif phase == Phase.LAST_MOVES:
        move_strain(state, chosen)
        end_actions(state, rules)
    elif phase == Phase.LATE_TRANSFORM:
        transform(state, rules, number_of(chosen))
        go_on_to_calendar(state, rules)
    else:
        complete_action(state, hidden, rules, chosen)


@kernel
def decider(state: State) -> int:
    """The character whose choice the phase is."""
    if state.phase == Phase.MOVE or state.phase == Phase.LAST_MOVES:
        return CLIMATOLOGIST
    if state.phase == Phase.LOSE_TOKEN and is_in_play(state, token_debtor(state)):
        return token_debtor(state)
    return state.active


def apply(state: State, hidden: Hidden, rules: Rules, chosen: int) -> None:
    state.drawn_count = 0
    if state.phase < Phase.ACT.value:
        run_automatic_step(state, hidden, rules)
    else:
        decide(state, hidden, rules, chosen)
    collect_owed_tokens(state)
    if rules.goal_checked == Timing.AT_ONCE and state.end == PLAYING and is_goal_met(state, rules):
        state.end = End.TRANSFORMED
    state.seat = state.seat_of[decider(state)]
