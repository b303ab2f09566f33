"""The games that a folder holds, for the commands that look into them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from ....simcore.contract.outline import Ending, Outline
from ....simcore.engine.match import Match
from ....simcore.errors import InputError, find, listed, whole_number
from ....simcore.runs.manifest import Manifest
from ....simcore.runs.run import Run
from ....simcore.shell import command
from ....simcore.totals.ratios import outline_of
from ...runner.arms import WithForcedCard, WithoutRole
from ...storage.experiment import Design, Part, changed_book, is_experiment, read_record
from ...storage.restoring import match_of, players_of, rules_of


@dataclass(frozen=True)
class Source:
    """The first so many `games` of a run, or of one `variant` of an experiment."""

    folder: Path
    stored: Manifest | Design
    games: int
    variant: int | None = None

    @cached_property
    def match(self) -> Match:
        if isinstance(self.stored, Manifest):
            return match_of(self.stored, self.folder)
        return match_of_variant(self.stored, self.variant or 0, self.folder)

    @property
    def label(self) -> str:
        if isinstance(self.stored, Manifest):
            return str(self.folder)
        # The changes may be followed by more, as in "cost+=1, after training 2".
        changes, comma, more = self.stored.arms[self.variant or 0].label.partition(", ")
        changes = self.stored.rules.titles.phrase(changes)
        return f"variant {self.variant} ({changes}{comma}{more}) of {self.folder}"

    @cached_property
    def outline(self) -> Outline:
        """An experiment keeps only part of it, so there it comes from the game."""
        return self.stored.outline if isinstance(self.stored, Manifest) else outline_of(self.match)


def source_of(folder: Path, variant: int | None = None, players: int | None = None) -> Source:
    """The games in `folder`. `players` picks a table, or the first variant with so many players."""
    if variant is not None:
        variant = whole_number(variant, "The variant")
    if not is_experiment(folder):
        run = Run(folder)
        refuse_variant(folder, variant)
        _first_with(folder, [run.manifest.rules.players], players)
        return Source(folder, run.manifest, run.games)
    record = read_record(folder)
    if tables := record.design.parts:
        return source_of(_table_for(folder, tables, players), variant, players)
    counts = [arm.players for arm in record.design.arms]
    if variant is None:
        variant = _first_with(folder, counts, players)
    _check_variant(record.design, variant)
    _first_with(f"Variant {variant}", [counts[variant]], players)
    return Source(folder, record.design, record.arms[variant].games, variant)


def refuse_variant(run: Path, variant: int | None) -> None:
    if variant:
        raise InputError(f"{run} holds one run, not an experiment, so it has no variants.")


def _table_for(folder: Path, tables: Sequence[Part], players: int | None) -> Path:
    _first_with(folder, [table.players for table in tables], players)
    fitting = [table for table in tables if players in (None, table.players)]
    if len(fitting) > 1:
        by_count = ", or choose with --players" if len({t.players for t in fitting}) > 1 else ""
        folders = listed((folder / table.folder for table in fitting), "or")
        raise InputError(
            f"{folder} holds several tables. Give the folder of one{by_count}: {folders}."
        )
    return folder / fitting[0].folder


def _first_with(subject: object, counts: list[int], players: int | None) -> int:
    if players is not None and players not in counts:
        raise InputError(
            f"{subject} has no games for {players} players, only for {listed(sorted(set(counts)))}."
        )
    return 0 if players is None else counts.index(players)


def _check_variant(design: Design, variant: int) -> None:
    if design.parts:
        folders = listed((part.folder for part in design.parts), "or")
        raise InputError(f"This folder holds several tables. Give the subfolder of one: {folders}.")
    if not 0 <= variant < len(design.arms):
        raise InputError(
            f"This experiment holds variants 0 to {len(design.arms) - 1}, where 0 is the first "
            f"rule set that it played, so there is no variant {variant}."
        )


def match_of_variant(design: Design, variant: int, folder: Path) -> Match:
    _check_variant(design, variant)
    arm = design.arms[variant]
    book = changed_book(design.rules.book, arm.book)
    stored = design.rules.model_copy(
        update={"book": book, "mode": arm.mode, "players": arm.players}
    )
    rules = rules_of(stored, design.package_version, folder)
    players = players_of(rules, design.lineups[arm.lineup], folder)
    cards = {name: card for card, name in rules.card_ids.items()}
    if arm.forbidden:
        players[0] = replace(players[0], forbidden_card=cards[arm.forbidden])
    if arm.forced:
        return WithForcedCard(rules, players, arm.seed, design.roles, card=cards[arm.forced])
    if arm.absent_role:
        return WithoutRole(rules, players, arm.seed, design.roles, arm.player_seed, arm.absent_role)
    return Match(rules, players, arm.seed, design.roles, arm.player_seed)


def ending_named(outline: Outline, name: str) -> Ending:
    """By its name or its label."""
    known = {text: each for each in outline.endings for text in (each.name, each.label)}
    return known[find(name, known, "ending")]


def replay_command(folder: Path, game: int, variant: int | None = None) -> str:
    return command("replay", folder, game, *(["--variant", str(variant)] if variant else []))
