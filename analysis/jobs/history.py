"""Listing the results in a folder: when each was made, what it changed and how the games went."""

import os
from collections.abc import Iterator
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ...simcore.errors import InputError
from ...simcore.files import home_expanded
from ...simcore.runs.folders import DESIGN, MANIFEST, RUNS_FOLDER, UNFINISHED
from ...simcore.runs.manifest import StoredRules
from ...simcore.runs.run import Run
from ..formatting import counted, percent
from ..reports.terminal import print_table, say
from ..runner.arms import BASELINE
from ..statistics.estimates import Estimates
from ..statistics.measured import SEAT_GAP
from ..statistics.rows import Rows
from ..storage.experiment import is_experiment
from ..storage.notes import holds_a_result, read_note
from .results import Experiment

if TYPE_CHECKING:
    import pandas as pd

_ABOUT = "folder", "date", "command", "game", "note", "verdict", "problem"
_PLAYED = "mode", "players", "table", "variant", "changes", "changes_in_words", "games"
_FIGURES = "win_rate", "rounds.mean", SEAT_GAP


def history(folder: str | os.PathLike[str] = RUNS_FOLDER) -> "pd.DataFrame":
    """The results in `folder`, oldest first, with their dates, changes, notes and main figures.

    A result has a row for each of its tables, and a comparison one for each variant too.
    """
    import pandas as pd

    return pd.DataFrame(results_in(folder), columns=[*_ABOUT, *_PLAYED, *_FIGURES])


def results_in(given: str | os.PathLike[str]) -> Rows:
    home = home_expanded(given)
    try:
        folders = [home] if holds_a_result(home) else list(filter(holds_a_result, home.iterdir()))
    except OSError as error:
        if home == RUNS_FOLDER and isinstance(error, FileNotFoundError):
            return []
        raise InputError(f"Cannot list {home}: {error.strerror}.") from None
    found = []
    for folder in sorted(folders, key=lambda folder: (_written(folder), folder.name)):
        date = _written(folder).isoformat(timespec="seconds")
        about = {"folder": str(folder), "date": date, "note": read_note(folder)}
        try:
            rows = list(_rows(folder))
        except InputError as error:
            rows = [{"problem": str(error)}]
        found += [dict.fromkeys((*_ABOUT, *_PLAYED, *_FIGURES)) | about | row for row in rows]
    return found


def _written(folder: Path) -> datetime:
    paths = (folder / name for name in (DESIGN, MANIFEST, UNFINISHED))
    return datetime.fromtimestamp(next(filter(Path.exists, paths)).stat().st_mtime)


def _rows(folder: Path) -> Iterator[dict[str, Any]]:
    if not is_experiment(folder):
        run = Run(folder)
        played = _played("run", run.manifest.outline.title, run.manifest.rules)
        yield played | (_figures(Estimates.of(run)) if run.games else {"games": 0})
        return
    experiment = Experiment(folder)
    record, design = experiment.record, experiment.design
    for part in design.parts:
        yield from (row | {"table": part.label} for row in _rows(folder / part.folder))
    if design.parts:
        return
    title = design.outlines[0].title if design.outlines else design.rules.game
    played = _played(design.command, title, design.rules)
    if design.command in ("check", "tune"):
        played["verdict"] = experiment.document.json["verdict"]
    # The first games of a tournament, say, are not those of the rules' usual table.
    is_plain = design.arms and design.arms[0].label == BASELINE
    yield played | (_figures(record.arms[0]) if is_plain else {})
    for arm in record.arms if design.command == "compare" else ():
        if "differs" in arm.tags:
            stored = design.arms[arm.number]
            yield (
                played
                | _figures(arm)
                | {
                    "mode": stored.mode,
                    "players": stored.players,
                    "variant": arm.tags.get("name", f"Variant {arm.number}"),
                    "changes": arm.label,
                    "changes_in_words": design.rules.titles.caption(arm.label)
                    if "=" in arm.label
                    else arm.label,
                }
            )


def _played(command: str, title: str, rules: StoredRules) -> dict[str, Any]:
    source = [] if rules.origin == rules.game else [rules.origin]
    return {
        "command": command,
        "game": title,
        "mode": rules.mode,
        "players": rules.players,
        "changes": "; ".join([*source, *rules.changes]),
        "changes_in_words": "; ".join(filter(None, [*source, rules.titles.caption(rules.changes)])),
    }


def _figures(games: Estimates) -> dict[str, Any]:
    metrics = [each for each in _FIGURES if each != SEAT_GAP or games.outline.competitive]
    defined = {metric: games[metric].value for metric in metrics if games[metric].is_defined}
    return {"games": games.totals.games, **defined}


def print_history(rows: Rows, folder: Path) -> None:
    if not rows:
        say(f"There are no results in {folder}.")
        return
    lines, told = [], set()
    for row in rows:
        is_new = row["folder"] not in told
        told.add(row["folder"])
        about = row["date"][:16].replace("T", " "), Path(row["folder"]).name, row["note"]
        date, name, note = about if is_new else ("", "", "")
        wins, length, gap = (row[metric] for metric in _FIGURES)
        figures = [
            "" if row["games"] is None else f"{row['games']:,}",
            "" if wins is None else percent(wins),
            "" if length is None else f"{length:.1f}",
            "" if gap is None else percent(gap),
        ]
        lines.append([date, name, row["problem"] or _subject(row), *figures, note])
    print_table(["Date", "Folder", "Rules", "Games", "Won", "Length", "Seat gap", "Note"], lines)


def _subject(row: dict[str, Any]) -> str:
    name, changes = row["variant"], row["changes_in_words"]
    if name:
        return f"  {name}" if name in changes else f"  {name} ({changes})"
    goals = row["verdict"] and f"goals {row['verdict']}"
    table = row["table"] or counted(row["players"], "player")
    return "; ".join(filter(None, [f"{row['game']}, {table}", changes, goals]))
