"""The `tippingpoint` command. Imports wait until a command runs, so that `--help` is quick."""

import atexit
import gc
import inspect
import io
import logging
import os
import sys
from collections.abc import Callable
from contextlib import AbstractContextManager
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from .analysis.reports.drawing import second_hand
from .simcore.errors import InputError, RunError

if TYPE_CHECKING:
    from .analysis.experiments.lab.experiment import Experiment
    from .simcore.rules.ruleset import RuleSet
    from .simcore.runs.run import Run

# Typer itself exits with 2 on a bad option, and with 130 on Ctrl-C.
FAULT_FOUND, BAD_INPUT, RUN_FAILED, UNDECIDED = 1, 2, 3, 4

app = typer.Typer(
    help="Play a board game millions of times, and see how it is balanced.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["--help", "-h"]},
)

Rules = Annotated[
    str,
    typer.Argument(
        metavar="RULES",
        help="A built-in game, a rules folder or file, or a game's .py file.",
    ),
]
RunFolder = Annotated[
    Path, typer.Argument(metavar="DIR", help="A run's or an experiment's folder.")
]
Mode = Annotated[
    str | None, typer.Option(metavar="NAME", help="By default, the first that seats the players.")
]
Players = Annotated[
    int | None, typer.Option("--players", "-p", metavar="N", help="Each mode has a default.")
]
EveryCount = Annotated[
    int | None, typer.Option("--players", "-p", metavar="N", help="By default, every count.")
]
Changes = Annotated[
    list[str] | None,
    typer.Option("--set", metavar="PATH=VALUE", help="Change a rule; also += and -=. Repeatable."),
]
Strategies = Annotated[
    list[str] | None,
    typer.Option(
        "--strategy",
        "-s",
        metavar="SPEC",
        help="NAME, NAME:weight=2,noise=0.1, FILE.toml, FILE.py:function or LABEL=SPEC. "
        "Repeat it for a mixed table. By default, balanced.",
    ),
]
Roles = Annotated[
    list[str] | None,
    typer.Option("--role", metavar="NAME", help="A role to have in every game. Repeatable."),
]
Games = Annotated[
    str | None, typer.Option("--games", "-n", metavar="N", help="Such as 50000, 1e6 or 2M.")
]
Seed = Annotated[int, typer.Option(metavar="N", help="The same seed plays the same games.")]
Threads = Annotated[int | None, typer.Option(metavar="N", help="By default, one for each core.")]
Scheduler = Annotated[
    str | None, typer.Option(metavar="ADDRESS", help="Play on this Dask cluster's workers.")
]
Out = Annotated[
    Path | None, typer.Option(metavar="DIR", help="By default, a new folder under runs/.")
]
NoReport = Annotated[bool, typer.Option("--no-report", help="Skip the charts and pages.")]
Vary = Annotated[
    list[str] | None,
    typer.Option(
        metavar="PATH=VALUES", help="Such as PATH=1..8, PATH=0..20:5 or PATH=a,b,c. Repeatable."
    ),
]
Metrics = Annotated[
    list[str] | None,
    typer.Option("--metric", metavar="NAME", help="In place of the headline ones. Repeatable."),
]
Goals = Annotated[
    list[str] | None,
    typer.Option(
        "--goal",
        metavar="METRIC=LO..HI",
        help="Such as win_rate=0.5..0.7. Repeatable; added to the rules file's [goals].",
    ),
]
Robust = Annotated[
    bool,
    typer.Option("--robust", help="Test each finding with other plausible cards and players."),
]
NoJit = Annotated[
    bool, typer.Option("--no-jit", help="Run your own .py files as plain Python, to debug them.")
]
Json = Annotated[bool, typer.Option("--json", help="Print one JSON document.")]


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
    from .analysis.experiments.catalogue import describe_games
    from .analysis.reports.terminal import print_games, print_json

    if as_json:
        print_json({"games": describe_games(source)})
    else:
        print_games(describe_games(source), weights)


def _load(
    source: Rules, mode: Mode = None, players: Players = None, changes: Changes = None
) -> "RuleSet":
    from .simcore.rules.loading import load_rules

    return load_rules(source, mode=mode, players=players, changes=changes or ())


def _running(no_jit: NoJit = False) -> AbstractContextManager[None]:
    from .simcore.usercode.plain import plain_python

    return plain_python(no_jit)


def _table(
    strategies: Strategies = None,
    roles: Roles = None,
    games: Games = None,
    seed: Seed = 0,
    threads: Threads = None,
    scheduler: Scheduler = None,
    out: Out = None,
) -> dict[str, Any]:
    return locals() | {"strategies": strategies or (), "roles": roles or ()}


def _show(
    played: "Run | Experiment",
    threads: int | None,
    *,
    no_report: NoReport = False,
    as_json: Json = False,
) -> None:
    from .analysis.reports.presenting import present

    present(played, with_report=not no_report, threads=threads, as_json=as_json)


def _plays(command: Callable[..., "Run | Experiment"]) -> Callable[..., "Run | Experiment"]:
    """Give `command(rules, table, ...)` the options of every command that plays games."""
    own, loading, table, running, showing = (
        list(inspect.signature(function).parameters.values())[skipped:]
        for function, skipped in ((command, 2), (_load, 0), (_table, 0), (_running, 0), (_show, 2))
    )

    @wraps(command)
    def with_shared_options(**given: Any) -> "Run | Experiment":
        def picked(options: list[inspect.Parameter]) -> dict[str, Any]:
            return {option.name: given[option.name] for option in options}

        drawing = second_hand(1 if given["no_report"] else given["threads"])
        with drawing, _running(**picked(running)):
            played = command(_load(**picked(loading)), _table(**picked(table)), **picked(own))
            _show(played, given["threads"], **picked(showing))
        _exit_by_verdict(played)
        return played

    options = [loading[0], *own, *loading[1:], *table, *running, *showing]
    named = [option.replace(kind=option.KEYWORD_ONLY) for option in options]
    vars(with_shared_options)["__signature__"] = inspect.Signature(named)
    with_shared_options.__annotations__ = {option.name: option.annotation for option in named}
    return app.command()(with_shared_options)


def _exit_by_verdict(played: "Run | Experiment") -> None:
    from .simcore.runs.run import Run

    if not isinstance(played, Run) and played.design.command == "check":
        codes = {"met": 0, "missed": FAULT_FOUND, "undecided": UNDECIDED}
        raise typer.Exit(codes[played.answer.json["verdict"]])


@app.command()
def rules(
    source: Rules,
    mode: Mode = None,
    players: Players = None,
    changes: Changes = None,
    as_json: Json = False,
) -> None:
    """Show every value that you can change."""
    from .analysis.experiments.catalogue import describe_values
    from .analysis.reports.terminal import print_json, print_values

    loaded = _load(source, mode, players, changes)
    if as_json:
        heading = {"game": loaded.game.name, "mode": loaded.mode, "players": loaded.players}
        print_json({**heading, "values": describe_values(loaded)})
    else:
        print_values(describe_values(loaded), loaded.game.decks)


@app.command()
def init(
    source: Rules,
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="A new or empty folder.")],
    xlsx: Annotated[bool, typer.Option("--xlsx", help="Put the cards in one workbook.")] = False,
    mode: Mode = None,
    players: Players = None,
    changes: Changes = None,
    as_json: Json = False,
) -> None:
    """Write the rules and cards as files to edit."""
    from .analysis.reports.terminal import print_json, say
    from .simcore.rules.writing import write_rules

    write_rules(_load(source, mode, players, changes), folder, xlsx=xlsx)
    files = sorted(path.name for path in folder.iterdir())
    if as_json:
        print_json({"out": str(folder), "files": files})
    else:
        say(f"Wrote {', '.join(files)} in {folder}.\nEdit them, then give that folder to `run`.")


@_plays
def run(
    rules: "RuleSet",
    table: dict[str, Any],
    robust: Robust = False,
    rows: Annotated[
        str | None,
        typer.Option(metavar="N", help="Log only the first N games; by default, 100M."),
    ] = None,
) -> "Run":
    """Play many games and report on their balance."""
    from .analysis.experiments.simulation import simulate

    return simulate(rules, robust=robust, rows=rows, **table)


@app.command()
def report(folder: RunFolder, threads: Threads = None, as_json: Json = False) -> None:
    """Draw a run's or an experiment's report again."""
    from .analysis.experiments.lab.experiment import open_folder

    with second_hand(threads):
        _show(open_folder(folder), threads, as_json=as_json)


@app.command()
def replay(
    folder: RunFolder,
    game: Annotated[int, typer.Argument(metavar="GAME", help="The game's number, from 0.")],
    variant: Annotated[
        int | None, typer.Option(metavar="N", help="An experiment's rule set; 0 is the baseline.")
    ] = None,
    no_jit: NoJit = False,
    as_json: Json = False,
) -> None:
    """Tell one game of a run, turn by turn."""
    from .analysis.experiments.replaying import tell_game
    from .analysis.reports.terminal import print_json, print_replay

    with _running(no_jit):
        told = tell_game(folder, game, variant)
    if as_json:
        print_json(told)
    else:
        print_replay(told, told["title"], told["round_word"])


@app.command()
def resume(
    folder: RunFolder,
    games: Annotated[
        str | None, typer.Option("--games", "-n", metavar="N", help="Extend a run to N in all.")
    ] = None,
    threads: Threads = None,
    scheduler: Scheduler = None,
    no_jit: NoJit = False,
    no_report: NoReport = False,
    as_json: Json = False,
) -> None:
    """Finish a stopped run or experiment, or mend a damaged one."""
    from .analysis.experiments.resuming import resume

    with second_hand(1 if no_report else threads), _running(no_jit):
        played = resume(folder, games=games, threads=threads, scheduler=scheduler)
        _show(played, threads, no_report=no_report, as_json=as_json)
    _exit_by_verdict(played)


@_plays
def compare(
    rules: "RuleSet",
    table: dict[str, Any],
    variants: Annotated[
        list[str],
        typer.Option(
            "--try",
            metavar="CHANGE",
            help="PATH=VALUE (join several with ;) or another RULES. Repeatable.",
        ),
    ],
    precision: Annotated[
        float | None,
        typer.Option(
            metavar="SHARE",
            help="Play enough games to know the changes in wins to within this, such as 0.002.",
        ),
    ] = None,
    robust: Robust = False,
    retrain: Annotated[
        bool, typer.Option("--retrain", help="Also compare after players adapt to each rule set.")
    ] = False,
    effort: Annotated[
        float | None, typer.Option(metavar="TIMES", help="Multiplies the games of --retrain.")
    ] = None,
) -> "Experiment":
    """Measure what a tweak does."""
    from .analysis.experiments.lab.compare import compare

    return compare(
        rules,
        variants,
        precision=precision,
        robust=robust,
        retrain=retrain,
        **table,
        effort=effort,
    )


@_plays
def sweep(
    rules: "RuleSet", table: dict[str, Any], vary: Vary = None, metrics: Metrics = None
) -> "Experiment":
    """Play a range of one value, or a grid of two."""
    from .analysis.experiments.lab.sweep import sweep

    return sweep(rules, vary or (), metrics=metrics or (), **table)


@_plays
def sensitivity(
    rules: "RuleSet",
    table: dict[str, Any],
    vary: Vary = None,
    method: Annotated[
        str,
        typer.Option(
            metavar="NAME",
            help="steps moves each value alone. morris and sobol move those in --vary together.",
        ),
    ] = "steps",
    samples: Annotated[
        int | None, typer.Option(metavar="N", help="For morris (40) and sobol (256).")
    ] = None,
    metrics: Metrics = None,
) -> "Experiment":
    """Rank the rules and card values by how much they matter."""
    from .analysis.experiments.lab.sensitivity import sensitivity

    return sensitivity(
        rules, vary or (), method=method, samples=samples, metrics=metrics or (), **table
    )


@_plays
def cards(
    rules: "RuleSet",
    table: dict[str, Any],
    names: Annotated[
        list[str] | None,
        typer.Option("--card", metavar="NAME", help="Measure only this card. Repeatable."),
    ] = None,
    costs: Annotated[
        str | None,
        typer.Option("--cost", metavar="RANGE", help="Try one --card at these, as in 4..12:2."),
    ] = None,
) -> "Experiment":
    """Measure what each card and role is worth."""
    from .analysis.experiments.lab.cards import cards

    return cards(rules, names=names or (), costs=costs, **table)


@_plays
def check(rules: "RuleSet", table: dict[str, Any], goals: Goals = None) -> "Experiment":
    """Test goals: exit 0 if all are met, 1 if one is missed, 4 if undecided."""
    from .analysis.experiments.lab.check import check

    return check(rules, goals or (), **table)


@_plays
def tune(
    rules: "RuleSet",
    table: dict[str, Any],
    vary: Vary = None,
    goals: Goals = None,
    trials: Annotated[int, typer.Option(metavar="N", help="The most rule sets to try.")] = 150,
) -> "Experiment":
    """Search for the smallest changes that meet your goals."""
    from .analysis.experiments.lab.tune import tune

    return tune(rules, vary or (), goals or (), trials=trials, **table)


@_plays
def tournament(
    rules: "RuleSet",
    table: dict[str, Any],
    ladder: Annotated[
        bool, typer.Option("--ladder", help="Measure skill and luck, from random play to search.")
    ] = False,
) -> "Experiment":
    """Play strategies against each other, and see whether one dominates."""
    from .analysis.experiments.lab.tournament import tournament

    return tournament(rules, ladder=ladder, **table)


@_plays
def train(
    rules: "RuleSet",
    table: dict[str, Any],
    start: Annotated[
        str | None, typer.Option(metavar="SPEC", help="The strategy to start from, as -s takes it.")
    ] = None,
    objective: Annotated[
        str | None,
        typer.Option(
            metavar="NAME",
            help="first: one seat, to come first. win: one seat, for any win, shared or not. "
            "team: every seat, for the table's win rate.",
        ),
    ] = None,
    effort: Annotated[
        float, typer.Option(metavar="TIMES", help="Multiplies the games spent on training.")
    ] = 1.0,
) -> "Experiment":
    """Hunt for the weights that do best against the table, or as a team."""
    from .analysis.experiments.lab.train import train

    return train(rules, start=start, objective=objective, effort=effort, **table)


@app.command()
def study(
    source: Rules,
    effort: Annotated[
        str,
        typer.Option(
            metavar="NAME", help="quick takes about a minute on two cores, and full up to ten."
        ),
    ] = "full",
    mode: Annotated[
        str | None, typer.Option(metavar="NAME", help="One mode, or all. By default, the first.")
    ] = None,
    players: EveryCount = None,
    changes: Changes = None,
    strategies: Strategies = None,
    roles: Roles = None,
    games: Games = None,
    seed: Seed = 0,
    threads: Threads = None,
    scheduler: Scheduler = None,
    out: Out = None,
    no_report: NoReport = False,
    as_json: Json = False,
) -> None:
    """Study the whole balance of a game, in one report."""
    from .analysis.experiments.study import study

    loaded = _load(source, None if (mode or "").casefold() == "all" else mode, players, changes)
    table = _table(strategies, roles, games, seed, threads, scheduler, out)
    with second_hand(1 if no_report else threads):
        studied = study(loaded, mode=mode, players=players, effort=effort, **table)
        _show(studied, threads, no_report=no_report, as_json=as_json)


@app.command()
def verify_game(
    source: Rules,
    mode: Annotated[
        str | None, typer.Option(metavar="NAME", help="By default, every mode.")
    ] = None,
    players: EveryCount = None,
    changes: Changes = None,
    strategies: Strategies = None,
    games: Games = None,
    seed: Seed = 0,
    threads: Annotated[int | None, typer.Option(hidden=True)] = None,
    out: Out = None,
    no_jit: NoJit = False,
    no_report: Annotated[bool, typer.Option("--no-report", hidden=True)] = False,
    as_json: Json = False,
) -> None:
    """Check that a game keeps the engine's contract: exit 1, with a game to replay, if not."""
    # A game file is always compiled with bounds checks; a built-in game only when numba is told.
    if "numba" not in sys.modules and not source.lower().endswith(".py"):
        os.environ.setdefault("NUMBA_BOUNDSCHECK", "1")
    from .analysis.experiments.verifying.verify import verify_game
    from .analysis.reports.terminal import print_json
    from .analysis.reports.verification import print_verification, verification_document

    found = verify_game(
        source,
        mode=mode,
        players=players,
        changes=changes or (),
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
        # Nearly all that the libraries make as they load is kept, so searching it is time lost.
        gc.set_threshold(20_000)
        atexit.register(gc.freeze)
    # An old Windows console must not crash on a card's name.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    log, to_stderr = logging.getLogger(__package__), logging.StreamHandler()
    log.setLevel(logging.INFO)
    log.addHandler(to_stderr)
    try:
        app(arguments, prog_name="tippingpoint")
    except (InputError, RunError) as error:
        print(f"Error: {error}", *getattr(error, "__notes__", ()), sep="\n", file=sys.stderr)
        sys.exit(BAD_INPUT if isinstance(error, InputError) else RUN_FAILED)
    finally:
        log.removeHandler(to_stderr)
