"""The General's turn, in two-player and solo games."""

from ...compiled.kernels import kernel
from ...contract.chance import mix
from ...contract.decks import MAX_CARDS, Stock, all_drawn, rank_of, top_of_small_deck
from ...contract.records import NOBODY, PLAYING
from .cards import NO_ROW
from .endings import check_endings, end_with_scoring
from .projects import draw_project
from .rules import AutomaExhausted, Play, Rules
from .state import EMPTY_SLOT, Do, End, Hidden, State
from .table import change_global_emissions, go_on_to

_TECHNOLOGIES, _POLICIES, _RESHUFFLE = range(3)
_NO_RANK = 2**31


@kernel
def draw_automa(state: State, hidden: Hidden, rules: Rules) -> int:
    """The row of the next card, or NO_ROW if he has none to play."""
    general, stock = state.general, rules.automa_stock
    whole_deck = (1 << stock.size) - 1
    if (
        general.drawn == whole_deck
        and rules.automa_exhausted == AutomaExhausted.RESHUFFLE_LAST_TIER
    ):
        general.drawn = rules.all_but_tier[rules.last_tier]
        hidden.general_key = mix(hidden.general_key, _RESHUFFLE)
    for tier in range(1, rules.last_tier + 1):
        unavailable = general.drawn | rules.all_but_tier[tier]
        if unavailable != whole_deck:
            card = top_of_small_deck(stock, unavailable, hidden.general_key)
            is_new = not general.played >> card & 1
            general.card_points += rules.automa[stock.row[card]].points * is_new
            general.drawn |= 1 << card
            general.played |= 1 << card
            return stock.row[card]
    return NO_ROW


@kernel
def discard_from_market(state: State, hidden: Hidden, rules: Rules, slot: int) -> None:
    """`slot` counts from 1, and is 0 where the card names none."""
    if 0 < slot <= rules.market_size and state.market[slot - 1] != EMPTY_SLOT:
        row = rules.project_stock.row[state.market[slot - 1]]
        state.holdings[row].boxed += 1
        state.general.sector_discards += rules.projects[row].sector == rules.general_sector
        state.market[slot - 1] = draw_project(state, hidden, rules)


@kernel
def discard_at_random(state: State, stock: Stock, pile: int, key: int) -> None:
    lowest = _NO_RANK
    for card in range(stock.size):
        row = stock.row[card]
        left = state.technologies[row].left if pile == _TECHNOLOGIES else state.policies_left[row]
        lowest = min(lowest, rank_of(stock, card, key) + _NO_RANK * (stock.copy[card] >= left))
    if lowest != _NO_RANK and pile == _TECHNOLOGIES:
        state.technologies[stock.row[lowest % MAX_CARDS]].left -= 1
    elif lowest != _NO_RANK:
        state.policies_left[stock.row[lowest % MAX_CARDS]] -= 1


@kernel
def play_automa(state: State, hidden: Hidden, rules: Rules) -> None:
    card, key = rules.automa[state.general.card], mix(hidden.general_key, -state.round)
    discard_from_market(state, hidden, rules, card.first_slot)
    if card.second_slot != card.first_slot:
        discard_from_market(state, hidden, rules, card.second_slot)
    for count in range(card.technologies):
        discard_at_random(state, rules.technology_stock, _TECHNOLOGIES, mix(key, 2 * count))
    for count in range(card.policies):
        discard_at_random(state, rules.policy_stock, _POLICIES, mix(key, 2 * count + 1))
    is_solo = rules.mode == Play.SOLO
    change = card.solo_emissions if is_solo else card.two_player_emissions
    change_global_emissions(state, rules, change)
    state.general.prosperity += card.solo_prosperity * is_solo


@kernel
def generals_turn(state: State, hidden: Hidden, rules: Rules) -> None:
    general = state.general
    general.card = draw_automa(state, hidden, rules)
    if general.card != NO_ROW:
        play_automa(state, hidden, rules)
    if state.final_round == PLAYING and general.prosperity >= rules.target:
        state.final_round = End.PROSPERITY
    check_endings(state, rules, NOBODY)
    is_spent = all_drawn(general.drawn, rules.automa_stock.size)
    if (
        state.final_round == PLAYING
        and is_spent
        and rules.automa_exhausted == AutomaExhausted.GAME_ENDS
    ):
        state.final_round = End.AUTOMA
    if state.end == PLAYING and state.final_round != PLAYING:
        end_with_scoring(state, rules, state.final_round)
    go_on_to(state, Do.NEW_ROUND)
