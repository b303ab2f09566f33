"""The order of a turn, and the referee that walks through it a move at a time."""

from .actions import take_actions
from .characters import invest, last_moves
from .endings import end, win_if_goal_is_met
from .losses import give_up_tokens
from .questions import pick, step
from .recessions import check_recessions
from .setup import set_up
from .solo import hold_election
from .strain import strain_from_people, strain_from_practices
from .strikes import draw_cards
from .table import Table
from .transforming import late_transforms
from referee.protocol import BaseReferee

AFTER_THE_ACTIONS = {
    "people strain": strain_from_people,
    "practice strain": strain_from_practices,
    "recessions": check_recessions,
}


def play(table):
    while True:
        table.actions_left, table.moves_made = table.rules.actions, 0
        yield from draw_cards(table, table.rules.cards_drawn)
        yield from invest(table)
        yield from discard_to_limit(table)
        yield from take_actions(table)
        yield from last_moves(table)
        for topic, resolve in AFTER_THE_ACTIONS.items():
            yield from step(table, topic)
            resolve(table)
            yield from give_up_tokens(table)
        yield from late_transforms(table)
        yield from step(table, "calendar")
        turn_calendar(table)


def discard_to_limit(table):
    while len(table.hand) > table.rules.hand_limit:
        table.discard((yield from pick(table, "discard", "discard", table.hand)))
        table.note("hand: over the limit")


def turn_calendar(table):
    rules = table.rules
    is_last = table.year == rules.turns
    if is_last or rules.goal_checked != "at-game-end":
        win_if_goal_is_met(table)
    if is_last:
        end(table, "calendar")
    if rules.mode == "solo" and table.year % rules.election_every == 0:
        hold_election(table)
    table.active = next(iter(table.team_mates), table.active)
    if table.year == rules.max_rounds:
        end(table, "stalled")
    table.year += 1


class Referee(BaseReferee):
    def __init__(self, rules, cards, dealer):
        table = Table(rules, dealer)
        set_up(table, cards)
        super().__init__(table, play(table))

    def make(self, move):
        self.table.deck.drawn = []
        super().make(move)
        self.table.deck.settle()
