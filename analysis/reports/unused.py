"""What every report says of the options that its players passed over."""

from dataclasses import replace
from pathlib import Path

from ...simcore.errors import listed
from ..formatting import counted, first_few
from ..storage.unused import read_unused
from .document import Document, Exhibit, Section, Table

_MOST_NAMED = 5


def with_unused(document: Document, folder: Path) -> Document:
    unused = read_unused(folder)
    options = unused.options if unused else ()
    json = document.json | {"unused_options": [each.model_dump() for each in options]}
    if not unused or not options:
        return replace(document, json=json)
    actions = first_few([each.name for each in options if not each.is_card], _MOST_NAMED)
    cards = first_few([each.name for each in options if each.is_card], _MOST_NAMED)
    kinds = (
        f"{what}: {names}." for what, names in [("Actions", actions), ("Cards", cards)] if names
    )
    note = (
        f"The {listed(unused.players)} players never or hardly ever took some options, so this "
        f"report cannot judge the rules for those. {' '.join(kinds)}"
    )
    exhibit = Exhibit(
        "unused-options",
        "Options that the players never or hardly ever took",
        Table(
            ("Action or card", "Times offered", "Times taken"),
            [(each.name, f"{each.offered:,}", f"{each.taken:,}") for each in options],
        ),
        note=f"Counted in the first {counted(unused.games, 'game')}, wherever a player had a "
        "choice. Such an option may be poor, or these players may not know how to use it.",
    )
    return replace(
        document,
        notes=[*document.notes, note],
        sections=lambda: [*document.sections(), Section("Options not taken", [exhibit])],
        json=json | {"notes": [*json.get("notes", ()), note]},
    )
