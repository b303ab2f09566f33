"""Setting up, as the dealer says that it fell."""

from .components import CHARACTERS, VACANT, Counter, clockwise_from
from .deck import Deck, require_same_cards
from .solo import roll_advisors
from referee.protocol import FoulError


def set_up(table, cards):
    seat_characters(table)
    for sector in table.sectors.values():
        lay_practices(table, sector, cards)
    deal(table, cards)


def seat_characters(table):
    if table.rules.mode == "solo":
        characters = roll_advisors(table)
        table.seats = dict.fromkeys(characters, 0)
    else:
        characters = table.dealer.characters()
        ring = clockwise_from(characters[0], CHARACTERS)
        if characters != [character for character in ring if character in characters]:
            raise FoulError(f"{characters} do not sit in board order")
        table.seats = {character: seat for seat, character in enumerate(characters)}
    table.active = characters[0]


def lay_practices(table, sector, cards):
    own = {card for card in cards if card.sector == sector.name and not card.is_strike}
    count = min(table.rules.starting_practices, len(own))
    picked = table.dealer.starting_practices(sector.name)
    if len(picked) != count or len(own.intersection(picked)) != count:
        raise FoulError(f"{sector.name} starts with {picked}, not {count} of its own Practices")
    margin = sector.base.count(VACANT) - count
    for place, card in enumerate(picked, start=margin // 2):
        sector.base[place] = Counter(card, is_sustainable=False)


def deal(table, cards):
    dealer, hand_size = table.dealer, table.rules.starting_hand
    table.hands = {character: dealer.hand(character) for character in table.seats}
    dealt = [card for hand in table.hands.values() for card in hand]
    deck, set_aside = dealer.deck(), dealer.set_aside()
    require_same_cards("the cards in the game", dealt + deck + set_aside, cards)
    if any(len(hand) != hand_size for hand in table.hands.values()):
        raise FoulError(f"the hands {table.hands} should each hold {hand_size} cards")
    if any(card.is_strike for card in dealt) or not all(card.is_strike for card in set_aside):
        raise FoulError(f"{dealt} were dealt and {set_aside} set aside")

    is_strike = stack(table.rules, cards)
    for _ in dealt:
        is_strike.remove(False)
    if [card.is_strike for card in deck] != is_strike:
        raise FoulError(f"the Strikes are not under equal piles in {deck}")
    table.deck = Deck(table, deck, set_aside)


def stack(rules, cards):
    """Whether each place in the undealt deck holds a Strike, from the top down."""
    strikes = sum(card.is_strike for card in cards)
    influence, piles = len(cards) - strikes, min(rules.stacked_strikes, strikes)
    places = [False] * influence
    for pile in range(piles, 0, -1):
        places.insert(pile * influence // piles, True)
    return places
