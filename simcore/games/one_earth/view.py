"""One Earth as a designer's code sees it. docs/own-strategy.md describes each field."""

from ...compiled.kernels import kernel
from ...compiled.records import Record, array
from ...contract.actions import MAX_ROWS, card_of, kind_of, number_of, target_of, target_row
from ...contract.records import NOBODY
from ...contract.views import NOTHING, GameView, Seat, Several, card_name, word
from .cards import Sector
from .income import income
from .preview import preview
from .projects import worth_of
from .rules import SEATS, Rules
from .state import Do, Phase, Promise, State

_CHOSEN = [kind for kind in Do if not Do.AUDIT <= kind <= Do.GENERALS_TURN]


class Player(Seat):
    currency: int
    prosperity: int
    emissions: int
    income: int
    is_sanctioned: bool


class Players(Several):
    items: list[Player] = array(SEATS)


class Table(Record):
    round: int
    phase: int = word(*(phase for phase in Phase if phase != Phase.AUTOMATIC))
    me: Player
    rivals: Players
    players: Players
    global_emissions: int
    target: int
    deck_size: int


class Action(Record):
    kind: int = word(*_CHOSEN)
    card: int = card_name("projects", "technologies", "policies", "resolutions")
    sector: int = word(*Sector, optional=True)
    cost: int
    prosperity: int
    emissions: int
    seat: int
    amount: int
    promise: int = word(*Promise)
    balanced: float


@kernel
def _show_player(player: Player, state: State, rules: Rules, seat: int) -> None:
    player.seat, player._who, player.currency = seat, seat, state.currency[seat]
    player.prosperity, player.emissions = state.prosperity[seat], state.emissions[seat]
    player.income, player.is_sanctioned = income(state, rules, seat), state.sanctioned == seat


@kernel
def show(table: Table, state: State, rules: Rules, me: int) -> None:
    if me == NOBODY:
        me = state.active if state.phase == Phase.AUTOMATIC else state.seat
    table.round, table.phase, table.deck_size = state.round, state.phase, state.deck_size
    table.global_emissions, table.target = state.global_emissions, rules.target
    table.players.count, table.rivals.count = rules.players, rules.players - 1
    for step in range(rules.players):
        seat = me + step - rules.players * (me + step >= rules.players)
        _show_player(table.players.items[seat], state, rules, seat)
        _show_player(table.rivals.items[step - 1] if step else table.me, state, rules, seat)


@kernel
def _describe_business(seen: Action, state: State, rules: Rules) -> None:
    """What an answer such as yes or no is an answer to."""
    phase, turn = state.phase, state.turn
    if phase == Phase.AID_AMOUNT:
        seen.seat = turn.donor
    elif phase == Phase.AID_PROMISE:
        seen.seat, seen.amount = turn.donor, turn.amount
    elif phase == Phase.AID_ANSWER:
        seen.seat, seen.amount, seen.promise = state.active, turn.amount, turn.promise
    elif phase == Phase.SANCTION_VOTE:
        seen.seat, seen.promise = state.meeting.accused, state.meeting.plea
    elif Phase.NAME_TECHNOLOGY.value < phase <= Phase.CONTRIBUTE.value:
        seen.card = rules.resolutions[state.motion.resolution].id


@kernel
def describe(seen: Action, state: State, rules: Rules, chosen: int) -> None:
    kind, number = kind_of(chosen), number_of(chosen)
    seen.kind, seen.card = kind, card_of(chosen) or target_of(chosen)
    seen.sector = seen.seat = NOTHING
    seen.cost, seen.prosperity, seen.emissions = preview(state, rules, chosen)
    _describe_business(seen, state, rules)
    if kind == Do.FUND_PROJECT or kind == Do.UPGRADE or kind == Do.DISCARD:
        seen.sector = rules.projects[seen.card % MAX_ROWS].sector
    if kind == Do.DISCARD:
        prosperity, emissions = worth_of(state, rules, state.seat, target_row(chosen), number == 1)
        seen.prosperity, seen.emissions = -prosperity, -emissions
    elif kind == Do.ASK or kind == Do.NOMINATE or kind == Do.SHARE or kind == Do.PAY:
        seen.seat = number
    elif kind == Do.AMOUNT:
        seen.amount = number
    elif kind == Do.PROMISE:
        seen.promise = number


VIEW = GameView(Table, Action, show, describe)
