"""Keeping the rules as folders that the command line reads, and playing those side by side."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from ....simcore.errors import InputError
from ....simcore.rules.writing import write_rules
from ...experiments.compare.request import CompareRequest
from ...experiments.shared.variants import read_variant
from ...jobs.results import Experiment
from ...runner.events import Progress
from ..worker import Channel
from .figures import Figure, Figures, figures_of
from .live import carry_out
from .sides import Inputs, Sides


@dataclass(frozen=True)
class SideBySide:
    """By each version's folder: its figures against the rules before, or why it has none."""

    baseline: Figures | None
    figures: dict[str, Figures]
    refused: dict[str, str]
    command: str = ""

    @property
    def columns(self) -> list[Figure]:
        """The headlines, and every ending that any version has had."""
        shown = (each.headlines + each.panels[0].figures for each in self.figures.values())
        return list({figure.metric: figure for some in shown for figure in some}.values())


def write_folder(channel: Channel, inputs: Inputs, folder: Path, xlsx: bool = False) -> Path:
    return write_rules(Sides(inputs).after, folder, xlsx=xlsx)


def side_by_side(channel: Channel, inputs: Inputs, folders: Sequence[str], out: Path) -> SideBySide:
    sides, refused = Sides(inputs), {}
    for folder in folders:
        try:
            sides.match(channel, read_variant(sides.seating.rules_from(sides.before), folder).rules)
        except InputError as error:
            refused[folder] = str(error)
    played = [folder for folder in folders if folder not in refused]
    if not played:
        return SideBySide(None, {}, refused)
    sides.match(channel, sides.before)
    request = sides.at_table(CompareRequest(sides.before, played, out=out, **sides.options))
    compared = carry_out(
        channel, request, lambda e: channel.send(e) if isinstance(e, Progress) else None
    )
    assert isinstance(compared, Experiment)
    baseline = compared.arms[0]
    figures = [figures_of([baseline, v.arm], v.effects) for v in compared.result.variants]
    by_folder = dict(zip(played, figures, strict=True))
    return SideBySide(figures_of([baseline], {}), by_folder, refused, compared.document.command)
