"""What a user asks of a command.

A request's fields are declared once, and give the Python function's parameters, the command's
options, the stored request and the command line that repeats it. Only light modules are imported
here and in each command's request.py, so that `--help` is quick.
"""

import os
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, fields
from decimal import Decimal
from numbers import Integral
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, Union, cast

from ...simcore.errors import InputError
from ...simcore.files import home_expanded
from ...simcore.shell import command as typed_command

if TYPE_CHECKING:
    from ...simcore.rules.ruleset import RuleSet
    from ...simcore.runs.manifest import StoredRules

DEFAULT_SEED = 0
MOST_GAMES = 10**12
_SUFFIXES = {"": 1, "k": 10**3, "m": 10**6, "b": 10**9}
RulesGiven = Union["RuleSet", str, os.PathLike[str]]
Texts = str | Iterable[str]
GameCount = int | float | str | None
Folder = str | os.PathLike[str] | None
Varied = str | Iterable[str] | Mapping[str, Iterable[object]]


@dataclass(frozen=True)
class Option:
    """A request's field as the command line has it. A `kind` of list can be repeated.

    One that `is_local` has no bearing on the results, so it is neither stored nor repeated.
    """

    flag: str
    metavar: str
    help: str
    kind: type = str
    short: str = ""
    is_required: bool = False
    is_last: bool = False
    is_local: bool = False


MODE = Option("--mode", "NAME", "The mode. By default, the first that seats the players.")
PLAYER_COUNT = Option("--players", "N", "How many play. Each mode has a default.", int, "-p")
PLAYER_COUNTS = Option(
    "--players",
    "N",
    "How many play. Several, as in 3,4,5 or all, are answered in one grid.",
    list,
    "-p",
)
TABLE = Option("--table", "NAME", "Play this one of the tables that the rules file names.", list)
CHANGES = Option("--set", "PATH=VALUE", "Change a rule; also += and -=.", list)
HOUSE = Option("--house", "FILE.py", "Lay a house rule over the game.", list)
STRATEGIES = Option(
    "--strategy",
    "SPEC",
    "Who plays: NAME, NAME:weight=2,noise=0.1, FILE.toml, FILE.py:function or LABEL=SPEC. "
    "Several make a mixed table. By default, balanced.",
    list,
    "-s",
)
ROLES = Option("--role", "NAME", "A role to have in every game.", list)
GAMES = Option("--games", "N", "How many games, such as 50000, 1e6 or 2M.", str, "-n", is_last=True)
SEED = Option("--seed", "N", "The same seed plays the same games.", int, is_last=True)
THREADS = Option(
    "--threads", "N", "How many threads play. By default, one for each core.", int, is_local=True
)
SCHEDULER = Option("--scheduler", "ADDRESS", "Play on this Dask cluster's workers.", is_local=True)
OUT = Option(
    "--out", "DIR", "Where to write. By default, a new folder under runs/.", Path, is_local=True
)
NOTE = Option(
    "--note", "TEXT", "A few words to keep with the result, which `history` shows.", is_local=True
)
NO_JIT = Option(
    "--no-jit", "", "Run your own .py files as plain Python, to debug them.", bool, is_local=True
)
VARY = Option(
    "--vary", "PATH=VALUES", "A value to vary, such as PATH=1..8, PATH=0..20:5 or PATH=a,b,c.", list
)
METRICS = Option("--metric", "NAME", "A metric to report in place of the headline ones.", list)
GOALS = Option(
    "--goal",
    "METRIC=LO..HI",
    "A goal, such as win_rate=0.5..0.7. It is added to the rules file's [goals].",
    list,
)
ROBUSTNESS = Option(
    "--robust", "", "Test each finding with other plausible cards and players.", bool
)


@dataclass(frozen=True)
class Request:
    """What every command that plays games takes. A subclass's docstring is its function's."""

    command: ClassVar[str]

    rules: RulesGiven
    _: KW_ONLY
    strategies: Annotated[Texts, STRATEGIES] = ()
    roles: Annotated[Texts, ROLES] = ()
    tables: Annotated[Texts, TABLE] = ()
    games: Annotated[GameCount, GAMES] = None
    seed: Annotated[int, SEED] = DEFAULT_SEED
    threads: Annotated[int | None, THREADS] = None
    scheduler: Annotated[str | None, SCHEDULER] = None
    out: Annotated[Folder, OUT] = None
    note: Annotated[str | None, NOTE] = None
    jit: Annotated[bool, NO_JIT] = True

    def __post_init__(self) -> None:
        options = self.options()
        for name, value in vars(self).items():
            object.__setattr__(self, name, _plain(_rereadable(value), options.get(name)))

    @classmethod
    def options(cls) -> dict[str, Option]:
        """By field, the command's own first."""
        shared = {each.name for each in fields(Request)}
        ordered = sorted(fields(cls), key=lambda each: each.name in shared)
        return {f.name: option for f in ordered for option in getattr(f.type, "__metadata__", ())}

    @property
    def arguments(self) -> dict[str, Any]:
        """What decides the results, by field."""
        options = self.options()
        return {"rules": self.rules} | {
            n: vars(self)[n] for n in options if not options[n].is_local
        }

    def command_line(self, rules: "RuleSet | StoredRules") -> str:
        """The command that plays the same games again, once `rules` were loaded for it."""
        given: dict[Option, object] = {
            MODE: rules.mode,
            PLAYER_COUNT: rules.players,
            STRATEGIES: (),
            ROLES: (),
            **change_options(rules.changes),
        }
        flags, options = {option.flag: option for option in given}, self.options()
        for name in (each.name for each in fields(self) if each.name in self.arguments):
            if option := options.get(name):
                given[flags.get(option.flag, option)] = vars(self)[name]
        ordered = sorted(given.items(), key=lambda each: each[0].is_last)
        return command_line(self.command, rules.origin, dict(ordered))


def change_options(changes: Sequence[str]) -> dict[Option, object]:
    """A house rule is the change house=FILE.py, but is typed with an option of its own."""
    files = {text: text.removeprefix("house=") for text in changes}
    return {
        HOUSE: [file for text, file in files.items() if file != text and ";" not in text],
        CHANGES: [text for text in changes if files[text] == text or ";" in text],
    }


@dataclass(frozen=True, kw_only=True)
class TablesRequest(Request):
    """For a command that can play several tables at once: by default, all that the rules name."""

    players: Annotated[int | str | Iterable[int | str] | None, PLAYER_COUNTS] = None


def command_line(command: str, subject: str, given: Mapping[Option, object]) -> str:
    """A command with its options, for a user to type."""
    words = [command, subject]
    for option, values in given.items():
        is_several = isinstance(values, Iterable) and not isinstance(values, str)
        for value in cast(Iterable[object], values) if is_several else [values]:
            if option.kind is bool:
                words += [option.flag] if value else []
            elif value not in (None, ""):
                words += [option.short or option.flag, _as_typed(value, option)]
    return typed_command(*words)


def _as_typed(value: object, option: Option) -> str:
    text = f"{value:g}" if isinstance(value, float) else str(value)
    if "PATH" not in option.metavar + option.help:
        return text
    # A card's name can be in either kind of quotation marks, and only single ones suit every shell.
    return re.sub(r"""(?<=[.=])"([^"'\\]*)"(?=[.;]|$)""", r"'\1'", text)


def as_list(texts: Texts) -> list[str]:
    return [texts] if isinstance(texts, str) else list(texts)


def read_game_count(
    given: int | float | str, what: str = "The number of games", fewest: int = 1
) -> int:
    text = str(given).strip().lower().replace("_", "")
    if re.fullmatch(r"\d{1,3}(,\d{3})+", text):
        text = text.replace(",", "")
    match = re.fullmatch(r"(\d+(?:\.\d+)?(?:e\+?\d{1,2})?)([kmb]?)", text)
    count = Decimal(match[1]) * _SUFFIXES[match[2]] if match else Decimal(-1)
    if not fewest <= count <= MOST_GAMES or count != int(count):
        raise InputError(
            f"{what} must be a whole number from {fewest} to {MOST_GAMES:,}, "
            f"such as 50000, 1e6 or 2M; not {given!r}."
        )
    return int(count)


def _plain(value: Any, option: Option | None) -> Any:
    """An argument from Python, as the command line would have given it."""
    if option is None:
        return value
    if value is None:
        return () if option.kind is list else None
    if option is OUT:
        return home_expanded(value)
    if isinstance(value, Integral) and not isinstance(value, bool):
        return int(value)
    if option.flag == STRATEGIES.flag and not isinstance(value, str):
        specs = [value] if isinstance(value, os.PathLike) else value
        return [str(home_expanded(s)) if isinstance(s, os.PathLike) else s for s in specs]
    return value


def _rereadable(value: Any) -> Any:
    """The same, but it can be read twice."""
    if isinstance(value, Mapping):
        return {key: _rereadable(each) for key, each in value.items()}
    if isinstance(value, Iterator | list):
        return [_rereadable(each) for each in value]
    return value
