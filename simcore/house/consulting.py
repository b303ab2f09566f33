"""Calling the house rules' functions from compiled code, and logging what they did."""

from ..compiled.arithmetic import lowest_bit
from ..compiled.kernels import kernel
from ..compiled.pointers import call, clear
from ..compiled.records import size_of
from ..compiled.scratch import copy_record, scratch
from ..contract.records import NOBODY
from .records import MAX_LOGGED, HouseState, HouseWorkspace, VerbCall
from .workspace import card_place, house_of, plan_of

_CALL_BYTES = size_of(VerbCall)


@kernel
def consult(work: HouseWorkspace, rule: int, hook: int, card: int, amount: int, seen: int) -> int:
    """Run one function of one rule. `seen` is the address of the action that it is shown."""
    plan, house = plan_of(work), house_of(work)
    work.rule, work.call.hook, work.call.amount = rule, hook, amount
    work.perform_at = plan.at.perform
    card_at = work.cards_at + plan.card_bytes * card_place(plan, card)
    counters = house.counters
    call(
        plan.at.rules[rule],
        (work.call, work.table_at, work.values_at, counters, counters, seen, card_at, house.kept),
    )
    work.rule = NOBODY
    return work.call.amount


@kernel
def changed(work: HouseWorkspace, hook: int, card: int, amount: int) -> tuple[int, int]:
    """`amount` once each rule has had its say, and a bit for each that changed it."""
    users, changers = plan_of(work).users[hook], 0
    while users:
        rule = lowest_bit(users)
        users &= users - 1
        before, amount = amount, consult(work, rule, hook, card, amount, work.action_at)
        changers |= (amount != before) << rule
    return amount, changers


@kernel
def first_to_refuse(work: HouseWorkspace, hook: int, card: int) -> int:
    """The first rule whose function says no, or NOBODY."""
    users = plan_of(work).users[hook]
    while users:
        if not consult(work, lowest_bit(users), hook, card, 0, work.action_at):
            return lowest_bit(users)
        users &= users - 1
    return NOBODY


@kernel
def log(house: HouseState, entry: VerbCall) -> None:
    if house.log_count < MAX_LOGGED:
        copy_record(house.log[house.log_count], entry)
    house.log_count += 1


@kernel
def note(work: HouseWorkspace, rule: int, verb: int, player: int, amount: int, done: int) -> None:
    """Log something that the engine did for a rule."""
    house, entry = house_of(work), scratch(VerbCall)
    entry.rule, entry.verb, entry.player = rule, verb, player
    entry.amount, entry.done = amount, done
    house.fired |= 1 << rule
    log(house, entry)


@kernel
def truncate_log(house: HouseState, kept: int) -> None:
    for place in range(kept, min(house.log_count, MAX_LOGGED)):
        clear(house.log[place], _CALL_BYTES)
    house.log_count = kept
