import numpy as np
from scipy.stats import chisquare

from tippingpoint.simcore.compiled.kernels import Entry
from tippingpoint.simcore.contract import decks
from tippingpoint.simcore.contract.chance import mix
from tippingpoint.simcore.contract.decks import Deck, Stock
from tippingpoint.simcore.rules.loading import load_rules


def deal(deck: Deck, stock: Stock, seed: int) -> int:
    if seed >= 0:
        decks.fill(deck, stock)
        decks.shuffle(deck, stock, mix(seed, 0))
    return decks.draw(deck)


DEAL = Entry(deal, "a test deal", writes=(0,))


def order(rules, seed):
    deck, stock = Deck(), rules.record.project_stock
    cards = [DEAL(deck, stock, -1 if drawn else seed) for drawn in range(stock.size)]
    return [(rules.names("projects")[stock.row[card]], stock.copy[card]) for card in cards]


def test_removing_or_adding_a_card_leaves_the_order_of_the_others():
    whole = order(load_rules("one-earth"), 7)
    changed = order(
        load_rules("one-earth", changes="projects.Farm.copies=0;projects.Airport.copies=200"), 7
    )
    assert len(set(changed)) == len(changed) > 200
    assert [card for card in changed if card in whole] == [
        card for card in whole if card[0] != "Farm"
    ]


def test_every_pair_of_cards_is_as_likely_to_come_first():
    deck, stock = Deck(), load_rules("one-earth").record.project_stock
    pairs = np.zeros((stock.size, stock.size))
    for seed in range(20_000):
        pairs[DEAL(deck, stock, seed), DEAL(deck, stock, -1)] += 1
    assert chisquare(pairs[~np.eye(stock.size, dtype=bool)]).pvalue > 0.001


def test_kernels_give_the_same_answers_as_plain_python():
    stock = load_rules("one-earth").record.project_stock
    for seed in 0, 1, 2**63 - 1:
        assert deal(Deck(), stock, seed) == DEAL(Deck(), stock, seed)
