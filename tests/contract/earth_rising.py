"""What must hold after every step of Earth Rising."""

from collections import Counter

from tippingpoint.simcore.contract.records import NOBODY
from tippingpoint.simcore.games.earth_rising.rules import (
    ACTIVIST,
    BOTH,
    ECOLOGIST,
    FIRST_STRIKE,
    INNOVATOR,
    NEITHER,
    SECTORS,
)
from tippingpoint.simcore.games.earth_rising.state import (
    BLOCKED,
    OFF_BOARD,
    SOME_INFLUENCE,
    SOME_STRIKE,
    SUSTAINABLE,
    UNKNOWN,
    UNSUSTAINABLE,
    VACANT,
)


def check_conserved(state, hidden, rules):
    _check_cards(state, hidden, rules.record)
    _check_counters(state, rules.record)
    _check_people(state, rules.record)
    _check_tokens(state, rules.record)
    _check_burdens(state, rules.record)


def _counted(copies):
    return Counter({card: count for card, count in enumerate(copies) if count})


def _check_cards(state, hidden, rules):
    deck, set_aside = hidden.deck[: state.deck_size], hidden.set_aside[: state.set_aside]
    discarded = _counted(state.discarded)
    cards = [*deck, *set_aside, *discarded.elements(), *state.face_up.cards[: state.face_up.size]]
    for character, hand in enumerate(state.hands):
        held = hand.cards[: hand.size]
        assert held == sorted(held)
        assert all(card < FIRST_STRIKE for card in held)
        assert not held or state.seat_of[character] != NOBODY
        assert _counted(hand.of_sector) == Counter(rules.sector_of[card] for card in held)
        cards += held
    assert sorted(cards) == sorted(rules.stock.row[: rules.stock.size])

    assert _counted(state.undrawn) == Counter(deck + set_aside)
    assert state.strikes_in_deck == sum(card >= FIRST_STRIKE for card in deck)
    assert state.influence_discarded == sum(state.discarded[:FIRST_STRIKE])
    assert all(card >= FIRST_STRIKE for card in set_aside)
    for card, known in zip(deck, state.known, strict=False):
        assert known in (card, UNKNOWN, SOME_STRIKE if card >= FIRST_STRIKE else SOME_INFLUENCE)


def _check_counters(state, rules):
    placed = []
    for sector, area in enumerate(state.areas):
        practices = [circle for circle in area.circles if circle >= 0]
        sides = Counter(state.side[practice] for practice in practices)
        assert all(rules.sector_of[practice] == sector for practice in practices)
        assert (area.sustainable, area.unsustainable) == (sides[SUSTAINABLE], sides[UNSUSTAINABLE])
        assert area.blocked == area.circles[:].count(BLOCKED)
        assert BLOCKED not in area.circles[rules.base_circles :]
        assert set(area.circles[rules.circles[area.flipped] :]) <= {VACANT}
        placed += practices
    on_board = [practice for practice, side in enumerate(state.side) if side != OFF_BOARD]
    assert sorted(placed) == on_board
    assert all(rules.practices[practice].copies for practice in on_board)


def _check_people(state, rules):
    places = state.tokens[INNOVATOR]
    for area in state.areas:
        support = rules.people_per_practice * (area.sustainable + area.unsustainable)
        assert area.supported == min(support, rules.circles[area.flipped] - area.blocked)
        places += area.supported
    assert state.poverty + min(places, rules.people) == rules.people


def _check_tokens(state, rules):
    carriers = Counter(side for side, has in zip(state.side, state.has_token, strict=True) if has)
    assert not carriers[OFF_BOARD]
    assert state.tokens[ACTIVIST] == carriers[UNSUSTAINABLE]
    assert state.tokens[ECOLOGIST] == carriers[SUSTAINABLE]
    for area in state.areas:
        assert area.regenerated == sum(
            state.has_token[practice] and state.side[practice] == SUSTAINABLE
            for practice in area.circles
            if practice >= 0
        )
    for character in ECOLOGIST, ACTIVIST, INNOVATOR:
        bonus = rules.allowance_per_practice[character] * state.areas[character].sustainable
        kept = state.tokens[character] - state.tokens_owed[character]
        assert 0 <= kept <= min(rules.allowance[character] + bonus, rules.ability_tokens)


def _check_burdens(state, rules):
    for sector, area in enumerate(state.areas):
        assert area.strain >= 0
        assert area.flipped != NEITHER or area.strain <= rules.tolerance[NEITHER]
        if area.flipped == BOTH:
            assert state.areas[sector - 1].flipped
            assert state.areas[(sector + 1) % SECTORS].flipped
