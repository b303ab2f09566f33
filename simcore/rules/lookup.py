"""Finding the files that a user names beside a rule set, such as a strategy or a board."""

from dataclasses import dataclass, field
from pathlib import Path

from ..errors import InputError
from ..files import home_expanded
from ..usercode.plugins import Plugin, read_plugin


@dataclass(frozen=True)
class Lookup:
    """Relative names start from `folder`. `plugins` collects the code that is read, by path.

    Code inside the folder `untrusted` is refused. With `former_weights`, strategies play as they
    did in release 0.2.0, for an experiment that was begun with it.
    """

    folder: Path = Path()
    untrusted: Path | None = None
    plugins: dict[Path, Plugin] = field(default_factory=dict)
    former_weights: bool = False

    def plugin(self, name: Path) -> Plugin:
        path = self.folder / home_expanded(name)
        if self.untrusted:
            refuse_code_inside(self.untrusted, path)
        plugin = read_plugin(path)
        self.plugins.setdefault(plugin.path, plugin)
        return plugin


def refuse_code_inside(folder: Path, path: Path) -> None:
    """A folder may come from anybody, so opening it must not run what it holds."""
    if path.resolve().is_relative_to(folder.resolve()):
        raise InputError(
            f"{path} is inside {folder}, and tippingpoint never runs code that a run's folder "
            "holds. The report still works."
        )
