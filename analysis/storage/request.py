"""The request of an unfinished experiment.

An experiment takes all its chance from its seed, so to resume it is to make the request again.
"""

import os
from collections.abc import Callable, Iterable, Mapping
from numbers import Integral, Real
from pathlib import Path
from typing import Any, Self

from ...simcore.contract.outline import Stored
from ...simcore.rules.lookup import Lookup
from ...simcore.rules.ruleset import RuleSet
from ...simcore.runs.folders import UNFINISHED
from ...simcore.runs.manifest import StoredRules, read_versioned
from ...simcore.usercode.plugins import StoredPlugin
from ...simcore.version import package_version
from .restoring import plugin_of, rules_of

# The formats look alike, but the strategies that format 1 names are those of release 0.2.0.
FIRST_FORMAT, FORMAT = 1, 2
REQUEST = Path(UNFINISHED, "call.json")


class StoredRequest(Stored):
    """`loaded` holds the rules that were read from files, and `started_in` the current folder."""

    format: int = FORMAT
    package_version: str
    command: str
    arguments: dict[str, Any]
    loaded: dict[str, StoredRules]
    plugins: tuple[StoredPlugin, ...]
    started_in: str

    @classmethod
    def of(
        cls,
        command: str,
        arguments: Mapping[str, Any],
        loaded: Mapping[str, RuleSet],
        lookup: Lookup,
    ) -> Self:
        return cls(
            package_version=package_version(),
            command=command,
            arguments={name: _as_json(value) for name, value in arguments.items()},
            loaded={key: StoredRules.of(rules) for key, rules in loaded.items()},
            plugins=tuple(filter(None, map(StoredPlugin.of, lookup.plugins.values()))),
            started_in=str(lookup.folder.resolve()),
        )

    def restored(self, folder: Path) -> tuple[dict[str, Any], dict[str, RuleSet]]:
        """Its arguments and its loaded rules, provided that no file of code has changed."""

        def rules_from(rules: Any) -> RuleSet:
            return rules_of(StoredRules.model_validate(rules), self.package_version, folder)

        for plugin in self.plugins:
            plugin_of(plugin, folder)
        return (
            {name: _from_json(value, rules_from) for name, value in self.arguments.items()},
            {key: rules_from(rules) for key, rules in self.loaded.items()},
        )


def has_request(folder: Path) -> bool:
    return os.path.isfile(folder / REQUEST)  # noqa: PTH113 (Path.is_file can raise)


def read_request(folder: Path) -> StoredRequest:
    return read_versioned(folder / REQUEST, StoredRequest, "unfinished experiment", FORMAT)


def _as_json(value: Any) -> Any:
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
        return {"table": [[_as_json(key), _as_json(each)] for key, each in value.items()]}
    if isinstance(value, Iterable):
        return [_as_json(each) for each in value]
    return str(value)


def _from_json(stored: Any, rules_from: Callable[[Any], RuleSet]) -> Any:
    if isinstance(stored, list):
        return [_from_json(each, rules_from) for each in stored]
    if not isinstance(stored, dict):
        return stored
    ((kind, content),) = stored.items()
    if kind == "rules":
        return rules_from(content)
    return Path(content) if kind == "path" else dict(_from_json(content, rules_from))
