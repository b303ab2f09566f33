"""Everything on the table, and the questions that every chapter asks of it."""

from collections import Counter
from dataclasses import dataclass, field

from .board import Board, layout_of
from .chance import Deck, Die


@dataclass(eq=False)
class Player:
    seat: int
    money: int
    tiles: set
    green_tokens: int = 0
    red_tokens: int = 0
    banned_turns: int = 0
    turns_to_skip: int = 0
    eliminated: bool = False
    # For each tree perk that is running, the turns on which it has still to give a tile.
    tree_perks: list = field(default_factory=list)


class Table:
    """`seen` counts the rare rules that have applied."""

    def __init__(self, rules, faces, dealer):
        self.rules, self.seen = rules, Counter()
        self.board = Board(layout_of(rules.board, rules.neighbours), rules.players)
        self.players = [
            Player(seat, rules.starting_money[seat], self.board.owned[seat])
            for seat in range(rules.players)
        ]
        self.player_deck = Deck("player_events", faces, dealer, self.note)
        self.boss_deck = Deck("boss_events", faces, dealer, self.note)
        self.die = Die(rules.die_sides, dealer)
        self.active, self.in_hand = self.players[0], {}
        self.rotation, self.counter, self.crisis_prevented = 1, 0, False
        self.boss_is_skipped = False

    def note(self, rule, applies=True):
        if applies:
            self.seen[rule] += 1

    def still_in(self):
        return [player for player in self.players if not player.eliminated]

    def clockwise(self):
        """Those still in, from the active player."""
        first = self.active.seat
        ring = self.players[first:] + self.players[:first]
        return [player for player in ring if not player.eliminated]

    def opponents(self):
        return [player for player in self.clockwise() if player is not self.active]

    def reach(self):
        """The active player's."""
        footholds = self.active.tiles
        if not self.rules.new_tiles_extend_reach:
            self.note("a new tile gives no reach", footholds & self.board.fresh)
            footholds = footholds - self.board.fresh
        return self.board.layout.touching(footholds)

    def gain(self, player, money):
        if player.banned_turns:
            self.note("money lost to a ban", money)
        else:
            player.money += money

    def net_worth(self, player):
        return player.money + len(player.tiles) * self.rules.tile_worth
