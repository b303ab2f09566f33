"""Earth Rising positions built by hand, and played through the compiled rules."""

from contract.earth_rising import check_conserved

from tippingpoint.simcore.compiled.records import copy_of
from tippingpoint.simcore.contract.actions import Options, Scores, kind_of, number_of, target_of
from tippingpoint.simcore.contract.records import NOBODY
from tippingpoint.simcore.games.earth_rising import board, deck, turn
from tippingpoint.simcore.games.earth_rising.rules import (
    MAX_CIRCLES,
    POLITICIAN,
    SECTOR_NAMES,
    SECTORS,
)
from tippingpoint.simcore.games.earth_rising.setup import stack_deck
from tippingpoint.simcore.games.earth_rising.state import (
    OFF_BOARD,
    SUSTAINABLE,
    UNSUSTAINABLE,
    VACANT,
    Do,
    Phase,
)
from tippingpoint.simcore.games.earth_rising.wording import Words
from tippingpoint.simcore.rules.loading import load_rules
from tippingpoint.strategies.lineup import read_player

AGRICULTURE, INFRASTRUCTURE, CULTURE, POLITICS, ENERGY, INDUSTRY = range(SECTORS)


def dealt(*team, mode="standard", seed=0, **changes):
    """A game as set-up leaves it."""
    position = Position.__new__(Position)
    position.prepare(team, mode, changes)
    position.state.role[: len(team)] = team
    position.game.entries["setup"](position.state, position.hidden, position.record, seed)
    return position


class Position:
    """The first of `team` is about to act, and all hands are empty.

    Every sector has 3 Strain, with Practices 6 and 7 Unsustainable. All the cards are in the deck,
    in order of name with the Strikes at the bottom, and the table does not know that order.
    """

    def __init__(self, *team, mode="standard", **changes):
        team = team or (POLITICIAN,)
        self.prepare(team, mode, changes)
        state = self.state
        state.seat_of[:] = [NOBODY] * SECTORS
        for seat, character in enumerate(team):
            state.seat_of[character] = 0 if mode == "solo" else seat
        for sector, area in enumerate(state.areas):
            area.strain, area.circles[:] = 3, [VACANT] * MAX_CIRCLES
            self.practices(sector, unsustainable=(6, 7))
        stack_deck(state, self.record)
        self.game.entries["redeal"](state, self.hidden, self.record, 0)
        state.active, state.phase = team[0], Phase.ACT
        self.game.entries["apply"](state, self.hidden, self.record, Do.REFRESH.value)
        self.deck = sorted(map(self.number.get, self.deck))
        turn.begin_turn(state, self.record)
        state.history.shuffles, state.turn.draws_left = 0, 0
        state.phase, state.turn.is_acting = Phase.ACT, True

    def prepare(self, team, mode, changes):
        players = 1 if mode == "solo" else len(team)
        self.rules = load_rules("earth-rising", mode=mode, players=players, changes=changes)
        self.game, self.record, self.words = self.rules.game, self.rules.record, Words(self.rules)
        self.number = {name: card for card, name in self.words.names.items()}
        self.state, self.hidden = self.game.state(), self.game.hidden()
        self.state.round = 1
        self.told = []

    def practices(self, sector, sustainable=(), unsustainable=()):
        """Replace a sector's Practices. They fill it from the right, Sustainable ones first."""
        for practice in self.words.practices(self.state, sector):
            board.remove_practice(self.state, self.record, practice)
        for side, numbers in (SUSTAINABLE, sustainable), (UNSUSTAINABLE, unsustainable):
            for number in numbers:
                practice = self.number[f"{SECTOR_NAMES[sector]} {number}"]
                board.add_practice(self.state, self.record, practice, side)

    def calm(self):
        """Make every sector's Practices cancel out."""
        for sector in range(SECTORS):
            self.practices(sector, sustainable=[6], unsustainable=[7])

    def token(self, *practices):
        for name in practices:
            board.set_token(self.state, self.record, self.number[name], True)

    def take(self, name):
        return deck.take_from_deck(self.state, self.hidden, self.deck[::-1].index(name))

    def deal(self, character, *cards):
        for name in cards:
            deck.add_to_hand(self.state.hands[character], self.record, self.take(name))

    def discard(self, *cards):
        for name in cards:
            deck.discard(self.state, self.take(name))

    def stack(self, *cards):
        """Put these on top of the deck, to be drawn in this order."""
        self.deck = map(self.number.get, [*cards, *(c for c in self.deck if c not in cards)])

    @property
    def deck(self):
        """From the top."""
        return [self.words.names[card] for card in self.hidden.deck[: self.state.deck_size][::-1]]

    @deck.setter
    def deck(self, cards):
        self.hidden.deck[: self.state.deck_size] = list(cards)[::-1]

    @property
    def strain(self):
        return [area.strain for area in self.state.areas]

    @strain.setter
    def strain(self, amounts):
        for area, amount in zip(self.state.areas, amounts, strict=True):
            area.strain = amount

    @property
    def flipped(self):
        return [area.flipped for area in self.state.areas]

    @flipped.setter
    def flipped(self, counts):
        for area, count in zip(self.state.areas, counts, strict=True):
            area.flipped = count
        board.count_people(self.state, self.record)

    @property
    def discards(self):
        return {name for card, name in self.words.names.items() if self.state.discarded[card]}

    def hand(self, character):
        return [self.words.names[card] for card in self.words.hand(self.state, character)]

    def side(self, name):
        return self.state.side[self.number[name]]

    def is_on_board(self, name):
        return self.side(name) != OFF_BOARD

    def has_token(self, name):
        return self.state.has_token[self.number[name]]

    def options(self):
        options = Options()
        self.game.entries["legal"](self.state, self.record, options)
        return options

    def describe(self, action):
        """(kind, what it is done to): a name, a sector or character, a pair of numbers or None."""
        kind, number = Do(kind_of(action)), number_of(action)
        if kind in (Do.REMOVE_STRAIN, Do.MOVE_STRAIN):
            detail, sector = divmod(number, SECTORS)
            return kind, (sector, detail)
        if kind in (Do.TRANSFORM, Do.HAND_TO):
            return kind, number
        return kind, self.words.names[deck.target_card(action)] if target_of(action) else None

    def legal(self):
        options = self.options()
        legal = {self.describe(action): action for action in options.actions[: options.count]}
        assert len(legal) == options.count
        return legal

    def offered(self, kind):
        return {what for offered, what in self.legal() if offered == kind}

    def play(self, kind=Do.CONTINUE, what=None):
        action, before = self.legal()[kind, what], copy_of(self.state)
        self.game.entries["apply"](self.state, self.hidden, self.record, action)
        check_conserved(self.state, self.hidden, self.rules)
        self.told.append(self.game.narrator(self.rules).step(before, action, self.state))

    def run(self, phase):
        """Jump to one automatic step, and play it."""
        self.state.phase = phase
        self.play()

    def go_on(self):
        """Play automatic steps until there is a choice or the game is over."""
        while self.state.phase < Phase.ACT and not self.state.end:
            self.play()

    def start_turn(self):
        turn.begin_turn(self.state, self.record)
        self.go_on()

    def favourite(self, strategy="balanced"):
        player, options, scores = read_player(self.rules, strategy), self.options(), Scores()
        player.rate(self.state, self.record, player.weights, options, scores)
        return self.describe(options.actions[max(range(options.count), key=scores.of.__getitem__)])
