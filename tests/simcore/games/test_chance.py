"""Each game's shuffles and dice are fair. The referees take them from the game, so cannot tell."""

from collections import Counter
from functools import cache

import pytest
from scipy.stats import chisquare

from tippingpoint.simcore.compiled.records import copy_of
from tippingpoint.simcore.contract.actions import action
from tippingpoint.simcore.contract.decks import top_of_small_deck
from tippingpoint.simcore.engine.match import Match, Playthrough
from tippingpoint.simcore.games.climatic_crisis.table import draw_event, roll
from tippingpoint.simcore.games.earth_rising import GAME as EARTH_RISING
from tippingpoint.simcore.games.earth_rising.rules import FIRST_STRIKE
from tippingpoint.simcore.games.earth_rising.state import Do, Phase
from tippingpoint.simcore.games.one_earth.general import draw_automa
from tippingpoint.simcore.rules.loading import load_rules
from tippingpoint.strategies.lineup import line_up

GAMES = 1500


def market_slot(state, hidden, rules):
    return state.market[5]


def first_events(state, hidden, rules):
    return (
        top_of_small_deck(rules.warning_stock, 0, hidden.warning_key),
        top_of_small_deck(rules.critical_stock, 0, hidden.critical_key),
    )


def first_tier(state, hidden, rules):
    return draw_automa(state, hidden, rules), draw_automa(state, hidden, rules)


def top_card(state, hidden, rules):
    return hidden.deck[state.deck_size - 1]


def stacked_strikes(state, hidden, rules):
    return hidden.deck[0], hidden.deck[15]


def place_of_a_strike_after_a_refresh(state, hidden, rules):
    state.phase = Phase.ACT
    EARTH_RISING.entries["apply"](state, hidden, rules, action(Do.REFRESH))
    return hidden.deck[: state.deck_size].index(FIRST_STRIKE)


def starting_practices(state, hidden, rules):
    return tuple(state.areas[3].circles[1:3])


def advisors(state, hidden, rules):
    return tuple(state.rolled[:2])


def first_boss_events(state, hidden, rules):
    rows = []
    for _ in range(2):
        draw_event(state.boss_pile, hidden.boss_deck, rules.boss_stock)
        rows.append(state.boss_pile.drawn[0])
    return tuple(rows)


def first_player_event(state, hidden, rules):
    draw_event(state.player_pile, hidden.player_deck, rules.player_stock)
    return state.player_pile.drawn[0]


def two_rolls(state, hidden, rules):
    return roll(state, hidden, rules), roll(state, hidden, rules)


@cache
def dealt(game, mode):
    rules = load_rules(game, mode=mode)
    match = Match(rules, line_up(rules, "random"), seed=3)
    games = (Playthrough(match, number) for number in range(GAMES))
    return rules, [(each.state, each.hidden) for each in games]


@pytest.mark.parametrize(
    ("game", "mode", "look", "outcomes"),
    [
        ("one-earth", "standard", market_slot, 40),
        ("one-earth", "standard", first_events, 4 * 3),
        ("one-earth", "solo", first_tier, 3 * 2),
        ("earth-rising", "solo", top_card, 42),
        ("earth-rising", "solo", stacked_strikes, 6 * 5),
        ("earth-rising", "solo", place_of_a_strike_after_a_refresh, 48 - 6),
        ("earth-rising", "solo", starting_practices, 7 * 6),
        ("earth-rising", "solo", advisors, 6 * 5),
        ("climatic-crisis", "standard", first_boss_events, 12 * 11),
        ("climatic-crisis", "standard", first_player_event, 20),
        ("climatic-crisis", "standard", two_rolls, 6 * 6),
    ],
)
def test_every_outcome_is_equally_likely(game, mode, look, outcomes):
    rules, games = dealt(game, mode)
    seen = Counter(look(copy_of(state), copy_of(hidden), rules.record) for state, hidden in games)
    assert len(seen) == outcomes
    assert chisquare(list(seen.values())).pvalue > 0.001
