"""What is each card and role worth?"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from ....simcore.actions import MAX_ROWS, NO_CARD, card_id, card_of
from ....simcore.errors import InputError
from ....simcore.match import Match, Sitting
from ....simcore.rules.paths import join_path
from ....simcore.rules.ruleset import RuleSet
from ....simcore.rules.tables import COPIES
from ...statistics.lab.cards import TESTED, role_metric, worth_metric
from ..simulation import DEFAULT_SEED
from .arms import Arm, WithoutRole
from .bench import BASELINE, Bench, Folder, GameCount, RulesGiven, Texts
from .calls import resumable
from .experiment import Experiment

COST = "cost"
# These are stepped through from Python, which is some hundred times slower.
MOST_WATCHED_GAMES = 500


@resumable
def cards(
    rules: RulesGiven,
    *,
    strategies: Texts = (),
    games: GameCount = None,
    seed: int = DEFAULT_SEED,
    roles: Texts = (),
    threads: int | None = None,
    scheduler: str | None = None,
    out: Folder = None,
) -> Experiment:
    """Take each card and role out of the game, and forbid each card to one player.

    That player uses the first of `strategies`, and moves through the seats.
    """
    bench = Bench(rules, strategies, roles, seed, threads, scheduler)
    count, dealt = bench.game_count(games, 0.3), dict(cards_in_play(bench.rules))
    if not dealt and not bench.rules.roles:
        raise InputError(f"The {bench.rules.mode} mode has neither cards nor roles to measure.")
    with bench.working("cards", out):
        watched = min(count, MOST_WATCHED_GAMES)
        offered, taken = _watch(bench.match, watched)
        # A deck that is drawn from and never chosen from, such as events, cannot be forbidden.
        chosen_from = {card // MAX_ROWS for card in offered}
        for card, facts in dealt.items():
            if card // MAX_ROWS in chosen_from:
                facts |= {"offered": offered[card], "taken": taken[card]}
        arms = _arms(bench, dealt)
        with bench.progress(count * len(arms)):
            bench.play(arms, count)
        return bench.finish({"-n": [count]}, cards=list(dealt.values()), watched=watched)


def cards_in_play(rules: RuleSet) -> Iterator[tuple[int, dict[str, Any]]]:
    for place, (deck, declared) in enumerate(rules.game.decks.items()):
        if not declared.modes or rules.mode in declared.modes:
            for row, (name, card) in enumerate(rules.book.decks[deck].items()):
                # A role's own card is measured as that role.
                if card[COPIES] and name not in rules.roles:
                    yield card_id(place, row), {"deck": deck, "name": name, COST: card.get(COST)}


def _watch(match: Match, games: int) -> tuple[Counter[int], Counter[int]]:
    """In how many games some player could take each card, and in how many one did."""
    offered, taken = Counter[int](), Counter[int]()
    for game in range(games):
        sitting, options, chosen = Sitting(match, game), set[int](), set[int]()
        while not sitting.is_over:
            chosen.add(action := sitting.choose())
            options.update(sitting.options)
            sitting.apply(action)
        offered.update(set(map(card_of, options)))
        taken.update(set(map(card_of, chosen)))
    return offered, taken


def singled_out(match: Match, forbidden_card: int = NO_CARD) -> Match:
    """With the line-up's first player counted apart from the rest."""
    first, *others = match.players
    tested = replace(first, label=TESTED, forbidden_card=forbidden_card)
    return replace(match, players=[tested, *(replace(each, label="the rest") for each in others)])


def _arms(bench: Bench, dealt: dict[int, dict[str, Any]]) -> list[Arm]:
    rules, match = bench.rules, singled_out(bench.match)
    outline = Arm(BASELINE, match).outline
    kept = [worth_metric(outline), *(role_metric(outline, role) for role in rules.roles)]
    kept += [f"win_rate.role.{role}" for role in rules.roles]
    arms = [baseline := Arm(BASELINE, match, only=kept)]
    for card, facts in dealt.items():
        path, which = join_path(facts["deck"], facts["name"]), [facts["deck"], facts["name"]]
        with bench.unless_forbidden(label := f"{path}.{COPIES}=0"):
            without = replace(match, rules=rules.changed(label))
            arms.append(Arm(label, without, baseline, (), {"removed": which}))
        if facts.get("offered"):
            denied = singled_out(match, card)
            label = f"{path} forbidden to one player"
            arms.append(Arm(label, denied, baseline, kept[:1], {"forbidden": which}))
    for role in rules.roles:
        with bench.unless_forbidden(label := f"no {role}"):
            without = WithoutRole(rules, match.players, match.seed, match.roles, absent=role)
            arms.append(Arm(label, without, baseline, (), {"role": role}))
    return arms
