"""The compiled position and the referee's, each as the same named facts."""

from collections import Counter
from functools import lru_cache

from tippingpoint.simcore.contract.records import PLAYING, STALLED
from tippingpoint.simcore.games.climatic_crisis.state import (
    CARDS_IN_A_WORD,
    PARDONED,
    End,
    Phase,
    Punishment,
)

from .translation import PILES, TILES_IN_A_ROW
from referee.following import words

ENDINGS = {PLAYING: None, STALLED: "stalled"} | {end.value: words(end) for end in End}
SEATS = 4
# In the order of a compiled row's `held`.
HOLDERS = (*(f"seat {seat}'s tiles" for seat in range(SEATS)), "green tiles", "black tiles")
HOLDINGS = ("money", "green_tokens", "red_tokens", "banned_turns", "turns_to_skip", "eliminated")


def compiled_markers(state, players):
    return {
        "ending": ENDINGS[state.end],
        "rotation": state.round,
        "counter": state.counter,
        "crisis prevented": state.crisis_prevented,
        "die": (state.die, state.rolls),
        "tile counts": state.tiles[:],
        "free tiles due": [[due for due in row if due] for row in state.free_tiles[:players]],
        **{name: getattr(state, name)[:players] for name in HOLDINGS},
    }


def referee_markers(referee):
    table = referee.table
    return {
        "ending": referee.result and referee.result.ending,
        "rotation": table.rotation,
        "counter": table.counter,
        "crisis prevented": table.crisis_prevented,
        "die": (table.die.face, table.die.rolls),
        "tile counts": [len(tiles) for tiles in holdings_of(table.board)],
        "free tiles due": [due_by_turn(player.tree_perks) for player in table.players],
        **{name: [getattr(player, name) for player in table.players] for name in HOLDINGS},
    }


def due_by_turn(perks):
    return [sum(turns > ahead for turns in perks) for ahead in range(max(perks, default=0))]


def holdings_of(board):
    absent = [set()] * (SEATS - len(board.owned))
    return [*board.owned, *absent, board.green, board.black]


def compiled_board(state, height):
    """Takes in the row below the last, which must stay empty."""
    rows = [(*row.held[:], row.trees) for row in state.rows[: height + 1]]
    layers = map(tiles_in, zip(*rows, strict=True))
    return dict(zip((*HOLDERS, "trees"), layers, strict=True))


def referee_board(board):
    return dict(zip((*HOLDERS, "trees"), (*holdings_of(board), board.trees), strict=True))


@lru_cache(maxsize=64)
def tiles_in(layer):
    return {(row, column) for row, bits in enumerate(layer) for column in ones_in(bits)}


@lru_cache(maxsize=4096)
def ones_in(bits):
    return [place for place in range(max(TILES_IN_A_ROW, CARDS_IN_A_WORD)) if bits >> place & 1]


def compiled_decks(state, glossary):
    facts = {}
    for deck, name in PILES.items():
        pile = getattr(state, name)
        unseen = unseen_among(tuple(glossary.copies[deck]), tuple(pile.drawn[:]))
        facts[deck] = glossary.rows[deck].get(pile.row), pile.left, unseen
    return facts


def referee_decks(table):
    decks = {"player_events": table.player_deck, "boss_events": table.boss_deck}
    return {name: (deck.last, deck.unseen.total(), {**deck.unseen}) for name, deck in decks.items()}


@lru_cache(maxsize=64)
def unseen_among(copies, drawn):
    gone = {
        word * CARDS_IN_A_WORD + bit for word, bits in enumerate(drawn) for bit in ones_in(bits)
    }
    return dict(Counter(name for card, name in enumerate(copies) if card not in gone))


def compiled_business(state):
    """Only what has a meaning in the present phase."""
    return {"active": state.active, "in hand": _in_hand(state)}


def referee_business(table):
    return {"active": table.active.seat, "in hand": table.in_hand}


def _in_hand(state):
    match state.phase:
        case Phase.AUTOMATIC | Phase.END | Phase.EVENT:
            return {}
        case Phase.BUY_SELL:
            counts = ("bought", "purified", "tokens", "rescued")
            return {name: getattr(state.turn, name) for name in counts}
        case Phase.PAYMENT | Phase.FORCED_SALE | Phase.LAST_CHANCE:
            return {"owed": state.bill.owed}
        case Phase.VOTE:
            hearing = state.hearing
            cast = range(hearing.votes_cast)
            return {"votes": [(hearing.voters[at], _vote(hearing.votes[at])) for at in cast]}
    return {"picks_left": state.picks_left}


def _vote(vote):
    return None if vote == PARDONED else words(Punishment(vote))


def compiled_result(outcome, players):
    return {
        "outcome's ending": ENDINGS[outcome.end],
        "outcome's rounds": outcome.rounds,
        "outcome's score": outcome.score[:players],
        "outcome's win": outcome.win[:players],
        "outcome's first": outcome.first[:players],
    }


def referee_result(referee):
    table, result = referee.table, referee.result
    return {
        "outcome's ending": result.ending,
        "outcome's rounds": table.rotation,
        "outcome's score": [table.net_worth(player) for player in table.players],
        "outcome's win": [player in result.winners for player in table.players],
        "outcome's first": [player in result.richest for player in table.players],
    }
