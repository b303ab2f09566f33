"""What a replay says of the board, after a house rule has acted in Earth Rising."""

from collections.abc import Iterator

from ....contract.phrases import sentences
from ..narration import Narrator
from ..state import OFF_BOARD, UNSUSTAINABLE, State


def markers(narrator: Narrator, before: State, after: State) -> str:
    words = narrator.words
    strikes = _strikes(narrator, before, after)
    return sentences(*strikes, *words.upheavals(before, after), words.changes(before, after))


def _strikes(narrator: Narrator, before: State, after: State) -> Iterator[str]:
    """The verb `draw` resolves a whole Strike within one step."""
    if not (count := after.history.strikes - before.history.strikes):
        return
    yield f"The Status Quo Strikes{f' {count} times' if count > 1 else ''} during the draw!"
    for side, heading in (UNSUSTAINABLE, "Now Unsustainable"), (OFF_BOARD, "Now off the board"):
        sides = enumerate(zip(before.side, after.side, strict=True))
        if changed := [practice for practice, (old, new) in sides if old != new == side]:
            yield f"{heading}: {narrator.words.cards(changed)}."
