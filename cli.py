"""The `tippingpoint` command. Imports wait until a command runs, so that `--help` is quick."""

import atexit
import gc
import logging
import os
import sys
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any

import typer

from .analysis.commands.options import (
    Changes,
    House,
    Json,
    Mode,
    NoJit,
    NoReport,
    Players,
    Rules,
    RunFolder,
    Threads,
    Variant,
    WhichTable,
    as_typer,
    load,
)
from .analysis.commands.playing import (
    BAD_INPUT,
    EXIT_CODES,
    FAULT_FOUND,
    RUN_FAILED,
    add_command,
    showing,
)
from .analysis.experiments.cards.request import CardsRequest
from .analysis.experiments.check.request import CheckRequest
from .analysis.experiments.compare.request import CompareRequest
from .analysis.experiments.explain import request as explaining
from .analysis.experiments.learn.request import LearnRequest
from .analysis.experiments.run.request import RunRequest
from .analysis.experiments.sensitivity.request import SensitivityRequest
from .analysis.experiments.study.request import StudyRequest
from .analysis.experiments.sweep.request import SweepRequest
from .analysis.experiments.tournament.request import TournamentRequest
from .analysis.experiments.train.request import TrainRequest
from .analysis.experiments.tune.request import TuneRequest
from .analysis.reports.streams import LogPrinter, lenient_streams
from .analysis.runner import request as options
from .simcore.errors import InputError, RunError
from .simcore.files import is_clutter

# Loading the libraries makes about this many objects, and keeps nearly all of them.
_OBJECTS_AT_START_UP, _OBJECTS_BETWEEN_COLLECTIONS = 400_000, 20_000

app = typer.Typer(
    help="Play a board game millions of times, and see how it is balanced.",
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["--help", "-h"]},
)


def _print_version(wanted: bool) -> None:
    if wanted:
        from .simcore.version import package_version

        print(package_version())
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Print the version.")
    ] = False,
) -> None:
    pass


@app.command()
def games(
    source: Annotated[
        str | None, typer.Argument(metavar="[RULES]", help="By default, the built-in games.")
    ] = None,
    weights: Annotated[bool, typer.Option("--weights", help="Also list the weights.")] = False,
    as_json: Json = False,
) -> None:
    """List the games, modes, player counts and strategies."""
    from .analysis.inspection.catalogue import describe_games, print_games
    from .analysis.reports.terminal import print_json

    if as_json:
        print_json({"games": describe_games(source)})
    else:
        print_games(describe_games(source), weights)


@app.command()
def rules(
    source: Rules,
    mode: Mode = None,
    players: Players = None,
    changes: Changes = None,
    house: House = None,
    as_json: Json = False,
) -> None:
    """Show every value that you can change, and what was read from your card tables."""
    from .analysis.inspection import catalogue
    from .analysis.reports.terminal import print_json

    loaded = load(source, mode, players, changes, house)
    if as_json:
        heading = {"game": loaded.game.name, "mode": loaded.mode, "players": loaded.players}
        values, tables = catalogue.describe_values(loaded), catalogue.describe_card_tables(loaded)
        print_json({**heading, "values": values, "card_tables": tables})
    else:
        catalogue.print_values(catalogue.describe_values(loaded), loaded.game.decks)
        catalogue.print_card_tables(loaded)


@app.command()
def init(
    source: Rules,
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="A new or empty folder.")],
    xlsx: Annotated[bool, typer.Option("--xlsx", help="Put the cards in one workbook.")] = False,
    mode: Mode = None,
    players: Players = None,
    changes: Changes = None,
    house: House = None,
    as_json: Json = False,
) -> None:
    """Write the rules and cards as files to edit."""
    from .simcore.rules.writing import write_rules

    rules = load(source, mode, players, changes, house)
    _show_written(write_rules(rules, folder, xlsx=xlsx), as_json)


@app.command()
def new(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="A new or empty folder.")],
    xlsx: Annotated[bool, typer.Option("--xlsx", help="Put the cards in one workbook.")] = False,
    as_json: Json = False,
) -> None:
    """Start a game of your own from a small working card game."""
    from .simcore.kit.starting import new_game

    _show_written(new_game(folder, xlsx=xlsx), as_json)


def _show_written(folder: Path, as_json: bool) -> None:
    from .analysis.reports.terminal import print_json, say

    files = sorted(path.name for path in folder.iterdir() if not is_clutter(path))
    if as_json:
        print_json({"out": str(folder), "files": files})
    else:
        say(f"Wrote {', '.join(files)} in {folder}.\nEdit them, then give that folder to `run`.")


add_command(app, RunRequest)
add_command(app, CompareRequest)
add_command(app, SweepRequest)
add_command(app, SensitivityRequest)
add_command(app, CardsRequest)
add_command(app, CheckRequest)
add_command(app, TuneRequest)
add_command(app, TournamentRequest)
add_command(app, TrainRequest)
add_command(app, LearnRequest)
add_command(app, StudyRequest)


@app.command()
def report(folder: RunFolder, threads: Threads = None, as_json: Json = False) -> None:
    """Draw a run's or an experiment's report again."""
    with showing(threads, no_jit=False, as_json=as_json) as show:
        from .analysis.jobs.results import open_folder

        show(open_folder(folder))


@app.command()
def history(
    folder: Annotated[
        Path, typer.Argument(metavar="[DIR]", help="The folder that holds the results.")
    ] = Path("runs"),
    as_json: Json = False,
) -> None:
    """List your results, with their dates, changes, notes and main figures."""
    from .analysis.jobs.history import print_history, results_in
    from .analysis.reports.terminal import print_json

    if as_json:
        print_json({"results": results_in(folder)})
    else:
        print_history(results_in(folder), folder)


@app.command()
def replay(
    folder: RunFolder,
    game: Annotated[int, typer.Argument(metavar="GAME", help="The game's number, from 0.")],
    variant: Variant = None,
    no_jit: NoJit = False,
    as_json: Json = False,
) -> None:
    """Tell one game of a run, turn by turn."""
    from .analysis.inspection.replay import print_replay, replay_document
    from .analysis.reports.terminal import print_json
    from .simcore.usercode.plain import plain_python

    with plain_python(no_jit):
        told = replay_document(folder, game, variant)
    if as_json:
        print_json(told)
    else:
        print_replay(told)


@app.command()
def play(
    source: Rules,
    seat: Annotated[int, typer.Option(metavar="N", help="Your seat, from 1.")] = 1,
    strategies: Annotated[
        list[str] | None, as_typer(replace(options.STRATEGIES, help="Who you play against."))
    ] = None,
    mode: Mode = None,
    players: Players = None,
    changes: Changes = None,
    house: House = None,
    seed: Annotated[
        int | None, as_typer(replace(options.SEED, help="The deal. By default, a new one."))
    ] = None,
    no_jit: NoJit = False,
) -> None:
    """Take a seat, and play against the computer players in the terminal."""
    from .analysis.inspection.play_terminal import play_in_terminal
    from .simcore.usercode.plain import plain_python

    with plain_python(no_jit):
        play_in_terminal(load(source, mode, players, changes, house), seat, strategies or (), seed)


@app.command()
def serve(
    source: Annotated[
        str | None, typer.Argument(metavar="[RULES]", help="By default, choose on the page.")
    ] = None,
    port: Annotated[int, typer.Option(metavar="N", help="0 is any free port.")] = 0,
    no_browser: Annotated[
        bool, typer.Option("--no-browser", help="Only print the address.")
    ] = False,
) -> None:
    """Open the workbench in your browser: change a rule, and watch the game change."""
    from .analysis.web.server import serve

    serve(source, port, opens_browser=not no_browser)


@app.command()
def explain(
    folder: RunFolder,
    variant: Variant = None,
    players: WhichTable = None,
    ending: Annotated[str | None, as_typer(explaining.ENDING)] = None,
    who: Annotated[str | None, as_typer(explaining.WHO)] = None,
    games: Annotated[str | None, as_typer(explaining.SAMPLE)] = None,
    threads: Threads = None,
    scheduler: Annotated[str | None, as_typer(options.SCHEDULER)] = None,
    out: Annotated[Path | None, as_typer(options.OUT)] = None,
    no_jit: NoJit = False,
    no_report: NoReport = False,
    as_json: Json = False,
) -> None:
    """Say why a run's games went as they did, and test the rules behind it."""
    with showing(threads, no_jit, no_report, as_json) as show:
        from .analysis.jobs.explaining import explain

        show(
            explain(
                folder,
                variant=variant,
                players=players,
                ending=ending,
                who=who,
                games=games,
                threads=threads,
                scheduler=scheduler,
                out=out,
                jit=not no_jit,
            )
        )


def _text(metavar: str, about: str, *flags: str) -> Any:
    return typer.Option(*flags, metavar=metavar, help=about)


@app.command()
def find(
    folder: RunFolder,
    ending: Annotated[str | None, _text("NAME", "How the game ended.")] = None,
    winner: Annotated[
        str | None, _text("NAME", "A seat's number, a role, a strategy, or nobody.")
    ] = None,
    roles: Annotated[
        list[str] | None, _text("NAME", "A role that is in the game. Repeatable.", "--role")
    ] = None,
    rounds: Annotated[str | None, _text("LO..HI", "Its length, such as 7, 5..8 or 10..")] = None,
    margin: Annotated[str | None, _text("LO..HI", "The winner's lead.")] = None,
    happened: Annotated[
        list[str] | None, _text("WHAT", "A card that was taken, or an action. Repeatable.")
    ] = None,
    pick: Annotated[
        str, _text("ORDER", "typical, closest, lopsided, shortest, longest or first.")
    ] = "typical",
    limit: Annotated[int, _text("N", "How many games to list.")] = 10,
    games: Annotated[
        str | None, as_typer(replace(options.GAMES, help="How many games to search."))
    ] = None,
    variant: Variant = None,
    players: WhichTable = None,
    threads: Threads = None,
    no_jit: NoJit = False,
    as_json: Json = False,
) -> None:
    """List the games of a run that are of some kind, each with its replay command."""
    from .analysis.inspection.find import find_document, print_found
    from .analysis.reports.terminal import print_json

    found = find_document(
        folder,
        ending=ending,
        winner=winner,
        roles=roles or (),
        rounds=rounds,
        margin=margin,
        happened=happened or (),
        pick=pick,
        limit=limit,
        games=games,
        variant=variant,
        players=players,
        threads=threads,
        jit=not no_jit,
    )
    if as_json:
        print_json(found)
    else:
        print_found(found)


@app.command()
def resume(
    folder: RunFolder,
    games: Annotated[
        str | None, as_typer(replace(options.GAMES, help="Extend a run to N in all."))
    ] = None,
    threads: Threads = None,
    scheduler: Annotated[str | None, as_typer(options.SCHEDULER)] = None,
    no_jit: NoJit = False,
    no_report: NoReport = False,
    as_json: Json = False,
) -> None:
    """Finish a stopped run or experiment, or repair a damaged one."""
    with showing(threads, no_jit, no_report, as_json) as show:
        from .analysis.jobs.resuming import resume

        code = show(resume(folder, games=games, threads=threads, scheduler=scheduler))
    raise typer.Exit(code)


@app.command()
def verify_game(
    source: Rules,
    mode: Annotated[
        str | None, typer.Option(metavar="NAME", help="By default, every mode.")
    ] = None,
    players: Annotated[
        int | None, as_typer(replace(options.PLAYER_COUNT, help="By default, every count."))
    ] = None,
    changes: Changes = None,
    house: House = None,
    strategies: Annotated[list[str] | None, as_typer(options.STRATEGIES)] = None,
    games: Annotated[str | None, as_typer(options.GAMES)] = None,
    seed: Annotated[int, as_typer(options.SEED)] = 0,
    threads: Annotated[int | None, typer.Option(hidden=True)] = None,
    out: Annotated[Path | None, as_typer(options.OUT)] = None,
    no_jit: NoJit = False,
    no_report: Annotated[bool, typer.Option("--no-report", hidden=True)] = False,
    as_json: Json = False,
) -> None:
    """Check that a game keeps the engine's contract: exit 1, with a game to replay, if not."""
    # A game file is always compiled with bounds checks; a built-in game only when numba is told.
    if "numba" not in sys.modules and not source.lower().endswith(".py"):
        os.environ.setdefault("NUMBA_BOUNDSCHECK", "1")
    from .analysis.inspection.verification.present import print_verification, verification_document
    from .analysis.inspection.verification.verify import verify_game
    from .analysis.reports.terminal import print_json

    found = verify_game(
        source,
        mode=mode,
        players=players,
        changes=[*(f"house={file}" for file in house or ()), *(changes or ())],
        strategies=strategies or (),
        games=games,
        seed=seed,
        jit=not no_jit,
        out=out,
    )
    if as_json:
        print_json(verification_document(found))
    else:
        print_verification(found)
    raise typer.Exit(0 if found.passed else FAULT_FOUND)


def main(arguments: list[str] | None = None) -> None:
    if arguments is None:
        _collect_garbage_seldom()
    with lenient_streams() as out:
        try:
            _run(arguments)
        except SystemExit as stop:
            out.flush()
            if out.failure and stop.code in EXIT_CODES.values():
                print(f"Error: Cannot write the output: {out.failure}.", file=sys.stderr)
                sys.exit(RUN_FAILED)
            raise


def _collect_garbage_seldom() -> None:
    """Searching for garbage is time lost while the libraries load, and as the process exits."""
    gc.set_threshold(_OBJECTS_AT_START_UP)
    gc.callbacks.append(lambda phase, counts: gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS))
    atexit.register(gc.freeze)


def _run(arguments: list[str] | None) -> None:
    log, to_stderr = logging.getLogger(__package__), LogPrinter()
    log.setLevel(logging.INFO)
    log.addHandler(to_stderr)
    try:
        # On Windows, Typer would take a path such as projects.* for a pattern of files.
        app(arguments, prog_name="tippingpoint", windows_expand_args=False)
    except (InputError, RunError) as error:
        print(f"Error: {error}", *getattr(error, "__notes__", ()), sep="\n", file=sys.stderr)
        sys.exit(BAD_INPUT if isinstance(error, InputError) else RUN_FAILED)
    finally:
        log.removeHandler(to_stderr)
