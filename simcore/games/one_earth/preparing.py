"""What follows from One Earth's rule values, and the combinations that cannot be played."""

from collections.abc import Iterator

from ...contract.actions import action
from ...rules.ruleset import RuleSet
from ...rules.values import spelling
from .cards import MAX_TIER, NO_ROW, SECTORS, Measure, Policy, Project, Technology, Upgrade
from .rules import Difficulty, Play, Rules
from .state import Do


def prepare(rules: Rules) -> None:
    rules.scores_points = rules.mode != Play.STANDARD
    rules.has_general = rules.mode in (Play.TWO_PLAYER, Play.SOLO)
    is_easy = rules.mode == Play.STANDARD and rules.difficulty == Difficulty.EASY
    rules.target = rules.easy_prosperity_target if is_easy else rules.prosperity_target
    rules.opening_level = rules.starting_global_emissions
    if rules.mode == Play.SOLO:
        handicaps = rules.easy_emissions, rules.medium_emissions, rules.hard_emissions
        rules.opening_level += handicaps[rules.difficulty]
    for sectors in range(1, SECTORS + 1):
        rules.livability[sectors] = getattr(rules, f"livability_{sectors}")
    for role, row in enumerate(_leader_rows(rules)):
        rules.leader_row[role] = row
    automa = rules.automa[: rules.automa_stock.rows]
    rules.last_tier = max((card.tier for card in automa if card.copies), default=0)
    for card in range(rules.automa_stock.size):
        for tier in range(MAX_TIER + 1):
            rules.all_but_tier[tier] |= (automa[rules.automa_stock.row[card]].tier != tier) << card
    on_sale: list[Project | Technology | Policy] = [
        *rules.projects[: rules.project_stock.rows],
        *rules.technologies[: rules.technology_stock.rows],
        *rules.policies[: rules.policy_stock.rows],
    ]
    # A house rule may lower any price.
    rules.cheapest_card = 0 if rules._house else min((card.cost for card in on_sale), default=0)
    _index_technologies(rules)
    _work_out_projects(rules)
    _tag_projects(rules)


def _leader_rows(rules: Rules) -> list[int]:
    leaders = enumerate(rules.leaders[: rules.leader_stock.rows] if rules.scores_points else [])
    return [
        row for row, card in leaders if card.copies and (card.small_games or not rules.has_general)
    ]


def leaders_in_play(rules: RuleSet) -> tuple[str, ...]:
    return tuple(rules.names("leaders")[row] for row in _leader_rows(rules.record))


def _index_technologies(rules: Rules) -> None:
    projects, listed = rules.projects[: rules.project_stock.rows], 0
    for index, technology in enumerate(rules.technologies[: rules.technology_stock.rows]):
        rows = [row for row, project in enumerate(projects) if project.technology == index]
        technology.first_fit, technology.fits = listed, len(rows)
        listed += len(rows)
        rules.fitting_rows[technology.first_fit : listed] = rows


def _work_out_projects(rules: Rules) -> None:
    for project in rules.projects[: rules.project_stock.rows]:
        share = project.copies / max(rules.project_stock.size, 1)
        rules.mean_cost += share * project.cost
        rules.mean_prosperity += share * project.prosperity
        project.upgraded_prosperity = project.prosperity
        project.upgraded_emissions = project.emissions
        if project.technology == NO_ROW:
            continue
        technology = rules.technologies[project.technology]
        if technology.effect == Upgrade.ADD_PROSPERITY:
            project.upgraded_prosperity += technology.amount
        elif technology.effect == Upgrade.MULTIPLY_PROSPERITY:
            project.upgraded_prosperity *= technology.amount
        else:
            project.upgraded_emissions -= min(technology.amount, max(project.emissions, 0))


def _tag_projects(rules: Rules) -> None:
    stock = rules.project_stock
    for card, tag in enumerate(rules.price_tags[: stock.size]):
        project = rules.projects[stock.row[card]]
        tag.funding = action(Do.FUND_PROJECT, project.id, 0, stock.copy[card])
        tag.cost, tag.row = project.cost, stock.row[card]


def check(rules: Rules) -> Iterator[str]:
    dealt = rules.market_size + rules.players * rules.starting_projects
    if rules.project_stock.size <= dealt:
        yield (
            f"projects has {rules.project_stock.size} cards, but set-up deals {dealt} "
            f"(market_size and starting_projects), so it needs at least {dealt + 1}."
        )
    if rules.warning_from > rules.critical_from:
        yield (
            f"warning_from ({rules.warning_from}) must not be above "
            f"critical_from ({rules.critical_from})."
        )
    if rules.mode == Play.STANDARD:
        if rules.difficulty == Difficulty.HARD:
            yield "difficulty=hard is for solo games. The standard mode has easy and medium."
        if rules.difficulty == Difficulty.EASY and rules.players != 4:
            yield f"difficulty=easy is a rule for 4 players, not {rules.players}."
    elif len(_leader_rows(rules)) < rules.players:
        yield f"leaders has {len(_leader_rows(rules))} for this mode, too few for {rules.players}."
    if rules.opening_level >= rules.collapse_at:
        yield (
            f"Global Emissions would start at {rules.opening_level}, "
            f"which must be below collapse_at ({rules.collapse_at})."
        )
    if rules.mode == Play.ADVANCED:
        yield from _misdirected_resolutions(rules)


def _misdirected_resolutions(rules: Rules) -> Iterator[str]:
    revaluing = {Measure.PROGRAMME, Measure.REVALUE}
    projects = rules.projects[: rules.project_stock.rows]
    for column, kinds in {
        "banned_by": {Measure.BAN},
        "boosted_by": revaluing,
        "curbed_by": revaluing,
    }.items():
        named = {getattr(project, column) for project in projects} - {NO_ROW}
        if any(rules.resolutions[row].kind not in kinds for row in named):
            wanted = " or ".join(sorted(map(spelling, kinds)))
            yield f"The column {column} of projects may only name Resolutions of the kind {wanted}."
