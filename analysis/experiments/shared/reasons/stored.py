"""What an explanation found, as it is kept. It holds its titles, so it is told without the game."""

from typing import Literal

from .....simcore.contract.outline import Stored
from ....statistics.intervals import Estimate

FORMAT = 1
# The questions: which games are lost, which have one ending, and which player wins.
Asked = Literal["lost", "ending", "winner"]


class Subject(Stored):
    """Something that is counted. Subjects with one `topic` tell much the same story.

    A supply of cards has so many `copies`, which go by the action `taken_by`. A `card` is one that
    players take.
    """

    key: str
    kind: Literal["action", "amount", "supply"]
    title: str
    topic: str
    per_seat: bool = False
    deck: str = ""
    card: str = ""
    copies: int = 0
    taken_by: str = ""


class Pattern(Stored):
    """That a subject is at least `level`, or else at most that, after a round or at the end."""

    subject: Subject
    round: int | None
    level: float
    at_least: bool


class Reason(Stored):
    """A pattern that held up.

    Every figure is from games that did not suggest the pattern, and that outlast its round.
    `going_on` is the share of games that do, and `share` how common the pattern is among them.
    `with_it` and `without` are how often the outcome follows. `gap` compares like with like, and
    its interval allows for all that was checked. `gone` says how often a supply is out by the end,
    in the games with the outcome and in the others.
    """

    pattern: Pattern
    going_on: float
    share: float
    with_it: float
    without: float
    gap: Estimate
    is_the_ending: bool = False
    gone: tuple[float, float] | None = None


class Question(Stored):
    """One outcome, and the reasons that were found for it.

    `rate` is how common the outcome is. By round, `foreseen` is how often it can be told, and
    `over` the share of games that have ended.
    """

    asked: Asked
    ending: str = ""
    rate: float
    reasons: tuple[Reason, ...]
    foreseen: dict[int, Estimate]
    over: dict[int, float]


class Habit(Stored):
    """The mean of a subject at the end of the game, for some players and for the others."""

    subject: Subject
    own: float
    others: float


class Profile(Stored):
    """The winners, a seat or a role. `points` are theirs and the others', by source."""

    grouping: Literal["winner", "seat", "role"]
    label: str
    wins: float
    is_uneven: bool
    habits: tuple[Habit, ...]
    points: dict[str, tuple[float, float]]


class TypicalGame(Stored):
    ending: str
    game: int
    summary: str


class Explanation(Stored):
    """Why the first so many `games` of a match went as they did. Its folder `held` so many.

    In a game of `pure_luck`, no choice mattered.
    """

    format: int = FORMAT
    games: int
    held: int
    pure_luck: bool
    questions: tuple[Question, ...]
    profiles: tuple[Profile, ...]
    typical: tuple[TypicalGame, ...]
