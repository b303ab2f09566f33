"""The solo game's die and its elections."""

from .deck import require_same_cards
from referee.protocol import FoulError


def roll_advisors(table):
    rolled = table.dealer.rolled()
    if len(rolled) != table.rules.advisors or len(set(rolled)) != len(rolled):
        raise FoulError(f"{rolled} are not {table.rules.advisors} different characters")
    return rolled


def hold_election(table):
    elected = roll_advisors(table)
    newcomers = [character for character in elected if character not in table.seats]
    leavers = [character for character in table.seats if character not in elected]
    pile = [card for character in leavers for card in table.hands.pop(character)]

    dealt = []
    for place, character in enumerate(newcomers):
        hand, share = table.dealer.hand(character), len(pile[place :: len(newcomers)])
        if len(hand) != share:
            raise FoulError(f"the {character} should inherit {share} cards, not {hand}")
        table.hands[character] = hand
        dealt += hand
    require_same_cards("the newcomers' cards", dealt, pile)
    table.seats = dict.fromkeys(elected, 0)

    table.note("election")
    table.note("election: nobody leaves", not leavers)
    table.note("election: uneven shares", newcomers and len(pile) % len(newcomers))
    table.note("election: a leaver's tokens stay", any(map(table.marked_by, leavers)))
