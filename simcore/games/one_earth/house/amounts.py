"""The amounts, beyond plain rule values, that house rules can change in One Earth."""

from ....compiled.kernels import kernel
from ....compiled.pointers import address_of
from ....compiled.records import offset_of
from ....contract.actions import NO_CARD, action
from ....house.records import LARGEST_AMOUNT, Cells, list_cell, wants
from ..cards import Event, Policy, Project, Technology
from ..income import income, solo_penalty
from ..rules import PriceTag, Rules
from ..state import EMPTY_SLOT, Do, Phase
from ..table import change_prosperity
from .records import Amount, State
from .steps import is_about_to_earn, is_next

_INCOME, _TAG = offset_of(Rules, "extra_income"), offset_of(PriceTag, "cost")
_COST, _PROSPERITY, _EMISSIONS, _UPGRADED_PROSPERITY, _UPGRADED_EMISSIONS = (
    offset_of(Project, name)
    for name in ("cost", "prosperity", "emissions", "upgraded_prosperity", "upgraded_emissions")
)
_TECHNOLOGY_COST = offset_of(Technology, "cost")
_POLICY_COST, _CUT = offset_of(Policy, "cost"), offset_of(Policy, "cut")
_EFFECTS = tuple(offset_of(Event, name) for name in ("everyone", "highest", "lowest", "all_tied"))


@kernel
def _list_income(state: State, rules: Rules, cells: Cells) -> None:
    seat, prosperity = state.active, state.prosperity[state.active]
    change_prosperity(state, rules, seat, -solo_penalty(rules, state.emissions[seat]))
    earned, state.prosperity[seat] = income(state, rules, seat), prosperity
    at = address_of(rules) + _INCOME
    list_cell(cells, Amount.INCOME, 0, NO_CARD, earned, at, -LARGEST_AMOUNT)


@kernel
def _list_project(state: State, rules: Rules, cells: Cells, card: int) -> None:
    tag = rules.price_tags[card]
    project, funding = rules.projects[tag.row], tag.funding
    at = address_of(project)
    if wants(state.house, Amount.COST):
        cell = list_cell(cells, Amount.COST, funding, project.id, project.cost, at + _COST, 0)
        cell.copy_at = address_of(tag) + _TAG
    # An upgrade gives the difference between two columns, so both must move.
    if wants(state.house, Amount.PROSPERITY):
        printed, own = project.prosperity, at + _PROSPERITY
        cell = list_cell(cells, Amount.PROSPERITY, funding, project.id, printed, own, -99)
        cell.copy_at = at + _UPGRADED_PROSPERITY
    if wants(state.house, Amount.EMISSIONS):
        printed, own = project.emissions, at + _EMISSIONS
        cell = list_cell(cells, Amount.EMISSIONS, funding, project.id, printed, own, -99)
        cell.copy_at = at + _UPGRADED_EMISSIONS


@kernel
def _list_piles(state: State, rules: Rules, cells: Cells) -> None:
    has_cost = wants(state.house, Amount.COST)
    for row in range(rules.technology_stock.rows if has_cost else 0):
        technology, pile = rules.technologies[row], state.technologies[row]
        if pile.left and pile.fitting_projects[state.seat]:
            funding, at = action(Do.FUND_TECHNOLOGY, technology.id, 0, 0), address_of(technology)
            at += _TECHNOLOGY_COST
            list_cell(cells, Amount.COST, funding, technology.id, technology.cost, at, 0)
    for row in range(rules.policy_stock.rows):
        policy = rules.policies[row]
        funding, at = action(Do.FUND_POLICY, policy.id, 0, 0), address_of(policy)
        if state.policies_left[row] and has_cost:
            list_cell(cells, Amount.COST, funding, policy.id, policy.cost, at + _POLICY_COST, 0)
        if state.policies_left[row] and wants(state.house, Amount.CUT):
            list_cell(cells, Amount.CUT, funding, policy.id, policy.cut, at + _CUT, 0)


@kernel
def _list_event(cells: Cells, event: Event) -> None:
    effects = event.everyone, event.highest, event.lowest, event.all_tied
    for column in range(len(effects)):
        if effects[column]:
            at = address_of(event) + _EFFECTS[column]
            list_cell(cells, Amount.EVENT_EFFECT, 0, event.id, effects[column], at, -99)


def list_cells(state: State, rules: Rules, cells: Cells) -> None:
    if state.phase == Phase.SPEND:
        for slot in range(rules.market_size):
            if state.market[slot] != EMPTY_SLOT:
                _list_project(state, rules, cells, state.market[slot])
        _list_piles(state, rules, cells)
    elif is_about_to_earn(state):
        if wants(state.house, Amount.INCOME):
            _list_income(state, rules, cells)
    elif wants(state.house, Amount.EVENT_EFFECT) and (
        is_next(state, Do.CHECK_EMISSIONS) or state.phase == Phase.IMMUNITY
    ):
        for row in range(rules.warning_stock.rows):
            _list_event(cells, rules.warnings[row])
        for row in range(rules.critical_stock.rows):
            _list_event(cells, rules.criticals[row])
