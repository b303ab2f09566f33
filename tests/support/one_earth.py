"""Building One Earth positions by hand, and playing them through the compiled rules."""

from itertools import count

from tippingpoint.simcore.contract import decks
from tippingpoint.simcore.contract.actions import (
    Options,
    Scores,
    card_of,
    kind_of,
    number_of,
    target_of,
)
from tippingpoint.simcore.contract.records import NOBODY, Outcome
from tippingpoint.simcore.games.one_earth.projects import draw_project, place_project
from tippingpoint.simcore.games.one_earth.state import Do, Hidden, Phase, State
from tippingpoint.simcore.rules.loading import load_rules
from tippingpoint.strategies.lineup import read_player

BYSTANDERS = "Scientist", "Energy Tycoon", "Entertainer", "Environmentalist", "Diplomat"


class Position:
    """Seat 0 is about to spend, with empty tableaus, no currency and no Foreign Aid."""

    def __init__(self, *changes, mode="standard", players=None, leaders=BYSTANDERS):
        usual = [
            "starting_projects=0",
            "starting_currency=0",
            *["foreign_aid=off"] * (mode != "solo"),
        ]
        self.rules = load_rules("one-earth", mode=mode, players=players, changes=[*usual, *changes])
        self.record, self.entries = self.rules.record, self.rules.game.entries
        self.seats = range(self.rules.players)
        self.state, self.hidden = State(), Hidden()
        self.state.round = 1
        for seat in self.seats:
            roles = self.rules.roles
            self.state.role[seat] = roles.index(leaders[seat]) if roles else NOBODY
        self.entries["setup"](self.state, self.hidden, self.record, 0)
        self.state.phase = Phase.SPEND

    def set(self, **fields):
        for name, value in fields.items():
            if isinstance(value, list):
                getattr(self.state, name)[: len(value)] = value
            else:
                setattr(self.state, name, value)
        return self

    def __getattr__(self, name):
        value = getattr(self.state, name)
        return value if isinstance(value, int) else value[: len(self.seats)]

    def row(self, name, deck="projects"):
        return self.rules.names(deck).index(name)

    def _fetch(self, name, first_slot=0):
        stock, state = self.record.project_stock, self.state
        copies = [card for card in range(stock.size) if stock.row[card] == self.row(name)]
        for card in copies:
            if decks.take_out(self.hidden.projects, card):
                state.deck_size -= 1
                state.holdings[self.row(name)].in_deck -= 1
                return card
        slot = next(
            s for s in range(first_slot, self.record.market_size) if state.market[s] in copies
        )
        card, state.market[slot] = state.market[slot], draw_project(state, self.hidden, self.record)
        return card

    def give(self, seat, *names):
        """Put Projects in a tableau without moving any marker."""
        for name in names:
            self._fetch(name)
            place_project(self.state, self.record, seat, self.row(name))
        return self

    def show(self, *names):
        """Put Projects in the first market slots."""
        for slot, name in enumerate(names):
            card = self._fetch(name, first_slot=slot)
            displaced, self.state.market[slot] = self.state.market[slot], card
            decks.put_at_bottom(self.hidden.projects, displaced)
            self.state.deck_size += 1
            self.state.holdings[self.record.project_stock.row[displaced]].in_deck += 1
        return self

    def leave_in_deck(self, cards):
        while self.state.deck_size > cards:
            card = draw_project(self.state, self.hidden, self.record)
            self.state.holdings[self.record.project_stock.row[card]].boxed += 1
        return self

    def stack(self, kind, name):
        """Make `name` the next "warning" or "critical" event."""
        stock, drawn = getattr(self.record, f"{kind}_stock"), getattr(self.state, f"{kind}s_drawn")
        wanted = self.row(name, f"{kind}s")
        key = next(
            k for k in count() if stock.row[decks.top_of_small_deck(stock, drawn, k)] == wanted
        )
        setattr(self.hidden, f"{kind}_key", key)
        return self

    def _legal(self):
        options = Options()
        self.entries["legal"](self.state, self.record, options)
        return options

    def _describe(self, action):
        card = card_of(action) or target_of(action)
        if card:
            deck = list(self.rules.game.decks)[card // 256 - 1]
            return Do(kind_of(action)), self.rules.names(deck)[card % 256]
        return Do(kind_of(action)), number_of(action)

    def options(self, kind):
        """The cards, or else the numbers, with which this kind of action is legal."""
        legal = self._legal()
        described = map(self._describe, legal.actions[: legal.count])
        return [detail for found, detail in described if found == kind]

    def do(self, kind, detail=0):
        legal = self._legal()
        by_description = {self._describe(action): action for action in legal.actions[: legal.count]}
        self.entries["apply"](self.state, self.hidden, self.record, by_description[kind, detail])
        return self

    def each(self, *kinds):
        for kind in kinds:
            self.do(kind)
        return self

    def choice_of(self, strategy):
        player, legal, scores = read_player(self.rules, strategy), self._legal(), Scores()
        player.rate(self.state, self.record, player.weights, legal, scores)
        return self._describe(legal.actions[max(range(legal.count), key=scores.of.__getitem__)])

    def earn(self, seat):
        """Start the seat's turn, and return what its currency changed by."""
        before = self.currency[seat]
        self.set(seat=seat, active=seat, phase=Phase.AUTOMATIC, next_step=Do.EARN).do(Do.EARN)
        return self.currency[seat] - before

    def finish_round(self):
        """End the turn of the round's last player."""
        last = (self.first_player - 1) % len(self.seats)
        return self.set(seat=last, active=last, phase=Phase.SPEND).do(Do.END_TURN)

    def start_next_round(self):
        return self.finish_round().each(Do.AUDIT, Do.NEW_ROUND, Do.CHECK_EMISSIONS)

    def propose(self, resolution):
        return self.set(seat=self.first_player, phase=Phase.PROPOSE).do(Do.PROPOSE, resolution)

    def vote(self, *ayes):
        return self.each(*(Do.YES if aye else Do.NO for aye in ayes))

    def bid(self, *bids):
        for amount in bids:
            if amount:
                self.do(Do.YES if amount > 0 else Do.NO).do(Do.AMOUNT, abs(amount))
            else:
                self.do(Do.ABSTAIN)
        return self

    def carry(self, *ayes):
        """Vote, with no bids."""
        return self.vote(*ayes).bid(*[0] * len(ayes)).do(Do.REVEAL_BIDS)

    def outcome(self):
        outcome = Outcome()
        self.entries["result"](self.state, self.record, outcome)
        return outcome
