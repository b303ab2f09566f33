"""Plays a compiled game with a referee beside it, and stops at the first disagreement."""

from abc import ABC, abstractmethod

from tippingpoint.simcore.engine.match import Playthrough

from .protocol import FoulError

# An action's fields, as simcore/contract/actions.py draws them.
KINDS, CARDS = 2**16, 2**12
OUT_OF_THE_DECK = 2**31 - 1
MOST_STEPS = 50_000


class MismatchError(AssertionError):
    pass


class BaseFollower(ABC):
    def __init__(self, match):
        self.match = match

    @abstractmethod
    def start(self, playthrough):
        """A referee for the game that has just been set up."""

    @abstractmethod
    def move_of(self, action):
        """A compiled action in the referee's words."""

    @abstractmethod
    def asked_in(self, state):
        """The topic of a compiled state's question, and the seat that must answer it."""

    @abstractmethod
    def compare_states(self, playthrough, referee):
        """Called after set-up and after every step."""

    @abstractmethod
    def compare_results(self, playthrough, referee):
        """Called when the compiled game is over."""

    def follow(self, game, chooser=None):
        """Returns how often each rare rule applied.

        `chooser(moves, table)` picks one of the moves, in place of the match's players.
        """
        playthrough = Playthrough(self.match, game)
        step, move = 0, "set-up"
        try:
            referee = self.start(playthrough)
            self.compare_states(playthrough, referee)
            while not playthrough.is_over:
                action = playthrough.choose()
                actions = self._compare_questions(playthrough, referee.question)
                move = self.move_of(action)
                if chooser and len(actions) > 1:
                    move = chooser(list(referee.question.moves), referee.table)
                step += 1
                if step > MOST_STEPS:
                    raise FoulError("the game seems endless")
                playthrough.apply(actions[move])
                referee.make(move)
                self.compare_states(playthrough, referee)
            self.compare_results(playthrough, referee)
        except FoulError as foul:
            where = f"{self.match.rules}, seed {self.match.seed}, game {game}"
            raise MismatchError(f"{where}, after step {step} ({move}): {foul}") from None
        referee.table.seen.update(games=1, steps=step)
        return referee.table.seen

    def _compare_questions(self, playthrough, question):
        """Returns the action for each legal move."""
        if question is None:
            raise FoulError("the kernel plays on, but the referee's game is over")
        options = playthrough.options
        actions = {self.move_of(action): action for action in options}
        topic, seat = self.asked_in(playthrough.state)
        compare(
            {
                "question": topic,
                "seat to move": seat,
                "legal moves": set(actions),
                "number of legal moves": len(options),
            },
            {
                "question": question.topic,
                "seat to move": question.seat,
                "legal moves": set(question.moves),
                "number of legal moves": len(question.moves),
            },
        )
        return actions


def words(member):
    return member.name.lower().replace("_", " ")


def fields_of(action):
    """Its kind, card, target and number."""
    rest, kind = divmod(action, KINDS)
    rest, card = divmod(rest, CARDS)
    number, target = divmod(rest, CARDS)
    return kind, card, target, number


def compare(kernel, referee):
    """Each maps the names of facts to their values."""
    if kernel != referee:
        facts = [fact for fact in kernel if kernel[fact] != referee[fact]]
        raise FoulError("; ".join(_difference(fact, kernel[fact], referee[fact]) for fact in facts))


def _difference(fact, kernel, referee):
    if isinstance(kernel, set):
        extra, missing = sorted(kernel - referee), sorted(referee - kernel)
        return f"{fact}: only the kernel has {extra}, only the referee {missing}"
    return f"{fact}: the kernel has {kernel}, the referee {referee}"
