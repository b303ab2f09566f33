"""Playing one game a step at a time, and checking each step."""

import math
from collections.abc import Callable
from typing import Any, NoReturn

import numpy as np

from ....simcore.contract.actions import MAX_OPTIONS, Options, kind_of, number_of
from ....simcore.contract.phrases import player
from ....simcore.contract.records import Outcome
from ....simcore.engine.match import Match, Playthrough
from ....simcore.errors import InputError
from ....simcore.kit.leaks import LeakFinder
from ....simcore.usercode.explaining import failure_text
from .faults import Check, FaultError
from .secrets import Secrets

# A check of one game's own, such as that no card is lost. It gets a state and a hidden record.
Invariant = Callable[[Any, Any], None]


class Follower:
    def __init__(self, match: Match, game: int) -> None:
        self._match, self._game, self._rules = match, game, match.rules
        self.steps = 0
        plugin = match.rules.game.plugin
        self._leaks = LeakFinder(plugin) if plugin else None
        self._doing = "`setup`"

    def follow(
        self,
        most_steps: int,
        secrets: Secrets | None = None,
        invariant: Invariant = lambda state, hidden: None,
    ) -> Outcome | None:
        """The outcome, if the game ends in time. Without `secrets` it only looks for a failure."""
        try:
            playthrough = Playthrough(self._match, self._game)
            if secrets:
                self._check_unseen_cards(playthrough, None)
            while True:
                self._check_state(playthrough.state)
                invariant(playthrough.state, playthrough.hidden)
                if playthrough.is_over:
                    self._doing = "Scoring the game"
                    return playthrough.outcome()
                if self.steps == most_steps:
                    return None
                self._check_options(playthrough.state)
                if secrets:
                    self._step_closely(playthrough, secrets, invariant)
                else:
                    self._apply(playthrough, self._choose(playthrough))
        except (FaultError, InputError):
            raise
        except Exception as error:
            check = Check.ENDS if isinstance(error, TimeoutError) else Check.BOUNDS
            self._fail(check, f"{self._doing} failed: {failure_text(error)}")

    def _fail(self, check: Check, text: str) -> NoReturn:
        raise FaultError(check, text, self._game, self.steps)

    def _check_state(self, state: Any) -> None:
        rules = self._rules
        if not 0 <= state.end <= len(rules.game.all_endings):
            self._fail(Check.BOUNDS, f"state.end is {state.end}, which is none of the endings.")
        if not state.end and not 0 <= state.seat < rules.players:
            self._fail(Check.BOUNDS, f"state.seat is {state.seat}, which is not at the table.")

    def _check_options(self, state: Any) -> None:
        game, options, self._doing = self._rules.game, Options(), "`legal`"
        game.entries["legal"](state, self._rules.record, options)
        actions, who = options.actions[: options.count], player(state.seat)
        if not 0 < options.count < MAX_OPTIONS:
            self._fail(
                Check.LEGAL,
                f"{who} is to move, but `legal` offers nothing. Offer an action that passes, or "
                "end the game before this point.",
            )
        kinds = list(game.actions or ())
        for action in actions if kinds else ():
            if kind_of(action) not in kinds:
                self._fail(Check.LEGAL, f"`legal` offers {kind_of(action)}, an unnamed action.")
        if len(set(actions)) < len(actions):
            twice = next(action for action in actions if actions.count(action) > 1)
            name = game.actions(kind_of(twice)).name if game.actions else kind_of(twice)
            self._fail(
                Check.LEGAL,
                f"`legal` offers {who} the action {name} with the number {number_of(twice)} "
                "twice, so random play would favour it. Offer each action once.",
            )

    def _choose(self, playthrough: Playthrough) -> int:
        self._doing = "The strategy"
        return playthrough.choose()

    def _apply(self, playthrough: Playthrough, action: int) -> None:
        self._doing, self.steps = "`apply`", self.steps + 1
        playthrough.apply(action)

    def _step_closely(self, true: Playthrough, secrets: Secrets, invariant: Invariant) -> None:
        again, guessed, self._doing = true.copy(), true.copy(), "`redeal`"
        guessed.hidden = secrets.guess(true.state, true.hidden, self._game, self.steps)
        self._doing = "After a redeal, the game"
        invariant(guessed.state, guessed.hidden)
        # A strategy that skipped an option, or read an old score, would now meet a NaN.
        np.frombuffer(again.workspace.scores, float)[:] = math.nan  # type: ignore[call-overload]
        action = self._choose(true)
        if self._choose(again) != action or again.options != true.options:
            self._fail(Check.REPEATABLE, "Asked twice in one position, a player chose differently.")
        if self._choose(guessed) != action:
            self._fail(Check.HIDDEN, "A strategy's choice changes with what is hidden from it.")
        self._apply(true, action)
        again.apply(action)
        if secrets.used(again.state, again.hidden) != secrets.used(true.state, true.hidden):
            self._fail(
                Check.REPEATABLE,
                "Played twice from one position, this action had two results. Take all chance "
                "from the hidden record, and keep nothing in global variables.",
            )
        self._doing = "With the secrets that `redeal` guessed, `apply`"
        guessed.apply(action)
        self._check_unseen_cards(true, action)

    def _check_unseen_cards(self, playthrough: Playthrough, action: int | None) -> None:
        self._doing = "With two unseen cards exchanged, the game"
        if self._leaks and (leak := self._leaks.leak_in(playthrough, action)):
            self._fail(Check.HIDDEN, leak)
