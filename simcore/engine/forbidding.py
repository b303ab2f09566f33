"""Finding the games that would go differently if a card were forbidden to one player.

Until a choice differs, a game without the card is the game with it. So one pass over the usual
games, which also asks for each choice without each card on offer, answers for all the cards.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated

import numpy as np
from numpy.typing import NDArray

from ..compiled.kernels import Entry, array_type, kernel
from ..compiled.records import Record
from ..contract.actions import NO_CARD, Options, card_of
from ..contract.records import PLAYING, GameRules, GameState
from .loop import Chooser, Plan, Workspace, advance, begin, choose
from .match import Match, Playthrough

Cards = Annotated[NDArray[np.int64], array_type("int64", 1)]
Flags = Annotated[NDArray[np.int8], array_type("int8", 2)]


@kernel
def _is_offered(options: Options, card: int) -> bool:
    found = False
    for option in range(options.count):
        found |= card_of(options.actions[option]) == card
    return found


def _find_changed(
    plan: Plan,
    workspace: Workspace,
    state: GameState,
    hidden: Record,
    rules: GameRules,
    first_chooser: Chooser,
    cards: Cards,
    changed: Flags,
) -> None:
    first = workspace.game
    for game in range(changed.shape[1]):
        workspace.game = first + game
        begin(plan, workspace, state, hidden, rules)
        while state.end == PLAYING:
            seat = state.seat
            decisions, choices = workspace.decisions, workspace.choices_made[seat]
            action = choose(plan, workspace, state, hidden, rules)
            if workspace.decisions > decisions and workspace.player[seat] == 0:
                # Each choice leaves the options whole but for its own card, which is done with.
                for row in range(len(cards)):
                    if not changed[row, game] and _is_offered(workspace.options, cards[row]):
                        workspace.decisions, workspace.choices_made[seat] = decisions, choices
                        first_chooser.forbidden_card = cards[row]
                        other = choose(plan, workspace, state, hidden, rules)
                        # With one option left it is no decision, which shifts the later noise.
                        changed[row, game] = other != action or workspace.decisions == decisions
                first_chooser.forbidden_card = NO_CARD
                workspace.decisions, workspace.choices_made[seat] = decisions + 1, choices + 1
            advance(plan, workspace, state, hidden, rules, action)


FIND_CHANGED = Entry(_find_changed, "the trial of cards", writes=(1, 2, 3, 5))


def changed_by_forbidding(
    match: Match, games: range, cards: Sequence[int]
) -> dict[int, NDArray[np.bool_]]:
    """For each card, which `games` change if the line-up's first player may not take it.

    Nobody may look ahead, and the games must be known to end.
    """
    distinct = np.unique(np.array(cards, np.int64))
    # A copy, since its plan is written to and other threads play from the original.
    own, changed = replace(match), np.zeros((len(distinct), len(games)), np.int8)
    Playthrough(own, games.start).run(FIND_CHANGED, own.plan.choosers[0], distinct, changed)
    return dict(zip(distinct.tolist(), changed != 0, strict=True))
