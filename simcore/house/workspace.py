"""One thread's access to a game under house rules: its records, its amounts and the rules' view.

A house rule changes an amount by a patch to the thread's own copy of the rules record. The game and
its heuristic then read the changed amount as they would the printed one.
"""

from ..compiled.kernels import kernel
from ..compiled.pointers import address_of, call, clear, record_at
from ..compiled.records import Record
from ..compiled.scratch import copy_record
from ..contract.actions import MAX_ROWS, card_of, target_of
from ..contract.records import NOBODY, GameRules, GameState
from ..contract.views import Seat
from .records import HousePlan, HouseState, HouseWorkspace, Moment, Room

ACTION_BYTES = 128


class Word(Record):
    value: int


@kernel
def enter(state: GameState, rules: GameRules) -> HouseWorkspace:
    """This thread's workspace, which is now about `state`."""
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
def phase_of(work: HouseWorkspace) -> int:
    return word_at(work.state_at + plan_of(work).phase_offset).value


@kernel
def undo_patches(work: HouseWorkspace) -> None:
    """Give this thread's rules record its printed amounts again."""
    for place in range(work.applied.count):
        patch = work.applied.items[place]
        word_at(work.rules_at + patch.offset).value -= patch.change
        if patch.copy:
            word_at(work.rules_at + patch.copy).value -= patch.change
    work.applied.count = 0


@kernel
def apply_patches(work: HouseWorkspace) -> None:
    """Write the amounts that the house rules have changed into this thread's rules record."""
    undo_patches(work)
    patches = house_of(work).patches
    for place in range(patches.count):
        patch = patches.items[place]
        copy_record(work.applied.items[place], patch)
        word_at(work.rules_at + patch.offset).value += patch.change
        if patch.copy:
            word_at(work.rules_at + patch.copy).value += patch.change
    work.applied.count = patches.count


@kernel
def fill_view(work: HouseWorkspace, me: int) -> None:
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
    fill_view(work, NOBODY)
    first = work.table_at + plan.players_offset
    count = word_at(first).value
    for place in range(count):
        player = record_at(first + 8 + place * plan.player_bytes, Seat)
        work.players[place], work.seats[place] = player._who, player.seat
    return count


@kernel
def describe(work: HouseWorkspace, at: int, chosen: int) -> None:
    """Fill in an action as the rules see it, at the address `at`."""
    clear(record_at(at, Room), ACTION_BYTES)
    call(plan_of(work).at.describe, (at, work.state_at, work.rules_at, chosen))


@kernel
def card_place(plan: HousePlan, card: int) -> int:
    """The place of a card in the list of all the cards that the rules see."""
    return plan.first_card[card // MAX_ROWS] + card % MAX_ROWS


@kernel
def card_in(chosen: int) -> int:
    return card_of(chosen) or target_of(chosen)
