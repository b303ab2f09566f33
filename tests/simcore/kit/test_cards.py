"""A game file's decks, hands and redeal."""

from collections import Counter

import pytest

import tippingpoint as tp
from tippingpoint.simcore import kit
from tippingpoint.simcore.compiled.records import copy_of
from tippingpoint.simcore.engine.match import Match, Playthrough
from tippingpoint.strategies.lineup import line_up

from support.game_files import EXAMPLES


def dealt(game=0, **changes):
    rules = tp.load_rules(EXAMPLES / "village.py", changes=changes)
    return rules, Playthrough(Match(rules, line_up(rules, "random"), 0), game)


def hand_of(rules, hidden, seat):
    deck = rules.record.buildings
    return [kit.held(hidden, deck, seat, row) for row in range(len(rules.names("buildings")))]


def drawn_out(rules, hidden):
    deck = rules.record.buildings
    return [kit.draw(hidden, deck) for _ in range(kit.cards_left(hidden, deck))]


def test_the_state_shows_only_the_hand_of_the_seat_to_move():
    rules, playthrough = dealt()
    for _ in range(8):
        own = hand_of(rules, playthrough.hidden, playthrough.state.seat)
        assert playthrough.state.hand[: len(own)] == own
        assert sum(playthrough.state.hand) == 3
        playthrough.step()


def test_discards_come_back_only_when_the_deck_runs_out():
    rules, playthrough = dealt()
    hidden, deck = playthrough.hidden, rules.record.buildings
    order = drawn_out(rules, copy_of(hidden))
    kit.discard(hidden, deck, kit.draw(hidden, deck))
    assert drawn_out(rules, hidden) == [*order[1:], order[0]]
    with pytest.raises(ValueError, match="empty deck"):
        kit.draw(hidden, deck)


def test_a_card_cannot_be_conjured():
    rules, playthrough = dealt()
    hidden, deck = playthrough.hidden, rules.record.buildings
    with pytest.raises(ValueError, match="does not hold"):
        kit.reveal(hidden, deck, 0, hand_of(rules, hidden, 0).index(0))
    with pytest.raises(ValueError, match="not face up"):
        kit.discard(hidden, deck, 0)
    with pytest.raises(ValueError, match="no seat"):
        kit.deal(hidden, deck, 4)
    options = kit.Options()
    kit.offer(options, 0, target=deck[2])
    assert kit.target_row(options.actions[0]) == 2
    with pytest.raises(ValueError, match="no card"):
        kit.card_row(options.actions[0])


def test_a_redeal_mixes_exactly_the_cards_that_the_seat_has_not_seen():
    rules, playthrough = dealt()
    for _ in range(5):
        playthrough.step()
    truth, me = playthrough.hidden, playthrough.state.seat
    kit.deal(truth, rules.record.buildings, kit.NOBODY)
    others = [seat for seat in range(kit.NOBODY, 4) if seat != me]

    def unseen(hidden):
        hands = [Counter(dict(enumerate(hand_of(rules, hidden, seat)))) for seat in others]
        return sum(hands, Counter(drawn_out(rules, copy_of(hidden))))

    guessed = set()
    for seed in range(10):
        guess = copy_of(truth)
        rules.game.entries["redeal"](playthrough.state, guess, rules.record, seed)
        assert hand_of(rules, guess, me) == hand_of(rules, truth, me)
        assert [sum(hand_of(rules, guess, seat)) for seat in others] == [1, 3, 3, 3]
        assert unseen(guess) == unseen(truth)
        guessed.add(tuple(hand_of(rules, guess, 0)))
    assert len(guessed) > 5


def test_taking_a_card_out_leaves_the_others_in_order():
    def order(**changes):
        rules, playthrough = dealt(hand_size=1, **changes)
        return [rules.names("buildings")[row] for row in drawn_out(rules, playthrough.hidden)]

    without = order(**{"buildings.Mine.copies": 0})
    assert [name for name in order() if name != "Mine"][-len(without) :] == without


def test_rules_that_the_game_refuses_are_skipped_by_an_experiment(tmp_path):
    with pytest.raises(tp.InputError, match="too few buildings"):
        dealt(**{"buildings.*.copies": 1})
    rules, _ = dealt(**{"buildings.*.copies": 2})
    swept = tp.sweep(rules, "hand_size=2..4", strategies="random", games=10, out=tmp_path)
    assert [skipped.label for skipped in swept.design.skipped] == ["hand_size=4"]
