"""A person in one seat of a game. The terminal and the workbench both play through this."""

import random
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import cycle, islice

from ...simcore.compiled.records import copy_of
from ...simcore.contract.scene import Offer, Scene
from ...simcore.engine.loop import refuse_endless_round
from ...simcore.engine.match import Match, Playthrough
from ...simcore.errors import InputError
from ...simcore.rules.ruleset import RuleSet
from ...strategies.lineup import default_strategy, line_up

_DEALS = 1_000_000


@dataclass(frozen=True)
class Told:
    """One step of the game. `seat` counts from 0."""

    round: int
    seat: int
    text: str


@dataclass(frozen=True)
class Position:
    """All that the person may see now. `hint` is the place of the offer that the bot would take.

    `log` is the whole game so far, and its last `unseen` steps came after the person's last move.
    Once the game is over, there is an `ending` and nothing is offered.
    """

    round: int
    scene: Scene
    log: Sequence[Told]
    unseen: int
    question: str = ""
    offers: Sequence[Offer] = ()
    hint: int = 0
    ending: str = ""


def new_deal() -> int:
    """Short enough to note down."""
    return random.randrange(_DEALS)


def seated_match(rules: RuleSet, opponents: Sequence[str], seed: int) -> Match:
    """The first place gives the hints, and plays like the first of the `opponents`."""
    named = list(opponents) or [default_strategy(rules.game)]
    if len(named) > max(rules.players - 1, 1):
        raise InputError(
            f"{len(named)} strategies were named, but you take one of the {rules.players} seats."
        )
    places = [named[0], *islice(cycle(named), rules.players - 1)]
    return Match(rules, line_up(rules, places), seed)


class Session:
    """Game number `game` of a `seated_match`, with a person in `seat`, counted from 0.

    The position follows from the `moves`, which are places in the lists of offers. A step with
    only one option is played without asking.
    """

    def __init__(self, match: Match, game: int, seat: int, moves: Iterable[int] = ()) -> None:
        if not 0 <= seat < match.rules.players:
            raise InputError(f"The seat must be from 1 to {match.rules.players}, not {seat + 1}.")
        self.match, self.game, self.seat = match, game, seat
        self._narrator = match.rules.game.narrator(match.rules)
        others = iter(range(1, match.rules.players))
        self._places = [0 if at == seat else next(others) for at in range(match.rules.players)]
        self._replay(moves)

    @property
    def strategies(self) -> list[str]:
        """By seat. The person's is the one that gives the hints."""
        return [self.match.players[place].label for place in self._places]

    def position(self) -> Position:
        playthrough, narrator = self._playthrough, self._narrator
        state = playthrough.state
        seen = state.round, narrator.scene(state), list(self._log), len(self._log) - self._seen
        if playthrough.is_over:
            return Position(*seen, ending=narrator.ending(state, playthrough.outcome()))
        offers = [narrator.offer(state, action) for action in self._options]
        return Position(*seen, narrator.question(state), offers, self._hint)

    def move(self, place: int) -> None:
        if not 0 <= place < len(self._options):
            raise InputError(f"Choose a number from 1 to {len(self._options)}.")
        self.moves.append(place)
        self._seen = len(self._log)
        with self._naming_failures():
            self._apply(self._options[place])
            self._play_others()

    def undo(self) -> None:
        """Take back the last move. The deal is the same, so the same move gives the same game."""
        self._replay(self.moves[:-1])

    def _replay(self, moves: Iterable[int]) -> None:
        self._playthrough = Playthrough(self.match, self.game)
        self._playthrough.workspace.player[: len(self._places)] = self._places
        self.moves: list[int] = []
        self._log: list[Told] = []
        self._seen = 0
        with self._naming_failures():
            self._play_others()
        for place in moves:
            self.move(place)

    @contextmanager
    def _naming_failures(self) -> Iterator[None]:
        try:
            yield
        except InputError:
            raise
        except Exception as error:
            raise self.match.failure(self._playthrough.workspace, error) from error

    def _play_others(self) -> None:
        playthrough, steps = self._playthrough, 0
        self._options: list[int] = []
        while not playthrough.is_over:
            action = playthrough.choose()
            # Two copies of a card may be offered as one action twice.
            options = list(dict.fromkeys(playthrough.options))
            if playthrough.state.seat == self.seat and len(options) > 1:
                self._options, self._hint = options, options.index(action)
                return
            self._apply(action)
            refuse_endless_round(steps := steps + 1)

    def _apply(self, action: int) -> None:
        before = copy_of(self._playthrough.state)
        self._playthrough.apply(action)
        if text := self._narrator.step_seen_by(self.seat, before, action, self._playthrough.state):
            self._log.append(Told(before.round, before.seat, text))
