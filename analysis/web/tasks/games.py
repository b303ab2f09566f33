"""Single games: one to step through under each rule set, and one with a person in a seat."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from ....simcore.compiled.records import copy_of
from ....simcore.contract.scene import Scene
from ....simcore.engine.match import Match, Playthrough
from ....simcore.rules.ruleset import RuleSet
from ....simcore.usercode.explaining import failure_text
from ...inspection.find import find_document
from ...inspection.play import Position, Session, seated_match
from ...runner.request import DEFAULT_SEED
from ...storage.experiment import is_experiment
from ..worker import Channel
from .figures import AFTER, BEFORE
from .sides import Inputs, Sides, compiled

MOST_STEPS = 5_000
PICKS = {
    "typical": "Most typical",
    "closest": "Closest",
    "lopsided": "Most lopsided",
    "shortest": "Shortest",
    "longest": "Longest",
}
_MOST_FOUND = 5
# The rules of the game in hand, which must not follow the files as they are saved.
_BEGUN_UNDER: dict[str, RuleSet] = {}


@dataclass(frozen=True)
class Search:
    """What `find` is asked for. "" is any."""

    ending: str = ""
    winner: str = ""
    happened: str = ""
    pick: str = "typical"


@dataclass(frozen=True)
class Matches:
    """`games` gives a summary of each of the first few, by its number."""

    searched: int
    matching: int
    games: dict[int, str]


@dataclass(frozen=True)
class Frame:
    """A step, and the table after it. The set-up is in round 0."""

    round: int
    text: str
    scene: Scene


@dataclass(frozen=True)
class Replay:
    """One deal, as each rule set played it. Each side's last frame is how the game ended."""

    game: int
    round_word: str
    sides: dict[str, list[Frame]]


@dataclass(frozen=True)
class PlayRequest:
    """A person's game, under the rules of `inputs`. `seat` counts from 0."""

    inputs: Inputs
    seat: int
    opponents: Sequence[str]
    game: int
    moves: tuple[int, ...] = ()


@dataclass(frozen=True)
class PlayState:
    request: PlayRequest
    position: Position
    strategies: list[str]
    round_word: str


def find(channel: Channel, folder: Path, search: Search) -> Matches:
    """Search the games of a finished result, as they went under the edited rules."""
    with channel.slowly("Looking through the games."):
        found = find_document(
            folder,
            ending=search.ending or None,
            winner=search.winner or None,
            happened=search.happened or (),
            pick=search.pick,
            limit=_MOST_FOUND,
            variant=1 if is_experiment(folder) else None,
        )
    games = {game["game"]: game["summary"] for game in found["games"]}
    return Matches(found["searched"], found["matching"], games)


def tell(channel: Channel, inputs: Inputs, game: int) -> Replay:
    sides = Sides(inputs)
    played = {BEFORE: sides.before, AFTER: sides.after} if sides.variant else {AFTER: sides.after}
    frames = {
        name: list(_frames(sides.match(channel, rules), game)) for name, rules in played.items()
    }
    return Replay(game, sides.after.readings.round_word, frames)


def _frames(match: Match, game: int) -> Iterator[Frame]:
    narrator, playthrough = match.rules.game.narrator(match.rules), Playthrough(match, game)
    state = playthrough.state
    yield (frame := Frame(0, "The game is set up.", narrator.scene(state)))
    try:
        for _ in range(MOST_STEPS):
            if playthrough.is_over:
                scene = narrator.scene(state)
                ending = without_picture(narrator.ending(state, playthrough.outcome()), scene)
                yield Frame(state.round, ending, scene)
                return
            before, action = copy_of(state), playthrough.choose()
            playthrough.apply(action)
            if text := narrator.step_seen_by(before.seat, before, action, state):
                yield (frame := Frame(before.round, text, narrator.scene(state)))
        last_words = f"The game goes on, but only its first {MOST_STEPS:,} actions are shown."
    except Exception as error:
        last_words = f"Here the game failed: {failure_text(error)}"
    yield replace(frame, text=last_words)


def without_picture(text: str, scene: Scene) -> str:
    return text.partition("\n")[0] if scene.tiles else text


def _seated(sides: Sides) -> RuleSet:
    return sides.seating.rules_from(sides.after)


def sit(channel: Channel, request: PlayRequest) -> PlayState:
    """Play a person's game up to their next move. It is replayed, so it outlives the process."""
    began = repr(request.inputs)
    if (rules := _BEGUN_UNDER.get(began)) is None:
        _BEGUN_UNDER.clear()
        rules = _BEGUN_UNDER[began] = _seated(Sides(request.inputs))
    with channel.slowly("Getting the players ready."):
        match = seated_match(rules, request.opponents, DEFAULT_SEED)
    session = Session(compiled(channel, match), request.game, request.seat, request.moves)
    position = session.position()
    position = replace(position, ending=without_picture(position.ending, position.scene))
    return PlayState(request, position, session.strategies, rules.readings.round_word)
