"""Playing one game of a run again. No moves are stored: a game follows from its number."""

import operator
import os
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from ...simcore.contract import NOBODY
from ...simcore.errors import InputError
from ...simcore.game import Game
from ...simcore.match import Match, Sitting
from ...simcore.registry import find_game
from ...simcore.rules.book import RuleBook
from ...simcore.rules.ruleset import RuleSet
from ...simcore.runs.manifest import Manifest, StoredRules
from ...simcore.runs.run import Run
from ...strategies.lineup import restored
from .lab.arms import WithoutRole
from .lab.experiment import Experiment, open_folder
from .lab.stored import Design, changed_book

if TYPE_CHECKING:
    import pandas as pd


def _game_of(stored: StoredRules, package_version: str) -> Game:
    game = find_game(stored.game)
    if stored.behaviour != game.behaviour:
        raise InputError(
            f"This run was played by behaviour version {stored.behaviour} of {game.title}, and "
            f"this is version {game.behaviour}, so its games would now go differently. Its report "
            f"still works; to replay it, install tippingpoint {package_version}."
        )
    return game


def match_of(manifest: Manifest) -> Match:
    stored = manifest.rules
    book = RuleBook.from_json(_game_of(stored, manifest.package_version), stored.book)
    rules = RuleSet(book, stored.mode, stored.players, stored.origin, stored.changes)
    players = [restored(rules, each) for each in manifest.lineup]
    return Match(rules, players, manifest.seed, manifest.roles)


def match_of_variant(design: Design, variant: int) -> Match:
    if not 0 <= variant < len(design.arms):
        raise InputError(
            f"This experiment holds variants 0 to {len(design.arms) - 1}, where 0 is the first "
            f"rule set that it played, so there is no variant {variant}."
        )
    arm, stored = design.arms[variant], design.rules
    game = _game_of(stored, design.package_version)
    book = RuleBook.from_json(game, changed_book(stored.book, arm.book))
    rules = RuleSet(book, arm.mode, arm.players, stored.origin, stored.changes)
    lineup = design.lineups[arm.lineup]
    players = [restored(rules, each) for each in lineup]
    if arm.forbidden:
        card = next(card for card, name in rules.card_ids.items() if name == arm.forbidden)
        players[0] = replace(players[0], forbidden_card=card)
    if arm.absent_role:
        return WithoutRole(rules, players, arm.seed, design.roles, arm.player_seed, arm.absent_role)
    return Match(rules, players, arm.seed, design.roles, arm.player_seed)


def tell_game(run: Run | Experiment, game: int, variant: int | None = None) -> dict[str, Any]:
    """The document that `replay --json` prints."""
    if isinstance(run, Experiment):
        match, arm = match_of_variant(run.design, variant or 0), run.arms[variant or 0]
        games, which = arm.games, {"variant": arm.number, "label": arm.label}
    elif variant:
        raise InputError(f"{run.folder} holds one run, not an experiment, so it has no variants.")
    else:
        match, games, which = match_of(run.manifest), run.games, {}
    if not 0 <= game < games:
        raise InputError(f"This run holds games 0 to {games - 1}, so there is no game {game}.")
    return tell_match(match, game) | which


def tell_match(match: Match, game: int) -> dict[str, Any]:
    rules, sitting = match.rules, Sitting(match, game)
    narrator, state = rules.game.narrator(rules), sitting.state

    def step(round_number: int, seat: int, text: str) -> dict[str, Any]:
        who = None if seat == NOBODY else seat + 1
        return {"round": round_number, "seat": who, "text": text, "state": narrator.snapshot(state)}

    steps = [step(0, NOBODY, narrator.setup(state))]
    while not sitting.is_over:
        before, action = sitting.step()
        if text := narrator.step(before, action, state):
            steps.append(step(before.round, before.seat, text))
    outcome = sitting.outcome()
    steps.append(step(state.round, NOBODY, narrator.ending(state, outcome)))
    seats = [
        {
            "seat": seat + 1,
            "strategy": match.players[outcome.player[seat]].label,
            "role": None if outcome.role[seat] == NOBODY else rules.roles[outcome.role[seat]],
            "win": int(outcome.win[seat]),
            "score": outcome.score[seat],
        }
        for seat in range(rules.players)
    ]
    end = rules.game.all_endings[state.end - 1].name
    return {"game": game, "end": end, "rounds": state.round, "seats": seats, "steps": steps}


def replay(
    run: Run | Experiment | str | os.PathLike[str], game: int, *, variant: int | None = None
) -> "pd.DataFrame":
    """Game number `game`, from 0: a row for each step, with `round`, `seat`, `text` and `state`.

    In an experiment, `variant` says under which rule set; 0 is the baseline.
    """
    import pandas as pd

    steps = tell_game(open_folder(run), operator.index(game), variant)["steps"]
    return pd.DataFrame(steps).astype({"seat": "Int64"})
