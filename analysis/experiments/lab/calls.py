"""How an experiment was asked for. It is deterministic, so to resume it is to ask again."""

import inspect
import json
import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import chdir, nullcontext
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import wraps
from importlib import import_module
from numbers import Integral, Real
from pathlib import Path
from typing import Any, ParamSpec

from ....simcore.contract.outline import Stored
from ....simcore.errors import InputError
from ....simcore.files import write_whole
from ....simcore.rules import loading
from ....simcore.rules.ruleset import RuleSet
from ....simcore.runs.folders import UNFINISHED
from ....simcore.runs.manifest import StoredRules, read_versioned
from ....simcore.usercode.plugins import Plugin, StoredPlugin, inspected_by
from ....simcore.version import package_version
from ..restoring import plugin_of, refuse_code_inside, rules_of
from .experiment import COMMANDS, Experiment
from .stored import is_finished_experiment

P = ParamSpec("P")

FORMAT = 1
CALL = Path(UNFINISHED, "call.json")
# These say where to play and to write, so whoever resumes gives their own.
_NOT_STORED = "threads", "scheduler", "out"
_MODULES = {"study": "..study.studying"}


class StoredCall(Stored):
    """`loaded` holds the rules that were read from files, and `started_in` the current folder."""

    format: int = FORMAT
    package_version: str
    command: str
    arguments: dict[str, Any]
    loaded: dict[str, StoredRules]
    plugins: tuple[StoredPlugin, ...]
    started_in: str


@dataclass
class Call:
    """`within` is the experiment that this one is part of. `resumed_in` is the outermost folder."""

    command: str
    arguments: dict[str, Any]
    within: "Call | None" = None
    resumed_in: Path | None = None
    loaded: dict[str, RuleSet] = field(default_factory=dict)
    plugins: dict[Path, Plugin] = field(default_factory=dict)

    @property
    def is_resumed(self) -> bool:
        return self.resumed_in is not None

    def make(self, function: Callable[..., Experiment]) -> Experiment:
        token = _current.set(self)
        try:
            with inspected_by(self._inspect):
                return function(**self.arguments)
        finally:
            _current.reset(token)

    def _inspect(self, plugin: Plugin) -> None:
        if self.resumed_in:
            refuse_code_inside(self.resumed_in, plugin.path)
        self.plugins.setdefault(plugin.path, plugin)

    def save(self, path: Path) -> None:
        given = self.arguments.items()
        stored = StoredCall(
            package_version=package_version(),
            command=self.command,
            arguments={name: _stored(value) for name, value in given if name not in _NOT_STORED},
            loaded={asked: StoredRules.of(rules) for asked, rules in self.loaded.items()},
            plugins=tuple(filter(None, map(StoredPlugin.of, self.plugins.values()))),
            started_in=str(Path.cwd()),
        )
        write_whole(path, stored.model_dump_json().encode())


_current: ContextVar[Call | None] = ContextVar("call", default=None)


def current_call() -> Call | None:
    return _current.get()


def resumable(function: Callable[P, Experiment]) -> Callable[P, Experiment]:
    """Let `resume` finish this experiment. It must be named after its command, take all its chance
    from its seed, and play only on a `Bench`."""

    @wraps(function)
    def remembered(*given: P.args, **named: P.kwargs) -> Experiment:
        bound, within = inspect.signature(function).bind(*given, **named), current_call()
        arguments = {name: _listed(value) for name, value in bound.arguments.items()}
        call = Call(function.__name__, arguments, within, within.resumed_in if within else None)
        out = arguments.get("out")
        if call.is_resumed and out is not None and is_finished_experiment(Path(out)):
            return Experiment(out)
        return call.make(function)

    return remembered


def load_rules(
    rules: str | os.PathLike[str], *, mode: str | None = None, players: int | None = None
) -> RuleSet:
    """As ever, but a resumed experiment gets what the files held when it began."""
    call, asked = current_call(), json.dumps([os.fspath(rules), mode, players])
    loaded = call.loaded if call else {}
    if asked not in loaded:
        loaded[asked] = loading.load_rules(rules, mode=mode, players=players)
    return loaded[asked]


def has_call(folder: Path) -> bool:
    return os.path.isfile(folder / CALL)  # noqa: PTH113 (Path.is_file can raise)


def call_again(folder: Path, threads: int | None, scheduler: str | None) -> Experiment:
    stored = read_versioned(folder / CALL, StoredCall, "unfinished experiment", FORMAT)
    function = _function_of(stored.command, folder)
    for plugin in stored.plugins:
        plugin_of(plugin, folder)

    def rules_from(rules: Any) -> RuleSet:
        return rules_of(StoredRules.model_validate(rules), stored.package_version, folder)

    # Strategy files may have been named from there.
    began, whole = Path(stored.started_in).resolve(), folder.resolve()
    must_move = began.is_dir() and began != Path.cwd() and not began.is_relative_to(whole)
    where = {"threads": threads, "scheduler": scheduler, "out": whole if must_move else folder}
    loaded = {asked: rules_from(rules) for asked, rules in stored.loaded.items()}
    try:
        given = {name: _restored(value, rules_from) for name, value in stored.arguments.items()}
        inspect.signature(function).bind(**given | where)
    except InputError:
        raise
    except (TypeError, ValueError, KeyError):
        raise InputError(f"{folder / CALL} is damaged. Start the experiment again.") from None
    within = current_call()
    outermost = (within.resumed_in if within else None) or whole
    call = Call(stored.command, given | where, within, outermost, loaded)
    with chdir(began) if must_move else nullcontext():
        call.make(function)
    return Experiment(folder)


def _function_of(command: str, folder: Path) -> Callable[..., Experiment]:
    if command in COMMANDS:
        module = import_module(_MODULES.get(command, f".{command}"), __package__)
        if function := getattr(module, command, None):
            unwrapped: Callable[..., Experiment] = inspect.unwrap(function)
            return unwrapped
    raise InputError(
        f"{folder} was begun by `{command}`, which this version of tippingpoint cannot resume. "
        "Upgrade tippingpoint to go on."
    )


def _listed(value: Any) -> Any:
    """The same, but it can be read twice."""
    if isinstance(value, Mapping):
        return {key: _listed(each) for key, each in value.items()}
    if isinstance(value, Iterator | list):
        return [_listed(each) for each in value]
    return value


def _stored(value: Any) -> Any:
    if value is None or isinstance(value, bool | str):
        return value
    if isinstance(value, Integral):
        return int(value)
    if isinstance(value, Real):
        return float(value)
    if isinstance(value, RuleSet):
        return {"rules": StoredRules.of(value).model_dump(mode="json")}
    if isinstance(value, os.PathLike):
        return {"path": os.fspath(value)}
    if isinstance(value, Mapping):
        return {"table": [[_stored(key), _stored(each)] for key, each in value.items()]}
    if isinstance(value, Iterable):
        return [_stored(each) for each in value]
    return str(value)


def _restored(stored: Any, rules_from: Callable[[Any], RuleSet]) -> Any:
    if isinstance(stored, list):
        return [_restored(each, rules_from) for each in stored]
    if not isinstance(stored, dict):
        return stored
    ((kind, content),) = stored.items()
    if kind == "rules":
        return rules_from(content)
    return Path(content) if kind == "path" else dict(_restored(content, rules_from))
