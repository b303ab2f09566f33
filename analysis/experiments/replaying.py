"""Playing one game of a run again. No moves are stored: a game follows from its number."""

import operator
import os
from typing import TYPE_CHECKING, Any

from ...simcore.contract import NOBODY
from ...simcore.errors import InputError
from ...simcore.match import Match, Sitting
from ...simcore.registry import find_game
from ...simcore.rules.book import RuleBook
from ...simcore.rules.ruleset import RuleSet
from ...simcore.runs.manifest import Manifest
from ...simcore.runs.run import Run, load_run
from ...strategies.lineup import make_player

if TYPE_CHECKING:
    import pandas as pd


def match_of(manifest: Manifest) -> Match:
    stored = manifest.rules
    game = find_game(stored.game)
    if stored.behaviour != game.behaviour:
        raise InputError(
            f"This run was played by behaviour version {stored.behaviour} of {game.title}, and "
            f"this is version {game.behaviour}, so its games would now go differently. Its report "
            f"still works; to replay it, install tippingpoint {manifest.package_version}."
        )
    book = RuleBook.from_json(game, stored.book)
    rules = RuleSet(book, stored.mode, stored.players, stored.origin, stored.changes)
    players = [make_player(rules, each.label, each.spec, each.weights) for each in manifest.lineup]
    return Match(rules, players, manifest.seed, manifest.roles)


def tell_game(run: Run, game: int) -> dict[str, Any]:
    """The document that `replay --json` prints."""
    if not 0 <= game < run.games:
        raise InputError(f"This run holds games 0 to {run.games - 1}, so there is no game {game}.")
    return tell_match(match_of(run.manifest), game)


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


def replay(run: Run | str | os.PathLike[str], game: int) -> "pd.DataFrame":
    """Game number `game`, from 0: a row for each step, with `round`, `seat`, `text` and `state`."""
    import pandas as pd

    steps = tell_game(load_run(run), operator.index(game))["steps"]
    return pd.DataFrame(steps).astype({"seat": "Int64"})
