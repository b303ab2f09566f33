"""Climatic Crisis positions built by hand, and played through the compiled rules."""

from tippingpoint.simcore.contract.actions import Options, kind_of, number_of
from tippingpoint.simcore.contract.records import PLAYING, Outcome
from tippingpoint.simcore.games.climatic_crisis import GAME
from tippingpoint.simcore.games.climatic_crisis.board import MAX_SIDE, ROW_STRIDE, tile_name
from tippingpoint.simcore.games.climatic_crisis.cards import BossEffect, Effect
from tippingpoint.simcore.games.climatic_crisis.picture import symbols, trees
from tippingpoint.simcore.games.climatic_crisis.state import Do, Hidden, Phase, State
from tippingpoint.simcore.rules.book import built_in
from tippingpoint.simcore.rules.ruleset import tweaked
from tippingpoint.simcore.rules.values import spelling

TILES = {
    tile_name(tile): tile for tile in range(MAX_SIDE * ROW_STRIDE) if tile % ROW_STRIDE < MAX_SIDE
}


def event(first, first_amount, second=Effect.GAIN, second_amount=0, copies=1):
    card = {"copies": copies}
    for side, effect, amount in ("first", first, first_amount), ("second", second, second_amount):
        column = "tiles" if effect >= Effect.PURIFY else "money"
        card |= {f"{side}_effect": spelling(effect), f"{side}_money": None, f"{side}_tiles": None}
        card[f"{side}_{column}"] = amount
    return card


def boss(effect: BossEffect, copies=1, **amount):
    blank = dict.fromkeys(["money", "tiles", "steps"])
    return {"copies": copies, "effect": spelling(effect), **blank, **amount}


class Table:
    """A game at its first decision, on `board`: rows with spaces between them.

    The decks hold only the cards given, and there are as many players as the board has starts.
    """

    def __init__(self, board, events=(), bosses=(), seed=0, **changes):
        book = built_in(GAME).with_value("board", "\n".join([*board.split(), ""]))
        for deck, cards in ("player_events", events), ("boss_events", bosses):
            book = book.with_deck(deck, {f"Card {row}": card for row, card in enumerate(cards)})
        players = sum(start in board for start in "1234")
        self.rules = tweaked(book, "standard", players, "a test", changes)
        self.state, self.hidden, self.told = State(), Hidden(), []
        self.narrator = GAME.narrator(self.rules)
        self.state.round = 1
        GAME.entries["setup"](self.state, self.hidden, self.rules.record, seed)
        self.run_automatic_steps()

    @property
    def options(self):
        options = Options()
        GAME.entries["legal"](self.state, self.rules.record, options)
        return options

    @property
    def legal(self):
        options = self.options
        return options.actions[: options.count]

    @property
    def kinds(self):
        return {Do(kind_of(action)) for action in self.legal}

    def numbers(self, kind):
        return {number_of(action) for action in self.legal if kind_of(action) == kind}

    def tiles(self, kind):
        return {tile_name(tile) for tile in self.numbers(kind)}

    @property
    def board(self):
        return " ".join(symbols(self.state, self.rules.record))

    @property
    def trees(self):
        return {tile_name(tile) for tile in trees(self.state, self.rules.record)}

    @property
    def money(self):
        return self.state.money[: self.rules.players]

    @property
    def outcome(self):
        outcome = Outcome()
        GAME.entries["result"](self.state, self.rules.record, outcome)
        return outcome

    def plant(self, *names):
        for name in names:
            row, column = divmod(TILES[name], ROW_STRIDE)
            self.state.rows[row].trees |= 1 << column

    def apply(self, action):
        before = State.from_buffer_copy(self.state)
        GAME.entries["apply"](self.state, self.hidden, self.rules.record, action)
        self.told.append(self.narrator.step(before, action, self.state))

    def run_automatic_steps(self):
        while self.state.end == PLAYING and self.state.phase in (Phase.AUTOMATIC, Phase.PAYMENT):
            (only,) = self.legal
            self.apply(only)

    def do(self, kind, *numbers):
        """Play `kind` for each tile name or number, up to the next decision. It must be legal."""
        for number in numbers or [0]:
            assert self.state.end == PLAYING
            wanted = kind, TILES.get(number, number)
            (action,) = [each for each in self.legal if (kind_of(each), number_of(each)) == wanted]
            self.apply(action)
            self.run_automatic_steps()

    def draw(self):
        self.do(Do.DONE)
        self.do(Do.DRAW_EVENT)

    def pass_turns(self, turns=1):
        """With no Player Events, these turns do nothing."""
        for _ in range(turns):
            self.draw()
            self.do(Do.SKIP_EVENT)

    def take(self, token):
        self.do(Do.DONE)
        self.do(token)
