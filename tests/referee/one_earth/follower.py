"""Plays a compiled game with the referee beside it, and stops at the first disagreement."""

from tippingpoint.simcore.games.one_earth.state import Phase
from tippingpoint.simcore.match import Sitting

from . import views
from .rulebook.game import Referee
from .rulebook.questions import FoulError
from .translation import Dealer, Glossary, plain_rules, words

TOPICS = {phase.value: words(phase) for phase in Phase}


class MismatchError(AssertionError):
    pass


class Follower:
    """The referee judges `match` by `rules`, which are the match's own unless given."""

    def __init__(self, match, rules=None):
        rules = rules or match.rules
        self._match = match
        self._glossary = Glossary(match.rules)
        self._values, self._faces = plain_rules(rules), rules.book.decks

    def follow(self, game, chooser=None):
        """Returns how often each rare rule applied.

        `chooser(moves, table)` picks one of the moves, in place of the match's players.
        """
        sitting = Sitting(self._match, game)
        cards = views.CompiledCards(self._glossary, sitting, self._match.rules)
        step, move = 0, "set-up"
        try:
            referee = Referee(self._values, self._faces, Dealer(self._glossary, sitting))
            self._compare_states(sitting, cards, referee)
            while not sitting.is_over:
                action = sitting.choose()
                actions = self._compare_questions(sitting, referee.question)
                move = self._glossary.move(action)
                if chooser and len(actions) > 1:
                    move = chooser(list(referee.question.moves), referee.table)
                step += 1
                sitting.apply(actions[move])
                referee.make(move)
                self._compare_states(sitting, cards, referee)
            players = self._values.players
            compare(views.compiled_result(sitting, players), views.referee_result(referee))
        except FoulError as foul:
            where = f"{self._match.rules}, seed {self._match.seed}, game {game}"
            raise MismatchError(f"{where}, after step {step} ({move}): {foul}") from None
        referee.table.seen.update(games=1, steps=step)
        return referee.table.seen

    def _compare_states(self, sitting, cards, referee):
        state, players = sitting.state, self._values.players
        compare(views.compiled_markers(state, players), views.referee_markers(referee))
        compare(cards.read(), views.referee_cards(referee.table))
        if not sitting.is_over:
            compare(views.compiled_standing(state, players), views.referee_standing(referee.table))

    def _compare_questions(self, sitting, question):
        """Returns the action for each legal move."""
        state, options = sitting.state, sitting.options
        actions = {self._glossary.move(action): action for action in options}
        compare(
            {
                "question": TOPICS[state.phase],
                "seat to move": None if state.phase == Phase.AUTOMATIC else state.seat,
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


def compare(kernel, referee):
    if kernel != referee:
        facts = [fact for fact in kernel if kernel[fact] != referee[fact]]
        raise FoulError("; ".join(difference(fact, kernel[fact], referee[fact]) for fact in facts))


def difference(fact, kernel, referee):
    if isinstance(kernel, set):
        extra, missing = sorted(kernel - referee), sorted(referee - kernel)
        return f"{fact}: only the kernel has {extra}, only the referee {missing}"
    return f"{fact}: the kernel has {kernel}, the referee {referee}"
