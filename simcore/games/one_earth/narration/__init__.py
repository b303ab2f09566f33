"""A game of One Earth in plain words."""

from typing import Any

from ....contract.actions import kind_of
from ....contract.phrases import player, sentences
from ....contract.records import NOBODY, PLAYING, Outcome
from ....contract.scene import Offer, Scene
from ....errors import listed
from ....rules.ruleset import RuleSet
from ..flow import is_about_aid, is_about_resolution
from ..rules import Play
from ..scoring import victory_points
from ..state import Do, Phase, Standing, State
from . import offers, rounds, turns
from .ending import cause, ending
from .scene import scene
from .words import Words


class Narrator:
    def __init__(self, rules: RuleSet) -> None:
        self.words = Words(rules)

    def setup(self, state: State) -> str:
        words = self.words
        countries = [
            f"{words.leader(state, seat) if words.roles else player(seat)} starts with "
            f"${state.currency[seat]} and {listed(words.tableau(state, seat)) or 'no Project'} "
            f"(Prosperity {state.prosperity[seat]}, Emissions {state.emissions[seat]})."
            for seat in words.seats
        ]
        level = f"Global Emissions are {state.global_emissions}."
        return "\n".join([*countries, level, words.market(state)])

    def step(self, before: State, action: int, after: State) -> str:
        text = sentences(self._deed(before, action, after), self.words.markers(before, after))
        if after.final_round != before.final_round and after.end == PLAYING:
            text += f" {cause(self.words, after, after.final_round)} The final round is triggered."
        return text

    def _deed(self, before: State, action: int, after: State) -> str:
        words, phase = self.words, before.phase
        if is_about_resolution(phase) or kind_of(action) == Do.REVEAL_BIDS:
            return rounds.resolution(words, before, action, after)
        if is_about_aid(phase):
            return turns.aid(before, action, after)
        if phase in (Phase.NOMINATE, Phase.PLEAD, Phase.SANCTION_VOTE):
            return rounds.sanction(words, before, action, after)
        if phase == Phase.IMMUNITY:
            return rounds.immunity(words, before, action, after)
        match Do(kind_of(action)):
            case Do.EARN:
                return turns.earning(words, before, after)
            case Do.GENERALS_TURN:
                return turns.generals_turn(words, before, after)
            case Do.AUDIT:
                return rounds.audit(before, after)
            case Do.NEW_ROUND:
                return rounds.new_round(words, before, after)
            case Do.CHECK_EMISSIONS:
                return rounds.event(words, before, after)
            case Do.OPEN_MEETING:
                return rounds.opening(after)
            case _:
                return turns.cards(words, before, action, after)

    def ending(self, state: State, outcome: Outcome) -> str:
        return ending(self.words, state)

    def step_seen_by(self, seat: int, before: State, action: int, after: State) -> str:
        return self.step(before, action, after)

    def scene(self, state: State) -> Scene:
        return scene(self.words, state)

    def question(self, state: State) -> str:
        return offers.question(self.words, state)

    def offer(self, state: State, action: int) -> Offer:
        return offers.offer(self.words, state, action)

    def snapshot(self, state: State) -> dict[str, Any]:
        words, rules = self.words, self.words.rules
        snapshot: dict[str, Any] = {
            "global_emissions": state.global_emissions,
            "currency": state.currency[: rules.players],
            "prosperity": state.prosperity[: rules.players],
            "emissions": state.emissions[: rules.players],
            "projects": [words.tableau(state, seat) for seat in words.seats],
            "market": [words.projects[row] for row in words.market_rows(state)],
            "deck_size": state.deck_size,
            "first_player": state.first_player + 1,
            "sanctioned": None if state.sanctioned == NOBODY else state.sanctioned + 1,
        }
        if rules.scores_points:
            snapshot["victory_points"] = [
                victory_points(state, rules, seat) for seat in words.seats
            ]
        if rules.mode == Play.ADVANCED:
            standings = zip(words.resolutions, state.standing, strict=False)
            snapshot["resolutions"] = [name for name, now in standings if now == Standing.PASSED]
        if rules.mode == Play.SOLO:
            snapshot["general_prosperity"] = state.general.prosperity
        return snapshot
