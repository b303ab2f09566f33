"""Listing the games of a folder that are of some kind, each with the command that replays it."""

import re
from collections.abc import Callable, Iterator
from contextlib import closing
from functools import partial
from typing import TYPE_CHECKING, Any

import numpy as np
import polars as pl

from ...simcore import errors
from ...simcore.contract.actions import MAX_ROWS, card_id
from ...simcore.contract.outline import Outline
from ...simcore.engine.executor import Executor, in_chunks, thread_count
from ...simcore.engine.match import Match
from ...simcore.errors import InputError, fold, whole_number
from ...simcore.rules.values import in_words
from ...simcore.runs.manifest import Manifest
from ...simcore.runs.rows import rows_of
from ...simcore.runs.shards import read_checked, shards_in
from ...simcore.totals.played import Played
from ...simcore.totals.steps import CARD, GAME, TARGET, kinds_of, log_steps
from ...simcore.usercode.plain import plain_python
from ..experiments.shared.procedure import FolderGiven, folder_of
from ..experiments.shared.reasons.summaries import most_typical_first, summaries_of, summary_line
from ..experiments.shared.source import Source, ending_named, replay_command, source_of
from ..formatting import counted, percent
from ..reports.terminal import say
from ..runner.request import GameCount, Texts, as_list, read_game_count

if TYPE_CHECKING:
    import pandas as pd

# How many games are searched, unless the user says: in a run's logs, and by playing them again.
_USUALLY_READ, _USUALLY_PLAYED = 200_000, 20_000
_SCOUTING_GAMES = 50
_NOBODY = "nobody"
_ORDERS: dict[str, Callable[[pl.DataFrame], pl.DataFrame]] = {
    "typical": most_typical_first,
    "closest": lambda games: games.sort("margin", "game"),
    "lopsided": lambda games: games.sort(-pl.col("margin"), "game"),
    "shortest": lambda games: games.sort("rounds", "game"),
    "longest": lambda games: games.sort(-pl.col("rounds"), "game"),
    "first": lambda games: games,
}
_COLUMNS = "game", "end", "rounds", "winners", "margin", "scores", "summary", "replay"
Stretch = int | str | tuple[int, int] | None
# Which of some steps are a thing that was asked for.
_Event = Callable[[Any], Any]


def find(
    folder: FolderGiven,
    *,
    ending: str | None = None,
    winner: int | str | None = None,
    roles: Texts = (),
    rounds: Stretch = None,
    margin: Stretch = None,
    happened: Texts = (),
    pick: str = "typical",
    limit: int = 10,
    games: GameCount = None,
    variant: int | None = None,
    players: int | None = None,
    threads: int | None = None,
    jit: bool = True,
) -> "pd.DataFrame":
    """Games that meet every condition: a row for each, with its `summary` and `replay` command.

    `winner` is a seat's number, a role, a strategy or "nobody". `rounds` and `margin` are a number
    or a range such as "5..8" or "10..". `happened` names cards or actions. `pick` is "typical",
    "closest", "lopsided", "shortest", "longest" or "first". The first `games` are searched, and
    the table's `attrs` say how many were `searched` and how many are `matching`.
    """
    given = locals()
    import pandas as pd

    found = find_document(**given)
    table = pd.DataFrame(found["games"], columns=list(_COLUMNS))
    table.attrs = {name: found[name] for name in ("searched", "matching")}
    return table


def find_document(
    folder: FolderGiven,
    *,
    pick: str = "typical",
    limit: int = 10,
    happened: Texts = (),
    games: GameCount = None,
    variant: int | None = None,
    players: int | None = None,
    threads: int | None = None,
    jit: bool = True,
    **conditions: Any,
) -> dict[str, Any]:
    """The document that `find --json` prints."""
    source = source_of(folder_of(folder), variant, players)
    pick = errors.find(pick, _ORDERS, "pick")
    if whole_number(limit, "The limit") < 1:
        raise InputError(f"The limit must be at least 1, not {limit}.")
    outline, tests = source.outline, list(_tests(source.outline, **conditions))
    if pick in ("closest", "lopsided"):
        tests.append(_margin(outline).is_not_null())
    most = None if games is None else read_game_count(games)
    searched, kept, matching = 0, 0, list[pl.DataFrame]()
    with plain_python(not jit):
        for part in _summaries(source, as_list(happened), most, Executor(thread_count(threads))):
            matching.append(part.filter(pl.col("happened"), *tests))
            searched, kept = searched + len(part), kept + len(matching[-1])
    rows = _ORDERS[pick](pl.concat(matching)).head(min(limit, kept)).to_dicts()
    for row in rows:
        row["summary"] = summary_line(row, outline)
        row["replay"] = replay_command(source.folder, row["game"], source.variant)
        if not (outline.competitive and outline.score_word):
            row["margin"] = None
    return {
        "title": outline.title,
        "source": source.label,
        "held": source.games,
        "searched": searched,
        "matching": kept,
        "pick": pick,
        "games": [{name: row[name] for name in _COLUMNS} for row in rows],
    }


def print_found(found: dict[str, Any]) -> None:
    searched, matching = found["searched"], found["matching"]
    say(f"{found['title']}: games in {found['source']}", "bold")
    among = counted(searched, "game")
    among = f"the {among}" if searched == found["held"] else f"the first {among}"
    if not matching:
        say(f"None of {among} is like that.")
    else:
        order = {"typical": "most typical", "lopsided": "most lopsided", "first": "earliest"}
        say(
            f"{matching:,} of {among} ({percent(matching / searched)}) "
            f"{'fits' if matching == 1 else 'fit'}. "
            f"The {order.get(found['pick'], found['pick'])} come first."
        )
    for game in found["games"]:
        say()
        say(f"Game {game['game']}: {game['summary']}")
        say(game["replay"], indent=2)
    if searched < found["held"]:
        say()
        say(f"There are {found['held']:,} games in all, and --games searches more of them.")


def _tests(
    outline: Outline,
    ending: str | None = None,
    winner: int | str | None = None,
    roles: Texts = (),
    rounds: Stretch = None,
    margin: Stretch = None,
) -> Iterator[pl.Expr]:
    if ending is not None:
        yield pl.col("end") == ending_named(outline, ending).name
    if winner is not None:
        yield _won_by(outline, str(winner))
    for role in as_list(roles):
        if not (known := _labels(outline, "role")):
            raise InputError(f"These games of {outline.title} have no roles.")
        yield pl.col("roles").list.contains(pl.lit(errors.find(role, known, "role")))
    if rounds is not None:
        yield _within(pl.col("rounds"), rounds, "--rounds")
    if margin is not None:
        yield _within(_margin(outline), margin, "--margin")


def _labels(outline: Outline, grouping: str) -> tuple[str, ...]:
    families = {family.name: family for family in outline.families}
    family = families.get(f"win_rate.{grouping}")
    return (family and family.labels) or ()


def _won_by(outline: Outline, winner: str) -> pl.Expr:
    tests = {_NOBODY: ~pl.col("won")}
    for column, grouping in ("winning_strategies", "strategy"), ("winning_roles", "role"):
        for label in _labels(outline, grouping):
            tests[label] = pl.col("won") & pl.col(column).list.contains(pl.lit(label))
    for seat in _labels(outline, "seat"):
        tests[seat] = pl.col("won") & pl.col("winners").list.contains(int(seat))
    name = re.sub(r"(?i)^(?:seat|player) *(?=\d+$)", "", winner.strip())
    return tests[errors.find(name, sorted(tests), "seat, role or strategy")]


def _margin(outline: Outline) -> pl.Expr:
    if not (outline.competitive and outline.score_word):
        raise InputError(
            f"These games of {outline.title} have no winning margin, since the players do not "
            "compete for a score. Choose by --rounds, or pick the shortest or the longest."
        )
    return pl.when("won").then("margin")


def _within(column: pl.Expr, given: Stretch, flag: str) -> pl.Expr:
    text = "..".join(map(str, given)) if isinstance(given, tuple | list) else str(given)
    ends = re.fullmatch(r"(\d{1,15})?(\.\.(\d{1,15})?)?", text.replace(" ", ""))
    if ends and (ends[1] or ends[3]):
        low, high = int(ends[1] or 0), ends[3] if ends[2] else ends[1]
        if high is None:
            return column >= low
        if low <= int(high):
            return column.is_between(low, int(high))
    raise InputError(
        f"{flag} takes a whole number, or a range from low to high such as 5..8, ..4 or 10..; "
        f"not {text!r}."
    )


def _summaries(
    source: Source, happened: list[str], most: int | None, executor: Executor
) -> Iterator[pl.DataFrame]:
    """From a run's logs where they can answer, since that needs neither time nor the game."""
    stored, wanted = source.stored, min(most or _USUALLY_READ, source.games)
    if isinstance(stored, Manifest) and not happened and stored.games_logged >= wanted:
        for shard in shards_in(source.folder, stored.shards):
            if shard.first_game >= wanted:
                return
            logs = {
                table: pl.read_parquet(read_checked(source.folder, name, checksum))
                for name, checksum in shard.files.items()
                if (table := name.partition("/")[0]) != "rounds"
            }
            yield summaries_of(logs).filter(pl.col("game") < wanted).with_columns(happened=True)
        return
    executor.prepare(match := source.match)
    work = partial(_played_again, match, [_event(match, name) for name in happened])
    games = range(min(most or _USUALLY_PLAYED, source.games))
    with closing(in_chunks(work, games, executor)) as parts:
        yield from parts


def _played_again(match: Match, events: list[_Event], games: range) -> pl.DataFrame:
    chunk, happened = match.play(games), np.ones(len(games), bool)
    if events:
        steps, _ = log_steps(match, chunk)
        for event in events:
            happened &= np.bincount(steps[event(steps), GAME], minlength=len(games)) > 0
    return summaries_of(rows_of(Played(match, chunk), 0)).with_columns(happened=happened)


def _event(match: Match, asked: str) -> _Event:
    """A card, an action, or both, as in "sell: Mill". A card alone is one that a player took."""
    rules, game, cards = match.rules, match.rules.game, dict[str, list[int]]()
    for place, deck in enumerate(game.decks):
        for row, name in enumerate(rules.names(deck)):
            for spelt in name, f"{deck}.{name}":
                cards.setdefault(spelt, []).append(card_id(place, row))
    kinds = {game.action_title(kind): int(kind) for kind in game.actions or ()}
    kinds |= {in_words(kind.name.lower()): int(kind) for kind in game.actions or ()}

    def is_kind(steps: Any, name: str) -> Any:
        return kinds_of(steps) == kinds[name]

    doing, colon, named = asked.partition(":")
    if colon and fold(doing) in map(fold, kinds):
        kind, ids = errors.find(doing, kinds, "action"), cards[errors.find(named, cards, "card")]
        return lambda steps: is_kind(steps, kind) & np.isin(steps[:, [CARD, TARGET]], ids).any(1)
    name = errors.find(asked, [*kinds, *cards], "card or action")
    if name not in cards:
        return partial(is_kind, name=name)
    # Some decks, such as events, are never taken from, and actions only refer to their cards.
    seen, _ = log_steps(match, match.play(range(_SCOUTING_GAMES)))
    is_taken = np.isin(seen[:, CARD] // MAX_ROWS, np.array(cards[name]) // MAX_ROWS).any()
    is_named = np.isin(seen[:, TARGET] // MAX_ROWS, np.array(cards[name]) // MAX_ROWS).any()
    if not is_taken and not is_named:
        raise InputError(
            f"No player takes {name} or acts on it in these games, so it cannot be searched for."
        )
    columns = [CARD] if is_taken else [CARD, TARGET]
    return lambda steps: np.isin(steps[:, columns], cards[name]).any(axis=1)
