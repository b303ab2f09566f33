"""Which chapter of the rules each phase belongs to."""

from ...contract.actions import Options, kind_of, number_of, offer
from .debts import offer_ways_to_pay, pay
from .endings import check_board
from .events import offer_end_phase, offer_event_options, play_end_phase, play_event
from .picks import offer_picks, pick
from .punishments import offer_votes, sentence, vote
from .rotation import advance_counter, boss_event, count_tiles, end_turn, move_on
from .rules import Rules
from .state import Do, Hidden, Phase, State
from .turn import offer_trades, start_turn, trade


def legal(state: State, rules: Rules, options: Options) -> None:
    phase = state.phase
    if phase == Phase.BUY_SELL:
        offer_trades(state, rules, options)
    elif phase == Phase.AUTOMATIC:
        offer(options, state.next_step)
    elif phase == Phase.END:
        offer_end_phase(state, rules, options)
    elif phase == Phase.EVENT:
        offer_event_options(state, rules, options)
    elif phase == Phase.VOTE:
        offer_votes(rules, options)
    elif phase >= Phase.FREE_TILE.value:
        offer_picks(state, rules, options)
    else:
        offer_ways_to_pay(state, rules, options)


def apply(state: State, hidden: Hidden, rules: Rules, chosen: int) -> None:
    phase, kind = state.phase, kind_of(chosen)
    if phase == Phase.BUY_SELL:
        trade(state, hidden, rules, chosen)
    elif phase == Phase.END:
        play_end_phase(state, hidden, rules, kind)
    elif phase == Phase.EVENT:
        play_event(state, rules, chosen)
    elif phase == Phase.VOTE:
        vote(state, rules, chosen)
    elif kind == Do.PICK:
        pick(state, rules, number_of(chosen))
    elif phase != Phase.AUTOMATIC:
        pay(state, rules, chosen)
    elif kind == Do.START_TURN:
        start_turn(state, rules)
    elif kind == Do.END_TURN:
        end_turn(state, rules)
    elif kind == Do.SENTENCE:
        sentence(state, hidden, rules)
    elif kind == Do.MOVE_ON:
        move_on(state, rules)
    elif kind == Do.COUNT_TILES:
        count_tiles(state, rules)
    elif kind == Do.BOSS_EVENT:
        boss_event(state, hidden, rules)
    else:
        advance_counter(state, rules)
    check_board(state, rules)
