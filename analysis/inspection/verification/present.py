"""What `verify-game` prints."""

from typing import Any

from ....simcore.errors import listed
from ....simcore.shell import command
from ...formatting import counted
from ...reports.terminal import print_table, say
from .faults import PROMISES
from .stored import Verification


def verification_document(found: Verification) -> dict[str, Any]:
    described = found.model_dump(mode="json", include={"tables", "notes", "fault"})
    return {"passed": found.passed, **described, "out": found.folder and str(found.folder)}


def print_verification(found: Verification) -> None:
    if fault := found.fault:
        say(f"{found.title} fails the check that it {PROMISES[fault.check]}.", "bold")
        say(fault.text, indent=2)
        say(
            f"Seen in game {fault.game} of the {fault.mode} mode, with "
            f"{counted(fault.players, 'player')} ({listed(fault.strategies)})."
        )
        if found.folder:
            say(f"Replay it: {command('replay', found.folder, fault.game)}")
        say(f"Check it again: {fault.command}")
    else:
        rows = (
            (each.mode, str(each.players), listed(each.strategies), f"{each.games:,}")
            for each in found.tables
        )
        print_table(("Mode", "Players", "Strategies", "Games"), rows)
        say(f"No fault found. In these games {found.title} {listed(PROMISES.values())}.", "bold")
    for each in found.tables:
        if each.stalled:
            say(
                f"With {each.players} {listed(each.strategies)} players in the {each.mode} mode, "
                f"{each.stalled:,} of {each.games:,} games stalled at max_rounds."
            )
    for note in found.notes:
        say(note)
