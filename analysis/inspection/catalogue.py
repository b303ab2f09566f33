"""What there is to play, and what can be changed."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby
from typing import TYPE_CHECKING, Any

from ...simcore.contract.game import Game
from ...simcore.errors import listed
from ...simcore.registry import find_game, game_names
from ...simcore.rules.book import RuleBook, built_in
from ...simcore.rules.loading import load_rules
from ...simcore.rules.ruleset import RuleSet
from ...simcore.rules.tables import some_rows
from ...strategies.heuristic import DEFAULT, NOISE
from ...strategies.lineup import heuristic_of, strategies_of
from ..formatting import counted, shown
from ..reports.terminal import print_table, say

if TYPE_CHECKING:
    import pandas as pd


def describe_games(source: str | None = None) -> list[dict[str, Any]]:
    """The built-in games, or else the one that `source` is the rules of."""
    if source is not None:
        return [_described(load_rules(source).book)]
    return [_described(built_in(find_game(name))) for name in game_names()]


def _described(book: RuleBook) -> dict[str, Any]:
    game = book.game
    modes = [
        {
            "name": mode.name,
            "description": mode.description,
            "players": list(mode.players),
            "default_players": mode.default_players,
            "roles": list(RuleSet(book, mode.name, mode.default_players, game.name).roles),
        }
        for mode in game.modes
    ]
    return {
        "name": game.name,
        "title": game.title,
        "description": game.description,
        "modes": modes,
        "strategies": strategies_of(game),
        "weights": _weights_of(game),
    }


def _weights_of(game: Game) -> dict[str, dict[str, Any]]:
    if (heuristic := heuristic_of(game)) is None:
        return {}
    meanings = {name: weight.description for name, weight in heuristic.declared.items()}
    meanings[NOISE] = "The most that chance adds to a score; more makes a weaker player."
    usual = heuristic.settings(DEFAULT, game.modes[0].name)
    return {
        name: {"default": usual[name], "description": meaning} for name, meaning in meanings.items()
    }


def describe_values(rules: RuleSet) -> dict[str, dict[str, Any]]:
    return {
        path: {
            "value": sourced.value,
            "source": sourced.source.value,
            "allowed": sourced.declared.allowed,
            "plausible": sourced.plausible,
            "step": getattr(sourced.declared, "step", None),
            "ruling": sourced.declared.ruling,
            "description": sourced.declared.description,
        }
        for path, sourced in rules.values.items()
    }


def describe_card_tables(rules: RuleSet) -> dict[str, dict[str, Any]]:
    return {deck: account._asdict() for deck, account in rules.book.accounts.items()}


def print_card_tables(rules: RuleSet) -> None:
    """What was read from each of the user's tables, and what was left."""
    for deck, read in rules.book.accounts.items():
        say(f"{deck} comes from {read.table}, with its header in row {read.header_row}.", "bold")
        rows = f" from {some_rows(read.rows_read, None)}" if read.rows_read else ""
        say(
            f"Read: {counted(read.copies, 'card')} of {counted(read.cards, 'kind')}{rows}", indent=2
        )
        columns = (
            column if column == heading else f"{heading!r} as {column}"
            for column, heading in read.columns.items()
        )
        say(f"Columns read: {listed(columns)}", indent=2)
        if read.columns_left:
            say(f"Columns left: {listed(map(repr, read.columns_left))}", indent=2)
        for kind, numbers in read.rows_left.items():
            say(f"Left: {kind} ({some_rows(numbers, None)})", indent=2)
        say()


def games() -> "pd.DataFrame":
    """The built-in games: a row for each mode, with its player counts, roles and strategies."""
    import pandas as pd

    return pd.DataFrame(
        {
            "game": game["name"],
            "mode": mode.pop("name"),
            **mode,
            "strategies": [*game["strategies"]],
        }
        for game in describe_games()
        for mode in game["modes"]
    )


def rule_values(rules: RuleSet) -> "pd.DataFrame":
    """Every path that `changes` can set, with its value, source, range and description."""
    import pandas as pd

    return pd.DataFrame.from_dict(describe_values(rules), orient="index").rename_axis("path")


def print_games(games: Sequence[Mapping[str, Any]], with_weights: bool) -> None:
    for game in games:
        say(f"{game['name']}: {game['description']}", "bold")
        modes = [
            (
                mode["name"],
                f"{_stretch(mode['players'], '-')} (default {mode['default_players']})",
                mode["description"]
                + (f" Roles: {', '.join(mode['roles'])}." if mode["roles"] else ""),
            )
            for mode in game["modes"]
        ]
        print_table(("Mode", "Players", ""), modes)
        print_table(("Strategy", ""), game["strategies"].items())
        if with_weights:
            weights = game["weights"].items()
            rows = ((name, f"{each['default']:g}", each["description"]) for name, each in weights)
            print_table(("Weight", "balanced", ""), rows)
        say()


def _stretch(numbers: Sequence[int], joint: str) -> str:
    return joint.join(map(str, dict.fromkeys((numbers[0], numbers[-1]))))


def print_values(values: Mapping[str, Mapping[str, Any]], decks: Iterable[str]) -> None:
    def cells(path: str) -> tuple[str, str, str]:
        value, plausible = values[path], values[path]["plausible"] or []
        source = value["source"]
        if len(set(plausible)) > 1 and value["step"]:
            source += f" (plausibly {_stretch(plausible, ' to ')})"
        return path, shown(value["value"]), source

    def deck_of(path: str) -> str | None:
        return next((deck for deck in decks if path.startswith(f"{deck}.")), None)

    for deck, grouped in groupby(values, deck_of):
        paths = list(grouped)
        if deck is None:
            rows = ((*cells(p), values[p]["allowed"], values[p]["description"]) for p in paths)
            print_table(("Path", "Value", "Source", "Range", "Description"), rows)
        else:
            columns = {path.rpartition(".")[2]: values[path] for path in paths}
            meanings = (
                (f"{deck}.*.{c}", v["allowed"], v["description"]) for c, v in columns.items()
            )
            print_table(("Column", "Range", "Description"), meanings)
            print_table(("Path", "Value", "Source"), map(cells, paths))
        say()
