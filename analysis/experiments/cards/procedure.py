"""Taking each card and role out of the game, and forbidding each card to one player."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from ....simcore.contract.actions import MAX_ROWS, card_id, card_of
from ....simcore.engine.match import Match, Playthrough
from ....simcore.errors import InputError, find, fold
from ....simcore.rules.paths import join_path
from ....simcore.rules.ruleset import RuleSet
from ....simcore.rules.tables import COPIES
from ...runner.arms import BASELINE, Arm, WithoutRole
from ...runner.request import as_list
from ...runner.runner import Runner
from ...runner.setup import SetUp
from ...storage.experiment import Record
from ..shared.factors import read_factors
from ..shared.procedure import Procedure
from ..shared.singling import singled_out
from .analyse import analyse, role_metric, worth_metric
from .present import present
from .request import CardsRequest

COST = "cost"
# These are stepped through from Python, which is some hundred times slower.
MOST_WATCHED_GAMES = 500
# The facts about each card, by its id.
Dealt = dict[int, dict[str, Any]]


@dataclass(frozen=True)
class _Trial:
    """One rule set, and the cards that are measured under it."""

    label: str
    match: Match
    dealt: Dealt


def play(request: CardsRequest, runner: Runner) -> Record:
    setup, costs = runner.setup, request.costs
    count, dealt = setup.game_count(request.games, 0.3), dict(cards_in_play(setup.rules))
    if not dealt and not setup.rules.roles:
        raise InputError(f"The {setup.rules.mode} mode has neither cards nor roles to measure.")
    if named := as_list(request.names):
        dealt = _named(dealt, named)
    trials = [_Trial(BASELINE, setup.match, dealt)]
    if costs is not None:
        if not named or len(dealt) != 1:
            raise InputError("--cost prices one card at a time. Name it with --card.")
        costs = str(costs) if isinstance(costs, str | int) else ",".join(map(str, costs))
        trials = _priced(setup, dealt, costs)
    watched, arms = min(count, MOST_WATCHED_GAMES), list[Arm]()
    for trial in trials:
        _count_takers(trial, watched)
        arms += _arms(runner, trial, () if named else setup.rules.roles)
    runner.play(arms, count)
    return runner.finish(
        replace(request, costs=costs, games=count),
        cards=[each for trial in trials for each in trial.dealt.values()],
        watched=watched,
        priced=costs is not None,
    )


def _named(dealt: Dealt, names: Sequence[str]) -> Dealt:
    """A name that two decks share means both cards, and DECK.NAME just one."""
    known: dict[str, list[int]] = {}
    for card, facts in dealt.items():
        known.setdefault(facts["name"], []).append(card)
    in_full = {fold(f"{facts['deck']}.{facts['name']}"): [card] for card, facts in dealt.items()}
    found = (in_full.get(fold(name)) or known[find(name, known, "card in play")] for name in names)
    return {card: dealt[card] for some in found for card in some}


def _priced(setup: SetUp, dealt: Dealt, costs: str) -> list[_Trial]:
    ((card, facts),) = dealt.items()
    if not isinstance(facts[COST], int):
        raise InputError(f"{facts['name']} has no number in a column called {COST}.")
    varied = f"{join_path(facts['deck'], facts['name'], COST)}={costs}"
    try:
        (factor,) = read_factors(setup.rules, varied)
    except InputError as error:
        raise InputError(str(error).replace(f"--vary {varied}", f"--cost {costs}")) from None
    return [
        _Trial(
            factor.change(cost).text,
            setup.match_for(setup.rules.changed(factor.change(cost).text)),
            {card: facts | {"name": f"{facts['name']} at {cost}", COST: cost}},
        )
        for cost in factor.settings
    ]


def _count_takers(trial: _Trial, games: int) -> None:
    offered, taken = _watch(trial.match, games)
    # A deck that is drawn from and never chosen from, such as events, cannot be forbidden.
    chosen_from = {card // MAX_ROWS for card in offered}
    for card, facts in trial.dealt.items():
        if card // MAX_ROWS in chosen_from:
            facts |= {"offered": offered[card], "taken": taken[card]}


def cards_in_play(rules: RuleSet) -> Iterator[tuple[int, dict[str, Any]]]:
    for place, (deck, declared) in enumerate(rules.game.decks.items()):
        if not declared.modes or rules.mode in declared.modes:
            for row, (name, card) in enumerate(rules.book.decks[deck].items()):
                # A role's own card is measured as that role.
                if card[COPIES] and name not in rules.roles:
                    yield card_id(place, row), {"deck": deck, "name": name, COST: card.get(COST)}


def _watch(match: Match, games: int) -> tuple[Counter[int], Counter[int]]:
    """In how many games some player could take each card, and in how many one did."""
    match.warm_up()
    offered, taken = Counter[int](), Counter[int]()
    for game in range(games):
        playthrough, options, chosen = Playthrough(match, game), set[int](), set[int]()
        while not playthrough.is_over:
            chosen.add(action := playthrough.choose())
            options.update(playthrough.options)
            playthrough.apply(action)
        offered.update(set(map(card_of, options)))
        taken.update(set(map(card_of, chosen)))
    return offered, taken


def _arms(runner: Runner, trial: _Trial, roles: Sequence[str]) -> list[Arm]:
    rules, match = trial.match.rules, singled_out(trial.match)
    outline = Arm(BASELINE, match).outline
    kept = [worth_metric(outline), *(role_metric(outline, role) for role in roles)]
    kept += [f"win_rate.role.{role}" for role in roles]
    arms = [baseline := Arm(trial.label, match, only=kept)]
    for card, facts in trial.dealt.items():
        path = join_path(facts["deck"], rules.names(facts["deck"])[card % MAX_ROWS])
        which = [facts["deck"], facts["name"]]
        with runner.unless_forbidden(label := f"{path}.{COPIES}=0"):
            without = replace(match, rules=rules.changed(label))
            arms.append(Arm(label, without, baseline, (), {"removed": which}))
        if facts.get("offered"):
            denied = singled_out(match, card)
            label = f"{path} forbidden to one player"
            arms.append(Arm(label, denied, baseline, kept[:1], {"forbidden": which}))
    for role in roles:
        with runner.unless_forbidden(label := f"no {role}"):
            without = WithoutRole(rules, match.players, match.seed, match.roles, absent=role)
            arms.append(Arm(label, without, baseline, (), {"role": role}))
    return arms


PROCEDURE = Procedure(CardsRequest, play, analyse, present)
