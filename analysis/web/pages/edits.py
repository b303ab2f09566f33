"""A draft's edits in a designer's words."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from ..project import Project

ARROW = "\N{RIGHTWARDS ARROW}"


@dataclass(frozen=True)
class Edit:
    """One that `is_in_rules` changes the rules after, and not just what they are compared with."""

    text: str
    take_back: Callable[[], None]
    is_wrong: bool = False
    is_in_rules: bool = True


def edits_of(project: Project) -> list[Edit]:
    draft, cells, edits = project.draft, project.sheet.cells if project.sheet else {}, []

    def named(folder: str) -> str:
        return project.versions[folder].name if folder in project.versions else Path(folder).name

    def without(part: str, key: str) -> Callable[[], None]:
        def take_back() -> None:
            held = getattr(project.draft, part)
            rest = [each for each in held if each != key]
            project.edit(**{part: {k: held[k] for k in rest} if part != "houses" else tuple(rest)})

        return take_back

    if draft.before:
        text = f"Compared with {named(draft.before)}"
        edits.append(Edit(text, partial(project.edit, before=""), is_in_rules=False))
    if draft.base:
        edits.append(Edit(f"Version: {named(draft.base)}", partial(project.edit, base="")))
    edits += [Edit(f"House rule: {house_title(f)}", without("houses", f)) for f in draft.houses]
    edits += [Edit(f"Pasted deck: {deck}", without("decks", deck)) for deck in draft.decks]
    for path, given in draft.changes.items():
        text = f"{path} = {given} (not in play here)"
        if cell := cells.get(path):
            text = f"{cell.title}: {cell.value or 'blank'} {ARROW} {given or 'blank'}"
        edits.append(Edit(text, without("changes", path), path in project.problems))
    return edits


def house_title(file: str) -> str:
    return Path(file).stem.replace("_", " ")
