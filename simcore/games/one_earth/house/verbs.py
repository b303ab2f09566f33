"""What a house rule can do in One Earth, and what it can ask about."""

from ....compiled.kernels import kernel
from ....contract.actions import MAX_ROWS
from ....contract.decks import take_out
from ....contract.records import NOBODY
from ....house.hooks import Verb
from .. import projects as market
from .. import scoring, table
from ..rules import Rules
from ..state import EMPTY_SLOT, Hidden, Standing
from ..technologies import gain_spare_uses
from .records import State

# A deck's place in a card's id.
_PROJECTS, _TECHNOLOGIES, _POLICIES, _WARNINGS, _CRITICALS, _LEADERS, _RESOLUTIONS = range(1, 8)
_MOST_TOKENS = 999


@kernel
def held(state: State, rules: Rules, player: int, card: int) -> int:
    """How many of this card the player has. A Leader, a Technology that they funded and a
    Resolution that they backed count as 1."""
    deck, row = divmod(card, MAX_ROWS)
    if deck == _PROJECTS:
        return state.holdings[row].plain[player] + state.holdings[row].upgraded[player]
    if deck == _TECHNOLOGIES:
        return state.technologies[row].funders >> player & 1
    if deck == _POLICIES:
        return state.policies_held[player][row]
    if deck == _LEADERS and state.role[player] != NOBODY:
        return int(rules.leader_row[state.role[player]] == row)
    return state.backers[row] >> player & 1 if deck == _RESOLUTIONS else 0


@kernel
def on_offer(state: State, rules: Rules, card: int) -> int:
    """How many of this Project are face up, or of this Technology or Climate Policy are left."""
    deck, row = divmod(card, MAX_ROWS)
    if deck != _PROJECTS:
        return state.technologies[row].left if deck == _TECHNOLOGIES else state.policies_left[row]
    count = 0
    for slot in range(rules.market_size):
        count += _is_in_slot(state, rules, slot, row)
    return count


@kernel
def market_place(state: State, rules: Rules, card: int) -> int:
    """The place of the leftmost of this Project in the market, from 0, or -1 if none is face up."""
    for slot in range(rules.market_size):
        if _is_in_slot(state, rules, slot, card % MAX_ROWS):
            return slot
    return -1


@kernel
def projects(state: State, rules: Rules, player: int) -> int:
    """How many Projects the player has."""
    count = 0
    for row in range(rules.project_stock.rows):
        count += state.holdings[row].plain[player] + state.holdings[row].upgraded[player]
    return count


@kernel
def technologies(state: State, player: int) -> int:
    """How many Technologies the player has funded."""
    return state.technologies_funded[player]


@kernel
def policies(state: State, player: int) -> int:
    """How many Climate Policies the player has funded."""
    return state.policies_funded[player]


@kernel
def sectors(state: State, player: int) -> int:
    """In how many sectors the player has Projects."""
    return scoring.sectors_funded(state, player)


@kernel
def points(state: State, rules: Rules, player: int) -> int:
    """The player's victory points if the game ended now, or in standard mode their Prosperity."""
    if rules.scores_points:
        return scoring.victory_points(state, rules, player)
    return state.prosperity[player]


@kernel
def promises_broken(state: State, player: int) -> int:
    """In how many turns the player has broken a promise."""
    return state.promises_broken[player]


@kernel
def has_passed(state: State, card: int) -> int:
    """Whether this Resolution has passed."""
    return int(state.standing[card % MAX_ROWS] == Standing.PASSED)


@kernel
def gain(state: State, player: int, amount: int) -> int:
    """The player takes currency from the bank."""
    gained = max(amount, -state.currency[player])
    state.currency[player] += gained
    return gained


@kernel
def pay(state: State, player: int, amount: int) -> int:
    """The player pays the bank as much of this as they have."""
    return -gain(state, player, -amount)


@kernel
def change_prosperity(state: State, rules: Rules, player: int, amount: int) -> int:
    """Moves the player's Prosperity."""
    before = state.prosperity[player]
    table.change_prosperity(state, rules, player, amount)
    return state.prosperity[player] - before


@kernel
def change_emissions(state: State, rules: Rules, player: int, amount: int) -> int:
    """Moves the player's Emissions, and Global Emissions with them."""
    own, world = state.emissions[player], state.global_emissions
    table.change_emissions(state, rules, player, amount)
    return state.emissions[player] - own or state.global_emissions - world


@kernel
def change_global_emissions(state: State, rules: Rules, amount: int) -> int:
    """Moves Global Emissions alone."""
    before = state.global_emissions
    table.change_global_emissions(state, rules, amount)
    return state.global_emissions - before


@kernel
def _is_in_slot(state: State, rules: Rules, slot: int, row: int) -> bool:
    card = state.market[slot]
    return (card != EMPTY_SLOT) & (rules.project_stock.row[max(card, 0)] == row)


@kernel
def _take_from_market(state: State, hidden: Hidden, rules: Rules, row: int) -> bool:
    for slot in range(rules.market_size):
        if _is_in_slot(state, rules, slot, row):
            state.market[slot] = market.draw_project(state, hidden, rules)
            return True
    return False


@kernel
def _take_from_deck(state: State, hidden: Hidden, rules: Rules, row: int) -> bool:
    for card in range(rules.project_stock.size):
        if rules.project_stock.row[card] == row and take_out(hidden.projects, card):
            state.deck_size -= 1
            state.holdings[row].in_deck -= 1
            return True
    return False


@kernel
def _build(state: State, rules: Rules, player: int, row: int) -> None:
    market.place_project(state, rules, player, row)
    prosperity, emissions = market.worth_of(state, rules, player, row, False)
    table.change_prosperity(state, rules, player, prosperity)
    table.change_emissions(state, rules, player, emissions)


@kernel
def take(state: State, hidden: Hidden, rules: Rules, player: int, card: int) -> int:
    """The player gets this card for nothing, and the markers move. A Project comes from the market,
    which is refilled, or else from the deck. A Technology's uses can be placed in any turn."""
    deck, row = divmod(card, MAX_ROWS)
    if deck == _PROJECTS:
        is_found = _take_from_market(state, hidden, rules, row)
        if not is_found and not _take_from_deck(state, hidden, rules, row):
            return 0
        _build(state, rules, player, row)
    elif not on_offer(state, rules, card):
        return 0
    elif deck == _TECHNOLOGIES:
        state.technologies[row].left -= 1
        state.technologies[row].funders |= 1 << player
        state.technologies_funded[player] += 1
        gain_spare_uses(state, player, row, rules.technology_uses)
    else:
        state.policies_left[row] -= 1
        state.policies_funded[player] += 1
        state.policies_held[player][row] += 1
        table.change_emissions(state, rules, player, -rules.policies[row].cut)
    return 1


@kernel
def deal_project(state: State, hidden: Hidden, rules: Rules, player: int) -> int:
    """The player gets the top Project of the deck for nothing, and the markers move."""
    card = market.draw_project(state, hidden, rules)
    if card == EMPTY_SLOT:
        return 0
    _build(state, rules, player, rules.project_stock.row[card])
    return rules.projects[rules.project_stock.row[card]].id


@kernel
def discard_project(state: State, rules: Rules, player: int, card: int) -> int:
    """The player loses one of this Project, with no compensation, and the markers move back."""
    row, currency = card % MAX_ROWS, state.currency[player]
    if not held(state, rules, player, card):
        return 0
    market.discard_project(state, rules, player, row, state.holdings[row].plain[player] == 0)
    state.currency[player] = currency
    return 1


@kernel
def give_project(state: State, rules: Rules, player: int, other: int, card: int) -> int:
    """The player hands one of this Project to the other, without its Technology."""
    if player == other or not discard_project(state, rules, player, card):
        return 0
    state.holdings[card % MAX_ROWS].boxed -= 1
    _build(state, rules, other, card % MAX_ROWS)
    return 1


@kernel
def remove(state: State, hidden: Hidden, rules: Rules, card: int) -> int:
    """One of this card that is on offer leaves the game. The market is refilled."""
    deck, row = divmod(card, MAX_ROWS)
    if not on_offer(state, rules, card):
        return 0
    if deck == _PROJECTS:
        _take_from_market(state, hidden, rules, row)
        state.holdings[row].boxed += 1
    elif deck == _TECHNOLOGIES:
        state.technologies[row].left -= 1
    else:
        state.policies_left[row] -= 1
    return 1


@kernel
def return_policy(state: State, player: int, card: int) -> int:
    """One of the player's Climate Policies is on offer again. No marker moves."""
    row = card % MAX_ROWS
    if not state.policies_held[player][row]:
        return 0
    state.policies_held[player][row] -= 1
    state.policies_funded[player] -= 1
    state.policies_left[row] += 1
    return 1


@kernel
def refresh_market(state: State, hidden: Hidden, rules: Rules) -> int:
    """Replaces the face-up Projects for nothing, if the deck has enough."""
    if state.deck_size < rules.market_size:
        return 0
    market.refresh_market(state, hidden, rules)
    state.currency[state.seat] += rules.refresh_cost
    state.turn.refreshes -= 1
    return 1


@kernel
def sanction(state: State, player: int) -> int:
    """The player takes the Sanction card, until the next audit."""
    is_new, state.sanctioned = state.sanctioned != player, player
    return int(is_new)


@kernel
def lift_sanction(state: State) -> int:
    """Whoever holds the Sanction card gives it up, with no audit."""
    was_held, state.sanctioned = state.sanctioned != NOBODY, NOBODY
    return int(was_held)


@kernel
def shield(state: State, player: int) -> int:
    """The next Warning or Critical Event does nothing to the player."""
    is_new = not state.immune >> player & 1
    state.immune |= 1 << player
    return int(is_new)


@kernel
def restore_power(state: State, rules: Rules, player: int) -> int:
    """The player's Leader gets back any once-a-game power that has been used."""
    if state.role[player] == NOBODY:
        return 0
    uses = rules.leaders[rules.leader_row[state.role[player]]].uses
    restored, state.power_uses[player] = uses - state.power_uses[player], uses
    return restored


@kernel
def change_voting_tokens(state: State, player: int, amount: int) -> int:
    """Gives the player voting tokens, or takes some away."""
    change = min(max(state.tokens[player] + amount, 0), _MOST_TOKENS) - state.tokens[player]
    state.tokens[player] += change
    return change


_FOR_SALE = "projects", "technologies", "policies"
VERBS = (
    Verb(gain, "{player} gains ${done}"),
    Verb(pay, "{player} pays ${done}"),
    Verb(change_prosperity, "{player}'s Prosperity moves by {done:+}"),
    Verb(change_emissions, "{player}'s Emissions move by {done:+}"),
    Verb(change_global_emissions, "Global Emissions move by {done:+}"),
    Verb(take, "{player} takes {card}", _FOR_SALE),
    Verb(deal_project, "{player} is dealt {card}"),
    Verb(discard_project, "{player} loses {card}", ("projects",)),
    Verb(give_project, "{player} hands {card} to {other}", ("projects",)),
    Verb(remove, "one {card} leaves the game", _FOR_SALE),
    Verb(return_policy, "{player} returns {card}", ("policies",)),
    Verb(refresh_market, "the face-up Projects are replaced"),
    Verb(sanction, "{player} is sanctioned"),
    Verb(lift_sanction, "the Sanction is lifted"),
    Verb(shield, "{player} is shielded from the next event"),
    Verb(restore_power, "{player}'s Leader can use their power again"),
    Verb(change_voting_tokens, "{player}'s voting tokens change by {done:+}"),
    Verb(held),
    Verb(on_offer, decks=_FOR_SALE),
    Verb(market_place, decks=("projects",)),
    Verb(projects),
    Verb(technologies),
    Verb(policies),
    Verb(sectors),
    Verb(points),
    Verb(promises_broken),
    Verb(has_passed, decks=("resolutions",)),
)
