"""The same facts, read once from a compiled game and once from the referee."""

from collections import Counter

from tippingpoint.simcore.contract.records import NOBODY, PLAYING, STALLED
from tippingpoint.simcore.games.earth_rising import state as compiled
from tippingpoint.simcore.games.earth_rising.state import End

from .rulebook.components import ACTIVIST, BLOCKED, ECOLOGIST, INNOVATOR, VACANT
from .translation import CHARACTERS, SECTORS
from referee.following import words

ENDINGS = {PLAYING: None, STALLED: "stalled", **{end.value: words(end) for end in End}}
EMPTY_CIRCLES = {compiled.VACANT: VACANT, compiled.BLOCKED: BLOCKED}
# The referee's name for each thing that `state.history` counts.
HISTORY = {
    "shuffles": "shuffle",
    "strikes": "strike",
    "nested_strikes": "strike: nested",
    "overflows": "overflow",
    "recessions": "recession",
    "toppled_minors": "recession: topples a neighbour's Minor",
    "elections": "election",
}


def compiled_board(state, glossary, rules):
    facts = {
        "ending": ENDINGS[state.end],
        "year": state.round,
        "poverty": state.poverty,
        "temperature": state.temperature,
        "collapses": [SECTORS[sector] for sector in state.collapsed[: state.collapses]],
        "tokens": {
            who: count for who, count in zip(CHARACTERS, state.tokens, strict=True) if count
        },
        "counters": {
            (glossary.cards[row], side == compiled.SUSTAINABLE, state.has_token[row])
            for row, side in enumerate(state.side[:])
            if side != compiled.OFF_BOARD
        },
        "tokens on Practices": sum(state.has_token[:]),
        "history": {event: getattr(state.history, event) for event in HISTORY},
    }
    for name, area in zip(SECTORS, state.areas, strict=True):
        rows = rules.base_circles, rules.major_circles, rules.minor_circles
        circles = area.circles[: sum(rows[: area.flipped + 1])]
        facts[name] = {
            "strain": area.strain,
            "flipped": area.flipped,
            "circles": [EMPTY_CIRCLES.get(row) or glossary.cards[row] for row in circles],
            "unsustainable": area.unsustainable,
            "sustainable": area.sustainable,
            "regenerated": area.regenerated,
            "blocked": area.blocked,
            "housed": area.supported,
        }
    return facts


def referee_board(referee):
    table = referee.table
    counters = table.counters
    marks = Counter(counter.token for counter in counters if counter.token)
    facts = {
        "ending": referee.result,
        "year": table.year,
        "poverty": table.poverty,
        "temperature": table.temperature,
        "collapses": table.collapsed,
        "tokens": dict(marks + Counter({INNOVATOR: table.start_ups})),
        "counters": {(each.card, each.is_sustainable, bool(each.token)) for each in counters},
        "tokens on Practices": marks[ECOLOGIST] + marks[ACTIVIST],
        "history": {event: table.seen[rule] for event, rule in HISTORY.items()},
    }
    for name, sector in table.sectors.items():
        circles, counters = sector.circles, sector.counters
        facts[name] = {
            "strain": sector.strain,
            "flipped": len(sector.expansions),
            "circles": [getattr(circle, "card", circle) for circle in circles],
            "unsustainable": sum(not counter.is_sustainable for counter in counters),
            "sustainable": sum(counter.is_sustainable for counter in counters),
            "regenerated": sum(counter.token == ECOLOGIST for counter in counters),
            "blocked": circles.count(BLOCKED),
            "housed": sector.housed,
        }
    return facts


def compiled_cards(state, hidden, glossary):
    name, size = glossary.name, state.deck_size
    hands = dict(zip(CHARACTERS, state.hands, strict=True))
    return {
        "deck": name(reversed(hidden.deck[:size])),
        "known of the deck": [glossary.knowledge[place] for place in reversed(state.known[:size])],
        "Strikes in the deck": state.strikes_in_deck,
        "set aside": name(hidden.set_aside[: state.set_aside]),
        "undrawn": _copies(state.undrawn, glossary),
        "discarded": _copies(state.discarded, glossary),
        "Influence cards discarded": state.influence_discarded,
        "drawn": name(state.drawn[: state.drawn_count]),
        "face up": name(state.face_up.cards[: state.face_up.size]),
        "hands": {who: sorted(name(hand.cards[: hand.size])) for who, hand in hands.items()},
        "hands by sector": {who: hand.of_sector[:] for who, hand in hands.items()},
    }


def _copies(counts, glossary):
    return {glossary.cards[card]: count for card, count in enumerate(counts[:]) if count}


def referee_cards(table):
    deck = table.deck
    hands = {who: table.hands.get(who, []) for who in CHARACTERS}
    colours = {who: [card.sector for card in hand] for who, hand in hands.items()}
    return {
        "deck": deck.cards,
        "known of the deck": deck.known,
        "Strikes in the deck": sum(card.is_strike for card in deck.cards),
        "set aside": deck.set_aside,
        "undrawn": dict(Counter(deck.cards + deck.set_aside)),
        "discarded": dict(Counter(deck.discards)),
        "Influence cards discarded": sum(not card.is_strike for card in deck.discards),
        "drawn": deck.drawn,
        "face up": table.face_up,
        "hands": {who: sorted(hand) for who, hand in hands.items()},
        "hands by sector": {who: list(map(held.count, SECTORS)) for who, held in colours.items()},
    }


def compiled_turn(state):
    seats = zip(CHARACTERS, state.seat_of, strict=True)
    return {
        "active": CHARACTERS[state.active],
        "seats": {who: seat for who, seat in seats if seat != NOBODY},
        "actions left": state.turn.actions_left,
        "draws left": state.turn.draws_left,
        "moves made": state.turn.moves_made,
    }


def referee_turn(table):
    return {
        "active": table.active,
        "seats": table.seats,
        "actions left": table.actions_left,
        "draws left": table.draws_left,
        "moves made": table.moves_made,
    }


def compiled_result(outcome, players):
    return {
        "outcome": ENDINGS[outcome.end],
        "rounds": outcome.rounds,
        "wins": outcome.win[:players],
        "scores": outcome.score[:players],
    }


def referee_result(referee):
    table = referee.table
    flipped = sum(len(sector.expansions) for sector in table.sectors.values())
    return {
        "outcome": referee.result,
        "rounds": table.year,
        "wins": [referee.result == "transformed"] * table.rules.players,
        "scores": [flipped] * table.rules.players,
    }
