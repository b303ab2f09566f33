"""The `tippingpoint` command. Imports wait until a command runs, so that `--help` is quick."""

import io
import logging
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from .simcore.errors import InputError, RunError

if TYPE_CHECKING:
    from .analysis.experiments.lab.experiment import Experiment
    from .simcore.runs.run import Run

# Typer itself exits with 2 on a bad option, and with 130 on Ctrl-C.
GOAL_MISSED, BAD_INPUT, RUN_FAILED, UNDECIDED = 1, 2, 3, 4

app = typer.Typer(
    help="Play a board game millions of times, and see how it is balanced.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["--help", "-h"]},
)

Rules = Annotated[
    str, typer.Argument(metavar="RULES", help="A built-in game, a rules folder or its rules.toml.")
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
        help="NAME, NAME:weight=2,noise=0.1 or LABEL=SPEC. Repeat it for a mixed table. "
        "By default, balanced.",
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
    weights: Annotated[bool, typer.Option("--weights", help="Also list the weights.")] = False,
    as_json: Json = False,
) -> None:
    """List the games, modes, player counts and strategies."""
    from .analysis.experiments.catalogue import describe_games
    from .analysis.reports.terminal import print_games, print_json

    if as_json:
        print_json({"games": describe_games()})
    else:
        print_games(describe_games(), weights)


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
    from .simcore.rules.loading import load_rules

    loaded = load_rules(source, mode=mode, players=players, changes=changes or ())
    if as_json:
        heading = {"game": loaded.game.name, "mode": loaded.mode, "players": loaded.players}
        print_json({**heading, "values": describe_values(loaded)})
    else:
        print_values(describe_values(loaded), loaded.game.decks)


@app.command()
def init(
    source: Rules,
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="A new or empty folder.")],
    mode: Mode = None,
    players: Players = None,
    changes: Changes = None,
    as_json: Json = False,
) -> None:
    """Write the rules and cards as files to edit."""
    from .analysis.reports.terminal import print_json, say
    from .simcore.rules.loading import load_rules
    from .simcore.rules.writing import write_rules

    write_rules(load_rules(source, mode=mode, players=players, changes=changes or ()), folder)
    files = sorted(path.name for path in folder.iterdir())
    if as_json:
        print_json({"out": str(folder), "files": files})
    else:
        say(f"Wrote {', '.join(files)} in {folder}.\nEdit them, then give that folder to `run`.")


@app.command()
def run(
    source: Rules,
    mode: Mode = None,
    players: Players = None,
    strategies: Strategies = None,
    roles: Roles = None,
    games: Games = None,
    seed: Seed = 0,
    changes: Changes = None,
    threads: Threads = None,
    out: Out = None,
    no_report: NoReport = False,
    robust: Robust = False,
    as_json: Json = False,
) -> None:
    """Play many games and report on their balance."""
    from .analysis.experiments.simulation import simulate
    from .simcore.rules.loading import load_rules

    played = simulate(
        load_rules(source, mode=mode, players=players, changes=changes or ()),
        strategies=strategies or (),
        roles=roles or (),
        games=games,
        seed=seed,
        threads=threads,
        out=out,
        robust=robust,
    )
    _present(played, with_report=not no_report, threads=threads, as_json=as_json)


@app.command()
def report(folder: RunFolder, threads: Threads = None, as_json: Json = False) -> None:
    """Draw a run's or an experiment's report again."""
    from .analysis.experiments.lab.experiment import Experiment, open_folder

    played = open_folder(folder)
    if isinstance(played, Experiment):
        _answer(played, with_report=True, as_json=as_json)
    else:
        _present(played, with_report=True, threads=threads, as_json=as_json)


def _present(played: "Run", *, with_report: bool, threads: int | None, as_json: bool) -> None:
    from .analysis.reports.summary import print_summary, run_document
    from .analysis.reports.terminal import print_json, say

    if not as_json:
        print_summary(played)
    page = None
    if with_report:
        from .analysis.reports.run_report import report as write_report

        page = str(write_report(played, threads=threads))
    if as_json:
        print_json({**run_document(played), "report": page})
    elif page:
        say(f"Report: {page}")


@app.command()
def replay(
    folder: RunFolder,
    game: Annotated[int, typer.Argument(metavar="GAME", help="The game's number, from 0.")],
    variant: Annotated[
        int | None, typer.Option(metavar="N", help="An experiment's rule set; 0 is the baseline.")
    ] = None,
    as_json: Json = False,
) -> None:
    """Tell one game of a run, turn by turn."""
    from .analysis.experiments.lab.experiment import Experiment, open_folder
    from .analysis.experiments.replaying import tell_game
    from .analysis.reports.terminal import print_json, print_replay

    played = open_folder(folder)
    told = tell_game(played, game, variant)
    outline = played.arms[0].outline if isinstance(played, Experiment) else played.manifest.outline
    if as_json:
        print_json(told)
    else:
        print_replay(told, outline.title, outline.round_word)


def _answer(experiment: "Experiment", *, with_report: bool, as_json: bool) -> None:
    from .analysis.reports.lab.summary import experiment_document, print_experiment
    from .analysis.reports.terminal import print_json, say

    if not as_json:
        print_experiment(experiment)
    page = None
    if with_report:
        from .analysis.reports.lab.report import report_experiment

        page = str(report_experiment(experiment))
    if as_json:
        print_json({**experiment_document(experiment), "report": page})
    elif page:
        say(f"Report: {page}")


@app.command()
def compare(
    source: Rules,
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
    mode: Mode = None,
    players: Players = None,
    strategies: Strategies = None,
    roles: Roles = None,
    games: Games = None,
    seed: Seed = 0,
    changes: Changes = None,
    threads: Threads = None,
    out: Out = None,
    no_report: NoReport = False,
    as_json: Json = False,
) -> None:
    """Measure what a tweak does."""
    from .analysis.experiments.lab.compare import compare
    from .simcore.rules.loading import load_rules

    experiment = compare(
        load_rules(source, mode=mode, players=players, changes=changes or ()),
        variants,
        precision=precision,
        robust=robust,
        strategies=strategies or (),
        roles=roles or (),
        games=games,
        seed=seed,
        threads=threads,
        out=out,
    )
    _answer(experiment, with_report=not no_report, as_json=as_json)


@app.command()
def sweep(
    source: Rules,
    vary: Vary = None,
    metrics: Metrics = None,
    mode: Mode = None,
    players: Players = None,
    strategies: Strategies = None,
    roles: Roles = None,
    games: Games = None,
    seed: Seed = 0,
    changes: Changes = None,
    threads: Threads = None,
    out: Out = None,
    no_report: NoReport = False,
    as_json: Json = False,
) -> None:
    """Play a range of one value, or a grid of two."""
    from .analysis.experiments.lab.sweep import sweep
    from .simcore.rules.loading import load_rules

    experiment = sweep(
        load_rules(source, mode=mode, players=players, changes=changes or ()),
        vary or (),
        metrics=metrics or (),
        strategies=strategies or (),
        roles=roles or (),
        games=games,
        seed=seed,
        threads=threads,
        out=out,
    )
    _answer(experiment, with_report=not no_report, as_json=as_json)


@app.command()
def sensitivity(
    source: Rules,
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
    mode: Mode = None,
    players: Players = None,
    strategies: Strategies = None,
    roles: Roles = None,
    games: Games = None,
    seed: Seed = 0,
    changes: Changes = None,
    threads: Threads = None,
    out: Out = None,
    no_report: NoReport = False,
    as_json: Json = False,
) -> None:
    """Rank the rules and card values by how much they matter."""
    from .analysis.experiments.lab.sensitivity import sensitivity
    from .simcore.rules.loading import load_rules

    experiment = sensitivity(
        load_rules(source, mode=mode, players=players, changes=changes or ()),
        vary or (),
        method=method,
        samples=samples,
        metrics=metrics or (),
        strategies=strategies or (),
        roles=roles or (),
        games=games,
        seed=seed,
        threads=threads,
        out=out,
    )
    _answer(experiment, with_report=not no_report, as_json=as_json)


@app.command()
def cards(
    source: Rules,
    mode: Mode = None,
    players: Players = None,
    strategies: Strategies = None,
    roles: Roles = None,
    games: Games = None,
    seed: Seed = 0,
    changes: Changes = None,
    threads: Threads = None,
    out: Out = None,
    no_report: NoReport = False,
    as_json: Json = False,
) -> None:
    """Measure what each card and role is worth."""
    from .analysis.experiments.lab.cards import cards
    from .simcore.rules.loading import load_rules

    experiment = cards(
        load_rules(source, mode=mode, players=players, changes=changes or ()),
        strategies=strategies or (),
        roles=roles or (),
        games=games,
        seed=seed,
        threads=threads,
        out=out,
    )
    _answer(experiment, with_report=not no_report, as_json=as_json)


@app.command()
def check(
    source: Rules,
    goals: Goals = None,
    mode: Mode = None,
    players: Players = None,
    strategies: Strategies = None,
    roles: Roles = None,
    games: Games = None,
    seed: Seed = 0,
    changes: Changes = None,
    threads: Threads = None,
    out: Out = None,
    no_report: NoReport = False,
    as_json: Json = False,
) -> None:
    """Test goals: exit 0 if all are met, 1 if one is missed, 4 if undecided."""
    from .analysis.experiments.lab.check import check
    from .simcore.rules.loading import load_rules

    experiment = check(
        load_rules(source, mode=mode, players=players, changes=changes or ()),
        goals or (),
        strategies=strategies or (),
        roles=roles or (),
        games=games,
        seed=seed,
        threads=threads,
        out=out,
    )
    _answer(experiment, with_report=not no_report, as_json=as_json)
    codes = {"met": 0, "missed": GOAL_MISSED, "undecided": UNDECIDED}
    raise typer.Exit(codes[experiment.answer.json["verdict"]])


@app.command()
def tune(
    source: Rules,
    vary: Vary = None,
    goals: Goals = None,
    trials: Annotated[int, typer.Option(metavar="N", help="The most rule sets to try.")] = 150,
    mode: Mode = None,
    players: Players = None,
    strategies: Strategies = None,
    roles: Roles = None,
    games: Games = None,
    seed: Seed = 0,
    changes: Changes = None,
    threads: Threads = None,
    out: Out = None,
    no_report: NoReport = False,
    as_json: Json = False,
) -> None:
    """Search for the smallest changes that meet your goals."""
    from .analysis.experiments.lab.tune import tune
    from .simcore.rules.loading import load_rules

    experiment = tune(
        load_rules(source, mode=mode, players=players, changes=changes or ()),
        vary or (),
        goals or (),
        trials=trials,
        strategies=strategies or (),
        roles=roles or (),
        games=games,
        seed=seed,
        threads=threads,
        out=out,
    )
    _answer(experiment, with_report=not no_report, as_json=as_json)


def main(arguments: list[str] | None = None) -> None:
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
