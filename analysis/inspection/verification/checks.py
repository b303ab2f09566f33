"""Every check, on one match: a few games followed closely, then many at full speed."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from ....simcore.contract.records import STALLED
from ....simcore.engine.loop import MOST_STEPS_IN_A_ROUND
from ....simcore.engine.match import Chunk, Match, Playthrough
from ....simcore.errors import RunError
from ....simcore.registry import game_in
from ....simcore.rules.ruleset import RuleSet
from ....simcore.runs.manifest import StoredPlayer
from ....strategies.lineup import restored
from ..narration import MOST_STEPS_TOLD
from .faults import Check, FaultError
from .following import Follower, Invariant
from .secrets import Secrets

CLOSE_STEPS = 2000
_MOST_FOLLOWED = 60
_MOST_CLOSE_STEPS_IN_A_GAME = 500
# Once the close steps are spent, this many of each opening still show how its secrets were dealt.
_OPENING_STEPS = 3
_STEPS_THAT_SHOW_AN_IDLE_SEAT = 5000
_STEPS_THAT_SHOW_A_STALL = 200
_LARGEST_CHUNK = 256


def check_match(
    match: Match,
    games: int,
    *,
    may_stall: bool,
    close_steps: int = CLOSE_STEPS,
    invariant: Invariant = lambda state, hidden: None,
) -> int:
    """Raises FaultError at the first fault. Returns how many games stalled, if they may."""
    match.warm_up()
    match.rules.game.entries["redeal"].ready()
    secrets = Secrets(match.rules)
    followed: dict[int, Any] = {}
    for game in range(min(games, _MOST_FOLLOWED)):
        follower = Follower(match, game)
        most = min(max(close_steps, _OPENING_STEPS), _MOST_CLOSE_STEPS_IN_A_GAME)
        followed[game] = follower.follow(most, secrets, invariant)
        close_steps -= follower.steps
    secrets.judge()
    reloaded, stalled = _read_again(match), 0
    for numbers in _growing_chunks(games):
        chunk = _played(match, numbers)
        for game, outcome in zip(chunk.games, chunk.outcomes, strict=True):
            if (alone := followed.get(game)) and bytes(alone) != outcome.tobytes():
                raise _unrepeatable(game, "went one way alone, and another among other games")
        stalls = chunk.outcomes["end"] == STALLED
        if stalls.any() and not may_stall:
            raise _stall(match, chunk.games[stalls.argmax()])
        stalled += int(stalls.sum())
        _check_same(chunk, _played(match, chunk.games), "went two ways when played twice")
        if reloaded and numbers.start < _MOST_FOLLOWED:
            _check_same(chunk, _played(reloaded, chunk.games), "changed when the file was reread")
    return stalled


def idle_seats(match: Match, games: int) -> list[int]:
    """Those that have no move in the first games, which must already have been checked."""
    idle, steps = set(range(match.rules.players)), 0
    for game in range(games):
        playthrough = Playthrough(match, game)
        while not playthrough.is_over:
            idle.discard(playthrough.state.seat)
            if not idle or steps == _STEPS_THAT_SHOW_AN_IDLE_SEAT:
                return sorted(idle)
            playthrough.step()
            steps += 1
    return sorted(idle)


def _growing_chunks(games: int) -> Iterator[range]:
    """A game that never ends is slow to play, so the first few are played by themselves."""
    waiting = range(games)
    while waiting:
        size = min(waiting.start + 1, _LARGEST_CHUNK)
        yield waiting[:size]
        waiting = waiting[size:]


def _played(match: Match, games: range) -> Chunk:
    try:
        return match.play(games)
    except RunError as error:
        failure = error
    for game in games:
        try:
            match.play(range(game, game + 1))
        except RunError as error:
            raise _retraced(match, game, error) from None
    raise _unrepeatable(games.start, f"or one after it failed, but not a second time ({failure})")


def _retraced(match: Match, game: int, error: RunError) -> FaultError:
    follower = Follower(match, game)
    if "million steps" in str(error):
        text = (
            f"One round went on for {MOST_STEPS_IN_A_ROUND:,} actions. Does `apply` ever call "
            "kit.end_turn or kit.end_game?"
        )
        return FaultError(Check.ENDS, text, game, _STEPS_THAT_SHOW_A_STALL)
    follower.follow(MOST_STEPS_TOLD)
    return FaultError(Check.BOUNDS, str(error), game, follower.steps)


def _stall(match: Match, game: int) -> FaultError:
    text = (
        f"This game was still going after {match.rules.record.max_rounds:,} rounds. Either it "
        "can get stuck or never reaches kit.end_game, or max_rounds is too low for it."
    )
    return FaultError(Check.ENDS, text, game, _STEPS_THAT_SHOW_A_STALL)


def _check_same(one: Chunk, other: Chunk, what: str) -> None:
    differs = one.outcomes != other.outcomes
    if differs.any():
        raise _unrepeatable(one.games[differs.argmax()], what)


def _unrepeatable(game: int, what: str) -> FaultError:
    text = (
        f"Game {game} {what}. Take all chance from kit.roll and the decks: none from `random`, "
        "NumPy or the clock, not even at the top of the file."
    )
    return FaultError(Check.REPEATABLE, text, game, MOST_STEPS_TOLD)


def _read_again(match: Match) -> Match | None:
    """The same match from a second reading of its file, as tomorrow's replay would make it."""
    rules, plugin = match.rules, match.rules.game.plugin
    if plugin is None:
        return None
    # A file is run once for each path, so this names the same one in another way.
    folder = plugin.path.parent
    game = game_in(replace(plugin, path=folder / ".." / folder.name / plugin.path.name))
    again = RuleSet(replace(rules.book, game=game), rules.mode, rules.players, rules.origin)
    players = [restored(again, player) for player in StoredPlayer.lineup_of(match)]
    return replace(match, rules=again, players=players)
