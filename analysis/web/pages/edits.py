"""A draft's edits in a designer's words."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from ....simcore.rules.values import in_words
from ..project import Project

ARROW = "\N{RIGHTWARDS ARROW}"
_MOST_CARDS_LISTED = 3


@dataclass(frozen=True)
class Edit:
    """One chip in the bar. Unless it `is_in_rules`, it only changes what counts as Before."""

    text: str
    take_back: Callable[[], None]
    is_wrong: bool = False
    is_in_rules: bool = True


def edits_of(project: Project) -> list[Edit]:
    draft, cells, edits = project.draft, project.sheet.cells if project.sheet else {}, []

    def named(folder: str) -> str:
        return project.versions[folder].name if folder in project.versions else Path(folder).name

    def without(part: str, *keys: str) -> Callable[[], None]:
        def take_back() -> None:
            held = getattr(project.draft, part)
            rest = [each for each in held if each not in keys]
            project.edit(**{part: {k: held[k] for k in rest} if part != "houses" else tuple(rest)})

        return take_back

    if draft.before:
        text = f"Compared with {named(draft.before)}"
        edits.append(Edit(text, partial(project.edit, before=""), is_in_rules=False))
    if draft.base:
        edits.append(Edit(f"Version: {named(draft.base)}", partial(project.edit, base="")))
    edits += [Edit(f"House rule: {house_title(f)}", without("houses", f)) for f in draft.houses]
    edits += [Edit(f"Pasted deck: {deck}", without("decks", deck)) for deck in draft.decks]
    columns = _edited_columns(project)
    for column, paths in columns.items():
        is_wrong = not project.problems.keys().isdisjoint(paths)
        edits.append(Edit(f"{column}: {len(paths)} cards", without("changes", *paths), is_wrong))
    for path, given in draft.changes.items():
        if any(path in paths for paths in columns.values()):
            continue
        text = f"{path} = {given} (not in play here)"
        if cell := cells.get(path):
            scope = f" ({cell.scope})" if cell.scope else ""
            text = f"{cell.title}: {cell.value or 'blank'} {ARROW} {given or 'blank'}{scope}"
        edits.append(Edit(text, without("changes", path), path in project.problems))
    return edits


def _edited_columns(project: Project) -> dict[str, list[str]]:
    """The edited paths of each column with too many to list, as after a paste."""
    found: dict[str, list[str]] = {}
    for deck in project.sheet.decks if project.sheet else []:
        for cell in (cell for card in deck.cards.values() for cell in card):
            if cell.path in project.draft.changes:
                found.setdefault(f"{deck.title}, {in_words(cell.field.name)}", []).append(cell.path)
    return {column: paths for column, paths in found.items() if len(paths) > _MOST_CARDS_LISTED}


def house_title(file: str) -> str:
    return Path(file).stem.replace("_", " ")
