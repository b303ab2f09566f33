"""Taking each card and role out of the game, and forbidding or forcing a card on one player."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from ....simcore.contract.actions import MAX_ROWS, card_id
from ....simcore.engine.match import Match
from ....simcore.errors import InputError, find, fold
from ....simcore.rules.paths import join_path
from ....simcore.rules.ruleset import RuleSet
from ....simcore.rules.tables import COPIES
from ....simcore.totals.counting import X, Y
from ...runner.arms import BASELINE, Arm, WithForcedCard, WithoutRole
from ...runner.request import as_list
from ...runner.runner import Runner
from ...runner.setup import SetUp
from ...storage.experiment import Record
from ..shared.factors import read_factors
from ..shared.procedure import Procedure
from ..shared.singling import singled_out
from .analyse import DEAD_BELOW, analyse, peer_reach, role_metric, worth_metric
from .offers import count_offers
from .present import present
from .request import CardsRequest

# Columns that mean something here, in any game that has them.
COST, STAPLE = "cost", "staple"
# These are played on one core, so they are fewer where a player looks ahead.
MOST_WATCHED_GAMES, _MOST_WATCHED_SEARCHES = 30_000, 500
# The facts about each card, by its id.
Dealt = dict[int, dict[str, Any]]


@dataclass(frozen=True)
class _Trial:
    """One rule set, and the cards that are measured under it, with any `peers` to judge them by."""

    label: str
    match: Match
    dealt: Dealt
    peers: Dealt = field(default_factory=dict)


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
    is_slow = any(player.lookahead for player in setup.match.players)
    watched = min(count, _MOST_WATCHED_SEARCHES if is_slow else MOST_WATCHED_GAMES)
    arms: list[Arm] = []
    for trial in trials:
        _count_takers(trial, watched)
        arms += _arms(runner, trial, () if named else setup.rules.roles)
    runner.play(arms, count)
    return runner.finish(
        replace(request, costs=costs, games=count),
        cards=[each for trial in trials for each in trial.dealt.values()],
        peers=[each for trial in trials for each in trial.peers.values()],
        watched=watched,
        priced=costs is not None,
        random=all(player.base == "random" for player in setup.match.players),
        learned=any(player.learned for player in setup.match.players),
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
    every = dict(cards_in_play(trial.match.rules)) | trial.dealt
    copies = {card: facts[COPIES] for card, facts in every.items()}
    for card, counts in count_offers(trial.match, copies, games).items() if trial.dealt else ():
        every[card] |= counts
    for card in trial.dealt:
        for peer in _near_in_price(card, every):
            if peer not in trial.dealt:
                name = f"{every[peer]['name']} under {trial.label}"
                trial.peers[peer] = every[peer] | {"name": name, "beside": every[card]["name"]}


def _near_in_price(card: int, every: Dealt) -> list[int]:
    """The cards that it would be judged by if all were measured."""

    def cost(each: int) -> int:
        return price if isinstance(price := every[each][COST], int) else 0

    apart = {
        each: abs(cost(each) - cost(card))
        for each, facts in every.items()
        if facts["deck"] == every[card]["deck"] and each != card and facts.get("offered")
    }
    in_use = [each for each in apart if not (every[each][STAPLE] or _is_seldom_taken(every[each]))]
    reach = peer_reach(apart[each] for each in in_use or apart)
    return [each for each in apart if apart[each] <= reach]


def _is_seldom_taken(facts: dict[str, Any]) -> bool:
    return bool(facts["takes"][Y] < DEAD_BELOW * facts["takes"][X])


def cards_in_play(rules: RuleSet) -> Iterator[tuple[int, dict[str, Any]]]:
    for place, (deck, declared) in enumerate(rules.game.decks.items()):
        if not declared.modes or rules.mode in declared.modes:
            cards = rules.book.decks[deck]
            size = sum(int(card[COPIES] or 0) for card in cards.values())
            for row, (name, card) in enumerate(cards.items()):
                # A role's own card is measured as that role.
                if card[COPIES] and name not in rules.roles:
                    # To forbid most of a deck leaves nothing else to do, however plain the card.
                    is_staple = bool(card.get(STAPLE)) or 2 * int(card[COPIES] or 0) > size
                    facts = {COST: card.get(COST), COPIES: card[COPIES], STAPLE: is_staple}
                    yield card_id(place, row), {"deck": deck, "name": name, **facts}


def _arms(runner: Runner, trial: _Trial, roles: Sequence[str]) -> list[Arm]:
    rules, match = trial.match.rules, singled_out(trial.match)
    outline = Arm(BASELINE, match).outline
    kept = [worth_metric(outline), *(role_metric(outline, role) for role in roles)]
    kept += [f"win_rate.role.{role}" for role in roles]
    arms = [baseline := Arm(trial.label, match, only=kept)]
    for card, facts in (trial.dealt | trial.peers).items():
        path = join_path(facts["deck"], rules.names(facts["deck"])[card % MAX_ROWS])
        which = [facts["deck"], facts["name"]]
        if card in trial.dealt:
            with runner.unless_forbidden(label := f"{path}.{COPIES}=0"):
                without = replace(match, rules=rules.changed(label))
                arms.append(Arm(label, without, baseline, (), {"removed": which}))
        if facts.get("offered"):
            denied = singled_out(match, card)
            label = f"{path} forbidden to one player"
            arms.append(Arm(label, denied, baseline, kept[:1], {"forbidden": which}))
            if _is_seldom_taken(facts):
                forced = WithForcedCard(rules, match.players, match.seed, match.roles, card=card)
                label = f"{path} taken once by one player"
                arms.append(Arm(label, forced, baseline, kept[:1], {"forced": which}))
    for role in roles:
        with runner.unless_forbidden(label := f"no {role}"):
            without = WithoutRole(rules, match.players, match.seed, match.roles, absent=role)
            arms.append(Arm(label, without, baseline, (), {"role": role}))
    return arms


PROCEDURE = Procedure(CardsRequest, play, analyse, present)
