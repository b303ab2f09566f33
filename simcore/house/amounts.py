"""Asking the house rules for each amount that the next step may use."""

from ..compiled.kernels import kernel
from ..compiled.pointers import call, clear
from ..compiled.records import size_of
from ..contract.records import NOBODY
from .consulting import changed
from .records import FIRST_AMOUNT, FIRST_VALUE, MAX_PATCHES, Cell, HouseWorkspace, Patch
from .workspace import describe, fill_view, house_of, plan_of

_PATCH_BYTES = size_of(Patch)
_ANY_AMOUNT = (1 << FIRST_VALUE) - (1 << FIRST_AMOUNT)


@kernel
def _patch_amount(work: HouseWorkspace, cell: Cell, offset: int, copy: int) -> None:
    if cell.action and plan_of(work).sees_action[cell.hook]:
        describe(work, work.action_at, cell.action)
    amount, changers = changed(work, cell.hook, cell.card, cell.printed)
    change = min(max(amount, cell.lowest), max(cell.highest, cell.printed)) - cell.printed
    if not change or not changers:
        return
    house = house_of(work)
    # Two copies of a card share its row, which must change only once.
    for place in range(house.patches.count):
        if house.patches.items[place].offset == offset:
            if copy == house.patches.items[place].copy:
                return
            offset, copy = copy, 0
    if house.patches.count == MAX_PATCHES:
        raise ValueError("house rules can change at most 256 amounts at once")
    patch = house.patches.items[house.patches.count]
    patch.offset, patch.copy, patch.printed, patch.change = offset, copy, cell.printed, change
    patch.card, patch.hook, patch.rules = cell.card, cell.hook, changers
    house.patches.count += 1
    house.fired |= changers


@kernel
def update_patches(work: HouseWorkspace) -> None:
    plan, patches, cells = plan_of(work), house_of(work).patches, work.cells
    if patches.count:
        clear(patches.items[0], patches.count * _PATCH_BYTES)
    patches.count = cells.count = 0
    if plan.wanted & _ANY_AMOUNT:
        call(plan.at.list_cells, (work.state_at, work.rules_at, cells))
    if cells.count or plan.values.count:
        fill_view(work, NOBODY)
    for place in range(plan.values.count + cells.count):
        if place < plan.values.count:
            cell, base = plan.values.items[place], 0
        else:
            cell, base = cells.items[place - plan.values.count], work.rules_at
        _patch_amount(work, cell, cell.at - base, cell.copy_at and cell.copy_at - base)
