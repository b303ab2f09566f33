"""Sets the referee beside a compiled game of Climatic Crisis."""

from tippingpoint.simcore.games.climatic_crisis.state import Phase

from . import views
from .rulebook.game import Referee
from .translation import Dealer, Glossary, plain_rules
from referee.following import BaseFollower, compare, words

TOPICS = {phase.value: words(phase) for phase in Phase}


class Follower(BaseFollower):
    """The referee judges `match` by `rules`, which are the match's own unless given."""

    def __init__(self, match, rules=None):
        super().__init__(match)
        rules = rules or match.rules
        self._glossary = Glossary(match.rules)
        self._values, self._faces = plain_rules(rules), rules.book.decks

    def start(self, playthrough):
        return Referee(self._values, self._faces, Dealer(self._glossary, playthrough.state))

    def move_of(self, action):
        return self._glossary.move(action)

    def asked_in(self, state):
        is_automatic = state.phase == Phase.AUTOMATIC and state.seat == state.active
        return TOPICS[state.phase], None if is_automatic else state.seat

    def compare_states(self, playthrough, referee):
        state, table, board = playthrough.state, referee.table, referee.table.board
        compare(views.compiled_board(state, board.layout.height), views.referee_board(board))
        compare(views.compiled_markers(state, self._values.players), views.referee_markers(referee))
        compare(views.compiled_decks(state, self._glossary), views.referee_decks(table))
        if not playthrough.is_over:
            compare(views.compiled_business(state), views.referee_business(table))

    def compare_results(self, playthrough, referee):
        compiled = views.compiled_result(playthrough.outcome(), self._values.players)
        compare(compiled, views.referee_result(referee))
