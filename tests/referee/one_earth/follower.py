"""Sets the referee beside a compiled game of One Earth."""

from tippingpoint.simcore.games.one_earth.state import Phase

from . import point_views, views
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
        self._cards = views.CompiledCards(self._glossary, playthrough, self.match.rules)
        return Referee(self._values, self._faces, Dealer(self._glossary, playthrough))

    def move_of(self, action):
        return self._glossary.move(action)

    def asked_in(self, state):
        return TOPICS[state.phase], None if state.phase == Phase.AUTOMATIC else state.seat

    def compare_states(self, playthrough, referee):
        state, players = playthrough.state, self._values.players
        compare(views.compiled_markers(state, players), views.referee_markers(referee))
        if self._cards.have_moved() or playthrough.is_over:
            compare(self._cards.read(), views.referee_cards(referee.table))
        if referee.table.scores_points:
            point_views.compare_step(self._glossary, playthrough, referee.table)
        if not playthrough.is_over:
            compare(views.compiled_standing(state, players), views.referee_standing(referee.table))

    def compare_results(self, playthrough, referee):
        compare(
            views.compiled_result(playthrough, self._values.players), views.referee_result(referee)
        )
        if referee.table.scores_points:
            point_views.compare_totals(self._glossary, playthrough.state, referee.table)
