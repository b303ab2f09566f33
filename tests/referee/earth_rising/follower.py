"""Sets the referee beside a compiled game of Earth Rising."""

from tippingpoint.simcore.games.earth_rising.state import Phase

from . import views
from .rulebook.game import Referee
from .translation import Dealer, Glossary, every_card, plain_rules
from referee.following import BaseFollower, compare, words

TOPICS = {phase.value: words(phase) for phase in Phase}


class Follower(BaseFollower):
    """The referee judges `match` by `rules`, which are the match's own unless given."""

    def __init__(self, match, rules=None):
        super().__init__(match)
        rules = rules or match.rules
        self._glossary, self._compiled_values = Glossary(match.rules), plain_rules(match.rules)
        self._values, self._cards = plain_rules(rules), every_card(rules)

    def start(self, playthrough):
        dealer = Dealer(self._glossary, playthrough, self._compiled_values)
        return Referee(self._values, self._cards, dealer)

    def move_of(self, action):
        return self._glossary.move(action)

    def asked_in(self, state):
        return TOPICS[state.phase], state.seat

    def compare_states(self, playthrough, referee):
        state, table, glossary = playthrough.state, referee.table, self._glossary
        board = views.compiled_board(state, glossary, self._compiled_values)
        compare(board, views.referee_board(referee))
        compare(
            views.compiled_cards(state, playthrough.hidden, glossary), views.referee_cards(table)
        )
        if not playthrough.is_over:
            compare(views.compiled_turn(state), views.referee_turn(table))

    def compare_results(self, playthrough, referee):
        result = views.compiled_result(playthrough.outcome(), self._values.players)
        compare(result, views.referee_result(referee))
