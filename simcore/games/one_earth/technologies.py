"""Technologies: funding them, and placing, sharing, saving and reusing their uses."""

from ...compiled.kernels import kernel
from ...contract.actions import Options, action, kind_of, number_of, offer, target_row
from ...contract.records import NOBODY
from .rules import Rules
from .state import Do, Phase, State
from .table import ask, change_emissions, change_prosperity, first_among


@kernel
def gain_spare_uses(state: State, seat: int, technology: int, count: int) -> None:
    state.technologies[technology].spare[seat] += count
    state.spare_uses[seat] += count


@kernel
def offer_upgrades(state: State, rules: Rules, options: Options, row_of_technology: int) -> None:
    """The seat's plain Projects that this Technology fits."""
    technology = rules.technologies[row_of_technology]
    for place in range(technology.first_fit, technology.first_fit + technology.fits):
        row = rules.fitting_rows[place]
        is_held = state.holdings[row].plain[state.seat] > 0
        offer(options, action(Do.UPGRADE, 0, rules.projects[row].id, 0), is_held)


@kernel
def offer_spare_uses(state: State, rules: Rules, options: Options) -> None:
    for row in range(rules.technology_stock.rows):
        if state.technologies[row].spare[state.seat]:
            offer_upgrades(state, rules, options, row)


@kernel
def offer_technology_uses(state: State, rules: Rules, options: Options) -> None:
    phase, technology = state.phase, state.turn.technology
    offer(options, action(Do.NO), phase != Phase.PLACE_TECHNOLOGY)
    if phase == Phase.REUSE_TECHNOLOGY:
        offer_spare_uses(state, rules, options)
    elif phase == Phase.APPLY_SAVED:
        offer(options, action(Do.UPGRADE, 0, rules.projects[state.turn.project].id, 0))
    else:
        offer_upgrades(state, rules, options, technology)
    if phase == Phase.SECOND_USE:
        for seat in range(rules.players):
            can_use = state.technologies[technology].fitting_projects[seat] > 0
            offer(options, action(Do.SHARE, 0, 0, seat), can_use & (seat != state.seat))


@kernel
def upgrade_gain(rules: Rules, row: int) -> tuple[int, int]:
    """The change in a Project's Prosperity and Emissions."""
    project = rules.projects[row]
    return (
        project.upgraded_prosperity - project.prosperity,
        project.upgraded_emissions - project.emissions,
    )


@kernel
def upgrade(state: State, rules: Rules, row: int) -> None:
    seat, project = state.seat, rules.projects[row]
    state.technologies[project.technology].fitting_projects[seat] -= 1
    state.holdings[row].plain[seat] -= 1
    state.holdings[row].upgraded[seat] += 1
    prosperity, emissions = upgrade_gain(rules, row)
    change_prosperity(state, rules, seat, prosperity)
    change_emissions(state, rules, seat, emissions)


@kernel
def fund_technology(state: State, rules: Rules, row: int) -> None:
    seat, turn = state.seat, state.turn
    state.currency[seat] -= rules.technologies[row].cost
    state.technologies[row].left -= 1
    state.technologies[row].funders |= 1 << seat
    state.technologies_funded[seat] += 1
    turn.technologies += 1
    turn.technology, turn.uses = row, rules.technology_uses
    state.phase = Phase.PLACE_TECHNOLOGY


@kernel
def share_if_funded(state: State, rules: Rules, row: int) -> None:
    """Under Share Technologies, each player who has not funded it gets one use, once."""
    pile = state.technologies[row]
    if pile.is_to_be_shared and pile.funders:
        pile.is_to_be_shared = False
        for seat in range(rules.players):
            if not pile.funders >> seat & 1:
                gain_spare_uses(state, seat, row, 1)
                state.waiting |= 1 << seat


@kernel
def has_spare_fit(state: State, rules: Rules, seat: int) -> bool:
    for row in range(rules.technology_stock.rows):
        if state.technologies[row].spare[seat] and state.technologies[row].fitting_projects[seat]:
            return True
    return False


@kernel
def offer_reuse_or_go_on(state: State, rules: Rules) -> None:
    """Those who have just come by a spare use may place it at once, from the first player on."""
    for seat in range(rules.players if state.waiting else 0):
        if not has_spare_fit(state, rules, seat):
            state.waiting &= ~(1 << seat)
    seat = first_among(rules, state.waiting, state.first_player) if state.waiting else NOBODY
    if seat != NOBODY:
        ask(state, seat, Phase.REUSE_TECHNOLOGY)
    else:
        ask(state, state.active, Phase.SPEND if state.reuse_interrupts_turn else Phase.AUTOMATIC)


@kernel
def use_new_technology(state: State, rules: Rules, chosen: int) -> None:
    """The buyer places the first use. A use that is kept, or that a rival turns down, is saved."""
    kind, turn = kind_of(chosen), state.turn
    if kind == Do.SHARE:
        ask(state, number_of(chosen), Phase.ACCEPT_TECHNOLOGY)
        return
    turn.uses -= 1
    if kind == Do.UPGRADE:
        upgrade(state, rules, target_row(chosen))
    else:
        state.technologies[turn.technology].saved[state.active] += 1
    if turn.uses:
        ask(state, state.active, Phase.SECOND_USE)
    else:
        share_if_funded(state, rules, turn.technology)
        state.reuse_interrupts_turn = True
        offer_reuse_or_go_on(state, rules)


@kernel
def use_spare(state: State, rules: Rules, row: int) -> None:
    gain_spare_uses(state, state.seat, rules.projects[row].technology, -1)
    upgrade(state, rules, row)


@kernel
def use_technology(state: State, rules: Rules, chosen: int) -> None:
    row, is_used = target_row(chosen), kind_of(chosen) == Do.UPGRADE
    if state.phase == Phase.REUSE_TECHNOLOGY:
        if is_used:
            use_spare(state, rules, row)
        else:
            state.waiting &= ~(1 << state.seat)
        offer_reuse_or_go_on(state, rules)
    elif state.phase == Phase.APPLY_SAVED:
        state.phase = Phase.SPEND
        if is_used:
            state.technologies[rules.projects[row].technology].saved[state.seat] -= 1
            upgrade(state, rules, row)
    else:
        use_new_technology(state, rules, chosen)
