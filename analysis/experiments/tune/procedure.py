"""Searching for rule sets that meet the goals, and playing the best few on fresh games."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from ....simcore.contract.game import Mode
from ....simcore.errors import InputError
from ....simcore.files import write_whole
from ....simcore.rules.goals import GOALS, Bounds
from ....simcore.rules.named_tables import holding, tables_in
from ....simcore.rules.provenance import sourced_values
from ....simcore.rules.rules_files import RULES_FILE
from ....simcore.rules.ruleset import RuleSet
from ....simcore.rules.values import Scalar
from ....simcore.rules.writing import rules_folder_files
from ...runner.arms import BASELINE, Arm
from ...runner.runner import Runner
from ...statistics.rows import Rows
from ...storage.experiment import Record, changed_book
from ...storage.restoring import rules_of
from ..shared.factors import texts_of
from ..shared.goals import goal_options, goals_given, stored_goals
from ..shared.procedure import Procedure
from ..shared.variants import differences
from .analyse import Finalist, Tuned, analyse, judge_finalists, winner_among
from .present import DIFF_FILE, RULES_FOLDER, change_lines, present
from .request import TuneRequest
from .search import MOST_FINALISTS, TuningSearch
from .space import Move, Space, label_of

MOST_TRIALS = 5_000
_SEARCH_SHARE = 10
_FEWEST_SEARCH_GAMES = 1_000


def play(request: TuneRequest, runner: Runner) -> Record:
    space, trials = Space(request, runner), request.trials
    count = runner.setup.game_count(request.games)
    if not space.factors:
        raise InputError("Say what may change, as in --vary PATH or --vary PATH=1..8.")
    if not 2 <= trials <= MOST_TRIALS:
        raise InputError(f"--trials must be from 2 to {MOST_TRIALS:,}, not {trials}.")
    brief = min(count, max(count // _SEARCH_SHARE, _FEWEST_SEARCH_GAMES))
    search, tables = TuningSearch(runner, space, brief, trials), len(space.seatings)
    with runner.progress(tables * (search.most_trials * brief + (MOST_FINALISTS + 1) * count)):
        tried = [([], 0.0), *((found.moves, found.cost) for found in search.finalists())]
        arms, stored = _final_arms(space, tried)
        finalists = judge_finalists(runner.play(arms, count), stored, space.goals)
    winner = winner_among(finalists)
    moves, given = tried[finalists.index(winner)][0], goals_given(space.base.book, request.goals)
    best, strategies = space.rules(moves), space.strategies(moves)
    saved = _as_saved(best, given, strategies)
    _write(runner.folder, saved, winner)
    return runner.finish(
        replace(request, vary=texts_of(request.vary), goals=goal_options(given), games=count),
        goals=stored_goals(space.goals[0]),
        tried=search.tried,
        possible=search.possible if search.possible <= MOST_TRIALS else None,
        search_games=brief,
        other_modes=_other_modes_changed(space, best),
        tables=[
            {"label": seating.label, "mode": seating.mode, "players": seating.players}
            | {"goals": stored_goals(goals)}
            for seating, goals in zip(space.seatings, space.goals, strict=True)
        ],
        finalists=stored,
        winning_book=saved.book.as_json(),
        strategies=strategies.get("", ()),
    )


def _final_arms(space: Space, tried: Sequence[tuple[list[Move], float]]) -> tuple[list[Arm], Rows]:
    """Each finalist at each table. Where two leave a table the same, they share its arm."""
    arms, stored = dict[tuple[int, str], Arm](), []
    for moves, cost in tried:
        own, differs = [], {}
        for place, seating in enumerate(space.seatings):
            key = place, label_of(here := space.moves_at(place, moves))
            if key not in arms:
                label = key[1] or BASELINE
                tags = {"table": seating.label} if len(space.seatings) > 1 else {}
                label += f", at {seating.label}" if tags else ""
                baseline = arms[place, ""] if here else None
                arms[key] = Arm(label, space.match(place, here), baseline, space.goals[place], tags)
            own.append(list(arms).index(key))
        if space.is_plain:
            differs = differences(space.setups[0].rules, arms[key].match.rules)
        for move in moves:
            if not space.is_plain or isinstance(move.setting, float):
                name = f"{move.table}:{move.factor.name}" if move.table else move.factor.name
                differs[name] = move.factor.current, move.setting
        stored.append(
            {"label": label_of(moves) or BASELINE, "cost": cost, "differs": differs, "arms": own}
        )
    return list(arms.values()), stored


def _as_saved(
    best: RuleSet, goals: Mapping[str, Bounds], strategies: Mapping[str, tuple[str, ...]]
) -> RuleSet:
    tables = {
        name: replace(table, strategies=strategies.get(name, table.strategies))
        for name, table in tables_in(best.book).items()
    }
    book = replace(holding(best.book, tables), goals=goals)
    return RuleSet(book, best.mode, best.players, best.origin)


def _write(folder: Path, best: RuleSet, winner: Finalist) -> None:
    """Write the winner's files. One that is there already stays, since it may have been edited."""
    files = {f"{RULES_FOLDER}/{name}": each for name, each in rules_folder_files(best).items()}
    files[DIFF_FILE] = "".join(f"{line}\n" for line in change_lines(winner)).encode()
    (folder / RULES_FOLDER).mkdir(exist_ok=True)
    for name, content in files.items():
        if not (folder / name).exists():
            write_whole(folder / name, content)


def restore(record: Record, tuned: Tuned) -> None:
    design, book = record.design, record.parameters.get("winning_book")
    if book is None:
        # Release 0.2.0 tuned one table, so the winner's arm holds all its changes.
        book = changed_book(design.rules.book, design.arms[tuned.winner.arms[0].number].book)
        book[GOALS] = record.parameters["goals"]
    stored = design.rules.model_copy(update={"book": {**design.rules.book, **book}})
    try:
        best = rules_of(stored, design.package_version, record.folder)
    except InputError:
        # The game's own file has changed, which matters only if the rules are really gone.
        if (record.folder / RULES_FOLDER / RULES_FILE).exists():
            return
        raise
    _write(record.folder, best, tuned.winner)


def _other_modes_changed(space: Space, after: RuleSet) -> list[str]:
    def read_in(mode: Mode, rules: RuleSet) -> list[dict[str, Scalar]]:
        tables = (sourced_values(rules.book, mode.name, count) for count in mode.players)
        return [{path: each.value for path, each in table.items()} for table in tables]

    before, played = space.base, {seating.mode for seating in space.seatings}
    others = (mode for mode in before.game.modes if mode.name not in played)
    return [mode.name for mode in others if read_in(mode, before) != read_in(mode, after)]


PROCEDURE = Procedure(TuneRequest, play, analyse, present, plays_all_tables=True, restore=restore)
