"""Names for what is on the table, and for how a step has changed it."""

from collections.abc import Iterable, Iterator
from typing import Any

from ...contract.phrases import bracketed, grouped, moves, player
from ...errors import listed
from ...rules.ruleset import RuleSet
from .board import clockwise, is_in_play, token_owner
from .rules import (
    ACTIVIST,
    CHARACTERS,
    ECOLOGIST,
    FIRST_STRIKE,
    INNOVATOR,
    SECTOR_NAMES,
    SECTORS,
    Rules,
    Variant,
)
from .state import OFF_BOARD, SUSTAINABLE, UNSUSTAINABLE, End, Phase, State
from .strain import minor_strain

TOKENS = {ECOLOGIST: "Regeneration", ACTIVIST: "Protest", INNOVATOR: "Start-Up"}


def clockwise_from(sector: int) -> list[int]:
    return [clockwise(sector, steps) for steps in range(SECTORS)]


def team(state: State) -> list[int]:
    return [character for character in clockwise_from(state.active) if is_in_play(state, character)]


class Words:
    def __init__(self, rules: RuleSet) -> None:
        self.rules: Rules = rules.record
        self.names = dict(enumerate(rules.names("practices")))
        self.names |= enumerate(rules.names("strikes"), FIRST_STRIKE)

    def cards(self, cards: Iterable[int]) -> str:
        return listed(self.names[card] for card in cards) or "nothing"

    def character(self, state: State, character: int) -> str:
        if self.rules.mode == Variant.SOLO:
            return CHARACTERS[character]
        return f"{CHARACTERS[character]} ({player(state.seat_of[character])})"

    def hand(self, state: State, character: int) -> list[int]:
        return state.hands[character].cards[: state.hands[character].size]

    def practices(self, state: State, sector: int) -> list[int]:
        return [practice for practice in state.areas[sector].circles if practice >= 0]

    def upheavals(self, before: State, after: State) -> Iterator[str]:
        """Overflow and Collapses, which can break into several kinds of step."""
        if overflows := after.history.overflows - before.history.overflows:
            yield f"{overflows} Strain overflows from a full sector to the next."
        for number in range(before.collapses + 1, after.collapses + 1):
            sector = after.collapsed[number - 1]
            text = f"Ecological Collapse {number}: {SECTOR_NAMES[sector]} can take no more"
            if after.end == End.COLLAPSE and number == after.collapses:
                yield f"{text}."
            else:
                neighbour = SECTOR_NAMES[clockwise(sector, 1)]
                yield f"{text}, and it and {neighbour} each shed {self.rules.collapse_relief}."
        if after.collapses > before.collapses:
            for_strike = after.face_up.size - before.face_up.size
            if drawn := after.drawn[for_strike : after.drawn_count]:
                yield f"Drawn to place Collapse tokens: {self.cards(drawn)}."

    def changes(self, before: State, after: State) -> str:
        """Every count that moved, in brackets."""
        tracks = {
            "poverty ": (before.poverty, after.poverty),
            "Temperature ": (before.temperature, after.temperature),
            "Start-Ups ": (before.tokens[INNOVATOR], after.tokens[INNOVATOR]),
        }
        strain = {}
        for name, old, new in zip(SECTOR_NAMES, before.areas, after.areas, strict=True):
            tracks[f"Collapse tokens in {name} "] = old.blocked, new.blocked
            strain[f"{name} "] = old.strain, new.strain
        told = grouped("Strain", moves(strain)) + moves(tracks)
        sides = enumerate(zip(before.side, after.side, strict=True))
        lost = [practice for practice, (old, new) in sides if old != new == OFF_BOARD]
        if lost and (before.phase == Phase.RECESSIONS or after.collapses > before.collapses):
            told.append(f"removed: {self.cards(lost)}")
        return bracketed(told)

    def sector(self, state: State, sector: int) -> dict[str, Any]:
        area, practices = state.areas[sector], self.practices(state, sector)
        return {
            "strain": area.strain,
            "on_major": area.strain - minor_strain(area, self.rules),
            "burdens_flipped": area.flipped,
            "sustainable": [self.names[p] for p in practices if state.side[p] == SUSTAINABLE],
            "unsustainable": [self.names[p] for p in practices if state.side[p] == UNSUSTAINABLE],
            "tokens": {
                self.names[practice]: TOKENS[token_owner(state, practice)]
                for practice in practices
                if state.has_token[practice]
            },
            "collapse_tokens": area.blocked,
            "people": area.supported,
        }

    def snapshot(self, state: State) -> dict[str, Any]:
        return {
            "active": CHARACTERS[state.active],
            "actions_left": state.turn.actions_left,
            "strain": sum(area.strain for area in state.areas),
            "poverty": state.poverty,
            "start_ups": state.tokens[INNOVATOR],
            "temperature": state.temperature,
            "collapses": state.collapses,
            "sectors": {name: self.sector(state, at) for at, name in enumerate(SECTOR_NAMES)},
            "hands": {
                CHARACTERS[character]: [self.names[card] for card in self.hand(state, character)]
                for character in team(state)
            },
            "deck_size": state.deck_size,
        }
