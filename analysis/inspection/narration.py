"""One game, step by step, in its narrator's words."""

from typing import Any

from ...simcore.compiled.records import copy_of
from ...simcore.contract.phrases import player
from ...simcore.contract.records import NOBODY, Outcome
from ...simcore.engine.match import Match, Playthrough
from ...simcore.errors import InputError
from ...simcore.usercode.explaining import failure_text

# Endings of a replay, for a game that reached none of its own.
FAILED, UNFINISHED = "failed", "unfinished"
MOST_STEPS_TOLD = 100_000


def narrate_game(match: Match, game: int, most_steps: int = MOST_STEPS_TOLD) -> dict[str, Any]:
    """The document that `replay --json` prints. A game that fails is told up to its failure."""
    narration = _Narration(match)
    try:
        end = narration.play(game, most_steps)
    except InputError:
        raise
    except Exception as error:
        narration.fail(error)
        end = FAILED
    return {
        "title": match.rules.game.title,
        "round_word": match.rules.readings.round_word,
        "game": game,
        "end": end,
        "rounds": narration.steps[-1]["round"],
        "seats": narration.seats(),
        "steps": narration.steps,
    }


class _Narration:
    def __init__(self, match: Match) -> None:
        self._match, self._narrator = match, match.rules.game.narrator(match.rules)
        self._playthrough: Playthrough | None = None
        self._outcome = Outcome()
        # The state before the action that is being applied, and that action.
        self._applying: tuple[Any, int] | None = None
        self.steps: list[dict[str, Any]] = []

    def play(self, game: int, most_steps: int) -> str:
        playthrough = self._playthrough = Playthrough(self._match, game)
        state, played = playthrough.state, 0
        self._add(0, NOBODY, self._narrator.setup(state), state)
        while not playthrough.is_over:
            if played == most_steps:
                text = f"The game goes on, but only its first {played:,} actions are told."
                self._add(state.round, NOBODY, text, state)
                return UNFINISHED
            before, action = self._applying = copy_of(state), playthrough.choose()
            playthrough.apply(action)
            self._applying, played = None, played + 1
            if text := self._narrator.step(before, action, state):
                self._add(before.round, before.seat, text, state)
        self._outcome = playthrough.outcome()
        self._add(state.round, NOBODY, self._narrator.ending(state, self._outcome), state)
        return self._match.rules.game.all_endings[int(state.end) - 1].name

    def fail(self, error: Exception) -> None:
        if self._applying:
            state, action = self._applying
            doing = self._narrator.step(state, action, state) or f"{player(state.seat)} acts."
            self._add(state.round, state.seat, doing, state)
        last = self.steps[-1] if self.steps else {"round": 0, "state": {}}
        self.steps.append(
            last | {"seat": None, "text": f"Here the game failed: {failure_text(error)}"}
        )

    def seats(self) -> list[dict[str, Any]]:
        if self._playthrough is None:
            return []
        rules, roles = self._match.rules, self._playthrough.state.role
        return [
            {
                "seat": seat + 1,
                "strategy": self._match.players[self._playthrough.workspace.player[seat]].label,
                "role": rules.roles[roles[seat]] if 0 <= roles[seat] < len(rules.roles) else None,
                "win": int(self._outcome.win[seat]),
                "score": self._outcome.score[seat],
            }
            for seat in range(rules.players)
        ]

    def _add(self, round_number: int, seat: int, text: str, state: Any) -> None:
        who = None if seat == NOBODY else seat + 1
        snapshot = self._narrator.snapshot(state)
        self.steps.append({"round": round_number, "seat": who, "text": text, "state": snapshot})
