"""The same facts, read from the compiled state and from the referee's table."""

from tippingpoint.simcore.contract.records import NOBODY, PLAYING, STALLED
from tippingpoint.simcore.games.one_earth.state import EMPTY_SLOT, End, Promise

from .translation import flagged
from referee.following import words

ENDINGS = {PLAYING: None, STALLED: "stalled", **{end.value: words(end) for end in End}}
PROMISE_BITS = {words(promise): promise.value for promise in Promise}
BY_SEAT = ("currency", "prosperity", "emissions", "promises_kept", "promises_broken")


def compiled_markers(state, players):
    return {
        "ending": ENDINGS[state.end],
        "round": state.round,
        "Global Emissions": state.global_emissions,
        "sanctioned": state.sanctioned,
        "promised": state.promised[:players],
        **{name: getattr(state, name)[:players] for name in BY_SEAT},
    }


def referee_markers(referee):
    table, countries = referee.table, referee.table.countries
    return {
        "ending": referee.result and referee.result.ending,
        "round": table.round,
        "Global Emissions": table.global_emissions,
        "sanctioned": table.sanctioned.seat if table.sanctioned else NOBODY,
        "promised": [sum(map(PROMISE_BITS.get, country.promises)) for country in countries],
        **{name: [getattr(country, name) for country in countries] for name in BY_SEAT},
    }


def compiled_standing(state, players):
    """Facts that stop mattering when the game ends."""
    return {"first player": state.first_player, "arrival": state.arrival[:players]}


def referee_standing(table):
    places = {each: place for place, group in enumerate(table.arrivals, 1) for each in group}
    return {
        "first player": table.first_player.seat,
        "arrival": [places.get(country, 0) for country in table.countries],
    }


class CompiledCards:
    """Where every card is. Reading is slow, so it is worth asking first whether any has moved."""

    def __init__(self, glossary, playthrough, rules):
        self._glossary, self._state, self._hidden = glossary, playthrough.state, playthrough.hidden
        self._seats, self._market_size = range(rules.players), rules.record.market_size
        self._bytes = None

    def have_moved(self):
        state = self._state
        arrays = state.market, state.holdings, state.technologies, state.policies_left
        now = [bytes(array) for array in (*arrays, state.spare_uses, self._hidden.projects)]
        now += state.deck_size, state.warnings_drawn, state.criticals_drawn
        before, self._bytes = self._bytes, now
        return now != before

    def read(self):
        return self._projects() | self._others()

    def _projects(self):
        state, glossary = self._state, self._glossary
        rows = list(zip(glossary.rows["projects"], state.holdings, strict=False))
        plain = [(name, holding.plain[:]) for name, holding in rows]
        upgraded = [(name, holding.upgraded[:]) for name, holding in rows]
        return {
            "market": [
                None if card == EMPTY_SLOT else glossary.projects[card]
                for card in state.market[: self._market_size]
            ],
            "deck": set(glossary.deck(self._hidden)),
            "deck size": state.deck_size,
            "names in the deck": copies((name, holding.in_deck) for name, holding in rows),
            "box": copies((name, holding.boxed) for name, holding in rows),
            "plain Projects": self._by_seat(plain),
            "upgraded Projects": self._by_seat(upgraded),
        }

    def _others(self):
        state, glossary = self._state, self._glossary
        piles = list(zip(glossary.rows["technologies"], state.technologies, strict=False))
        return {
            "Technologies": copies((name, pile.left) for name, pile in piles),
            "loose Technologies": self._by_seat([(name, pile.spare[:]) for name, pile in piles]),
            "saved Technologies": self._by_seat([(name, pile.saved[:]) for name, pile in piles]),
            "to be shared": {name for name, pile in piles if pile.is_to_be_shared},
            "count of loose Technologies": state.spare_uses[: len(self._seats)],
            "Technologies wanted": self._by_seat(
                [(name, pile.fitting_projects[:]) for name, pile in piles]
            ),
            "Policies": copies(zip(glossary.rows["policies"], state.policies_left, strict=False)),
            "Warnings drawn": drawn(glossary.warnings, state.warnings_drawn),
            "Criticals drawn": drawn(glossary.criticals, state.criticals_drawn),
        }

    def _by_seat(self, rows):
        held = [(name, counts) for name, counts in rows if any(counts)]
        if not held:
            return [[] for _ in self._seats]
        return [copies([(name, counts[seat]) for name, counts in held]) for seat in self._seats]


def referee_cards(table):
    countries = table.countries
    plain = [[card for card in country.projects if not card.upgrade] for country in countries]
    upgraded = [[card for card in country.projects if card.upgrade] for country in countries]
    return {
        "market": [card and (card.name, card.copy) for card in table.market],
        "deck": {(card.name, card.copy) for card in table.deck},
        "deck size": len(table.deck),
        "names in the deck": names(table.deck),
        "box": names(table.box),
        "plain Projects": [names(cards) for cards in plain],
        "upgraded Projects": [names(cards) for cards in upgraded],
        "Technologies": names(table.technologies),
        "loose Technologies": [names(country.loose_technologies) for country in countries],
        "saved Technologies": [names(country.saved_technologies) for country in countries],
        "to be shared": table.to_be_shared,
        "count of loose Technologies": [len(country.loose_technologies) for country in countries],
        "Technologies wanted": [
            sorted([card.technology for card in cards if card.technology]) for cards in plain
        ],
        "Policies": names(table.policies),
        "Warnings drawn": names(table.warnings.drawn),
        "Criticals drawn": names(table.criticals.drawn),
    }


def compiled_result(playthrough, players):
    state, outcome = playthrough.state, playthrough.outcome()
    return {
        "won": state.won[:players],
        "pyrrhic": state.pyrrhic[:players],
        "blamed": state.blamed[:players],
        "outcome's ending": ENDINGS[outcome.end],
        "outcome's rounds": outcome.rounds,
        "outcome's score": outcome.score[:players],
        "outcome's win": outcome.win[:players],
        "outcome's first": outcome.first[:players],
    }


def referee_result(referee):
    countries, result = referee.table.countries, referee.result
    won = [country in result.winners for country in countries]
    return {
        "won": won,
        "pyrrhic": [country in result.pyrrhic for country in countries],
        "blamed": [country in result.blamed for country in countries],
        "outcome's ending": result.ending,
        "outcome's rounds": referee.table.round,
        "outcome's score": result.scores,
        "outcome's win": won,
        "outcome's first": won,
    }


def names(cards):
    return sorted([card.name for card in cards])


def copies(counts):
    """Each name as often as it is counted. A negative count shows up as a name of its own."""
    found = []
    for name, count in counts:
        if count:
            found += [name] * count if count >= 0 else [f"{count} of {name}"]
    return sorted(found)


def drawn(cards, bits):
    return sorted(name for name, _ in flagged(cards, bits))
