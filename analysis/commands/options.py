"""The arguments and options that several commands take, and the rules that they name."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from ...simcore.errors import InputError
from ..experiments.explain import request as explaining
from ..runner import request as options
from ..runner.request import Option

if TYPE_CHECKING:
    from ...simcore.rules.ruleset import RuleSet


def as_typer(option: Option) -> Any:
    flags, text = filter(None, (option.flag, option.short)), option.help
    if option.kind is list:
        text += " Repeatable."
    return typer.Option(*flags, metavar=option.metavar or None, help=text)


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
Mode = Annotated[str | None, as_typer(options.MODE)]
# A list, so that a repeated -p is seen, and not just its last value.
Players = Annotated[list[str] | None, as_typer(options.PLAYER_COUNT)]
Changes = Annotated[list[str] | None, as_typer(options.CHANGES)]
House = Annotated[list[str] | None, as_typer(options.HOUSE)]
Threads = Annotated[int | None, as_typer(options.THREADS)]
Variant = Annotated[int | None, as_typer(explaining.VARIANT)]
WhichTable = Annotated[int | None, as_typer(explaining.WHICH_TABLE)]
NoJit = Annotated[bool, as_typer(options.NO_JIT)]
NoReport = Annotated[bool, typer.Option("--no-report", help="Skip the charts and pages.")]
Json = Annotated[bool, typer.Option("--json", help="Print one JSON document.")]


def load(
    source: Rules,
    mode: Mode = None,
    players: Players = None,
    changes: Changes = None,
    house: House = None,
) -> "RuleSet":
    from ...simcore.rules.loading import load_rules

    return load_rules(
        source, mode=mode, players=one_count(players), changes=changes or (), house=house or ()
    )


def one_count(players: list[str] | None) -> int | None:
    from ...simcore.rules.named_tables import read_counts

    counts = read_counts(players)
    if counts is None or len(counts) > 1:
        raise InputError("This command plays one table at a time, so give -p one player count.")
    return next(iter(counts), None)
