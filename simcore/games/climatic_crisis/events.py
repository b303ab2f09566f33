"""Step 3.3: a token, or a Player Event and one of its two options."""

from ...compiled.kernels import kernel
from ...contract.actions import Options, action, kind_of, number_of, offer
from .cards import OPTIONS, Effect, Option
from .debts import charge, could_raise
from .picks import ask_for_picks, count_targets
from .rules import Rules, TokenPhase
from .state import NO_EVENT, Do, Hidden, Phase, State
from .table import draw_event, each_gains, everyone, go_on_to, opponents
from .tokens import offer_tokens, take_token


@kernel
def offer_end_phase(state: State, rules: Rules, options: Options) -> None:
    offer(options, action(Do.DRAW_EVENT))
    if rules.token_phase == TokenPhase.END:
        offer_tokens(state, rules, options)


@kernel
def play_end_phase(state: State, hidden: Hidden, rules: Rules, kind: int) -> None:
    if kind == Do.DRAW_EVENT:
        draw_event(state.player_pile, hidden.player_deck, rules.player_stock)
        state.phase = Phase.EVENT
    else:
        take_token(state, rules, kind)


@kernel
def picking_phase(effect: int) -> int:
    if effect == Effect.PURIFY:
        return Phase.PURIFY_ANYWHERE.value
    if effect == Effect.PLANT_TREES:
        return Phase.PLANT_TREES.value
    return Phase.STEAL.value if effect == Effect.STEAL else Phase.BLACKEN_RIVAL.value


@kernel
def seats_concerned(state: State, rules: Rules, effect: int) -> int:
    """A bit for each seat that gains or pays by an effect on money."""
    if effect == Effect.GAIN or effect == Effect.PAY:
        return 1 << state.active
    if effect == Effect.EVERYONE_GAINS or effect == Effect.EVERYONE_PAYS:
        return everyone(state, rules)
    return opponents(state, rules)


@kernel
def can_complete(state: State, rules: Rules, option: Option) -> bool:
    effect = option.effect
    if effect == Effect.GAIN:
        return state.banned_turns[state.active] == 0
    if effect == Effect.PAY or effect == Effect.EVERYONE_PAYS:
        return could_raise(state, rules, state.active) >= option.amount
    if Effect.PURIFY.value < effect < Effect.SKIP_BOSS.value:
        return count_targets(state, rules, picking_phase(effect)) >= option.amount
    return True


@kernel
def offer_event_options(state: State, rules: Rules, options: Options) -> None:
    if state.player_pile.row != NO_EVENT:
        card = rules.player_events[state.player_pile.row]
        for side in range(OPTIONS):
            is_possible = can_complete(state, rules, card.options[side])
            offer(options, action(Do.OPTION, 0, card.id, side), is_possible)
    offer(options, action(Do.SKIP_EVENT), options.count == 0)


@kernel
def play_event(state: State, rules: Rules, chosen: int) -> None:
    go_on_to(state, Do.END_TURN)
    if kind_of(chosen) == Do.SKIP_EVENT:
        return
    option = rules.player_events[state.player_pile.row].options[number_of(chosen)]
    effect, amount = option.effect, option.amount
    if effect == Effect.SKIP_BOSS:
        state.boss_is_skipped = True
    elif effect >= Effect.PURIFY.value:
        ask_for_picks(state, rules, picking_phase(effect), state.active, amount)
    elif effect >= Effect.PAY.value:
        charge(state, rules, seats_concerned(state, rules, effect), amount, False)
    else:
        each_gains(state, rules, seats_concerned(state, rules, effect), amount)
