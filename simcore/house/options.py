"""The options that house rules take from a player's next choice, and those that they add."""

from ..compiled.kernels import kernel
from ..compiled.pointers import call
from ..contract.actions import NO_CARD
from ..contract.records import NOBODY
from .consulting import first_to_refuse, note, truncate_log
from .records import ALLOW, FIRST_CONDITION, FORBID, HouseState, HouseWorkspace
from .workspace import apply_patches, card_in, describe, fill_view, house_of, plan_of, undo_patches


@kernel
def allow_all(house: HouseState) -> None:
    for word in range(len(house.forbidden) if house.forbidden_count else 0):
        house.forbidden[word] = 0
    house.forbidden_count = house.first_option = 0


@kernel
def forbid_options(work: HouseWorkspace) -> None:
    """Rules may narrow a choice, but never leave a player without one."""
    house, options = house_of(work), work.options
    options.count = 0
    apply_patches(work)
    call(plan_of(work).at.legal, (work.state_at, work.rules_at, options))
    if options.count > 1 or house.offered:
        fill_view(work, NOBODY)
        logged, fired = house.log_count, house.fired
        for option in range(options.count):
            chosen = options.actions[option]
            if plan_of(work).sees_action[ALLOW]:
                describe(work, work.action_at, chosen)
            rule = first_to_refuse(work, ALLOW, card_in(chosen))
            if rule != NOBODY:
                house.forbidden[option // 32] |= 1 << option % 32
                house.forbidden_count += 1
                house.first_option = options.actions[0]
                note(work, rule, FORBID, NOBODY, chosen, 0)
        if house.forbidden_count == options.count and not house.offered:
            allow_all(house)
            truncate_log(house, logged)
            house.fired = fired
    undo_patches(work)


@kernel
def offer_added_actions(work: HouseWorkspace) -> None:
    plan, house = plan_of(work), house_of(work)
    fill_view(work, NOBODY)
    for added in range(plan.added_count):
        is_left = house.uses[added] < plan.per_turn[added]
        if is_left and first_to_refuse(work, FIRST_CONDITION + added, NO_CARD) == NOBODY:
            house.offered |= 1 << added
