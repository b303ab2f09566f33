"""Earth Rising as a designer's code sees it. docs/own-strategy.md describes each field."""

from ...compiled.kernels import kernel
from ...compiled.records import Record, array
from ...contract.actions import NO_CARD, kind_of, number_of, target_of
from ...contract.records import NOBODY
from ...contract.views import NOTHING, GameView, card_name, word
from .deck import is_strike, target_card
from .flow import decider
from .preview import (
    people_gained,
    strike_chance,
    unplaced_strike_chance,
)
from .rules import CHARACTERS, SECTORS, Rules, Sector
from .state import Do, Phase, State


class Area(Record):
    name: int = word(*Sector)
    strain: int
    tolerance: int
    burdens_flipped: int
    sustainable: int
    unsustainable: int
    cards: int


class Table(Record):
    round: int
    phase: int = word(*(phase for phase in Phase if phase >= Phase.ACT))
    character: int = word(*CHARACTERS)
    home: int
    hand_size: int
    actions_left: int
    sectors: list[Area] = array(SECTORS)
    poverty: int
    temperature: int
    collapses: int
    strike_chance: float


class Action(Record):
    kind: int = word(*(kind for kind in Do if kind != Do.CONTINUE))
    card: int = card_name("practices", "strikes")
    sector: int
    to_sector: int
    amount: int
    people: int
    balanced: float


@kernel
def show(table: Table, state: State, rules: Rules, me: int) -> None:
    table.round, table.phase, table.actions_left = state.round, state.phase, state.turn.actions_left
    table.character = table.home = decider(state) if me == NOBODY else me
    table.poverty, table.temperature = state.poverty, state.temperature
    table.collapses = state.collapses
    table.strike_chance = strike_chance(state, rules, 0, unplaced_strike_chance(state))
    hand = state.hands[table.character]
    table.hand_size = hand.size
    for sector in range(SECTORS):
        seen, area = table.sectors[sector], state.areas[sector]
        seen.name, seen.cards = sector, hand.of_sector[sector]
        seen.strain, seen.tolerance = area.strain, rules.tolerance[area.flipped]
        seen.burdens_flipped = area.flipped
        seen.sustainable, seen.unsustainable = area.sustainable, area.unsustainable


@kernel
def _card_at_stake(state: State, chosen: int) -> int:
    if state.phase == Phase.INVEST:
        return state.known[state.deck_size - 1]
    if state.phase == Phase.RECIPIENT:
        return state.turn.card
    return NOTHING if target_of(chosen) == NO_CARD else target_card(chosen)


@kernel
def describe(seen: Action, state: State, rules: Rules, chosen: int) -> None:
    kind, number, card = kind_of(chosen), number_of(chosen), _card_at_stake(state, chosen)
    seen.kind = kind
    seen.sector = seen.to_sector = NOTHING
    if card != NOTHING:
        seen.card = rules.id_of[card]
        seen.sector = NOTHING if is_strike(card) else rules.sector_of[card]
    if kind == Do.CREATE or kind == Do.DISBAND:
        seen.people = people_gained(state, rules, seen.sector, 1 if kind == Do.CREATE else -1, 0)
    elif kind == Do.TRANSFORM:
        seen.sector, seen.people = number, people_gained(state, rules, number, 0, 1)
    elif kind == Do.REMOVE_STRAIN:
        seen.amount, seen.sector = divmod(number, SECTORS)
    elif kind == Do.MOVE_STRAIN:
        seen.to_sector, seen.sector = divmod(number, SECTORS)
        seen.amount = 1
    elif kind == Do.HAND_TO:
        seen.to_sector = number


VIEW = GameView(Table, Action, show, describe)
