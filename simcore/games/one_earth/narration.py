"""A game of One Earth in plain words."""

from collections.abc import Iterable
from typing import Any

from ...actions import card_row, kind_of, number_of, target_row
from ...contract import NOBODY, PLAYING, STALLED, Outcome
from ...errors import listed
from ...rules.ruleset import RuleSet
from .aid import promises_honoured
from .rules import Rules
from .state import NO_EVENT, Do, End, Phase, Promise, State

_PROMISES = {
    Promise.FUND_A_POLICY: "to fund a Climate Policy",
    Promise.EMIT_NO_MORE: "not to raise their Emissions",
}


def player(seat: int) -> str:
    return f"Player {seat + 1}"


def _sentences(*parts: str) -> str:
    return " ".join(part for part in parts if part)


class Narrator:
    def __init__(self, rules: RuleSet) -> None:
        self.rules: Rules = rules.record
        self.names = {deck: rules.names(deck) for deck in rules.game.decks}
        self.seats = range(rules.players)

    def setup(self, state: State) -> str:
        countries = [
            f"{player(seat)} starts with ${state.currency[seat]} and "
            f"{listed(self.tableau(state, seat)) or 'no Project'} "
            f"(Prosperity {state.prosperity[seat]}, Emissions {state.emissions[seat]})."
            for seat in self.seats
        ]
        level = f"Global Emissions are {state.global_emissions}."
        return "\n".join([*countries, level, self.market(state)])

    def step(self, before: State, action: int, after: State) -> str:
        if before.phase == Phase.AUTOMATIC:
            text = self.automatic(before, Do(kind_of(action)), after)
        elif Phase.ASK_AID <= before.phase <= Phase.AID_ANSWER:
            text = self.aid(before, action, after)
        elif before.phase in (Phase.NOMINATE, Phase.PLEAD, Phase.SANCTION_VOTE):
            text = self.meeting(before, action, after)
        else:
            text = self.cards(before, action, after)
        return text and _sentences(text, self.markers(before, after))

    def ending(self, state: State, outcome: Outcome) -> str:
        if state.end == STALLED:
            return f"The game is stopped after {state.round} rounds as stalled. Nobody wins."
        cause = {
            End.PROSPERITY: f"The target of {self.rules.target} Prosperity is reached with "
            f"Global Emissions below {self.rules.win_below}.",
            End.DECK: f"The Project deck has run out, with Global Emissions at "
            f"{state.global_emissions}.",
            End.EMISSIONS: f"Global Emissions have reached {state.global_emissions}: the planet "
            "is uninhabitable.",
            End.CRITICAL_EVENTS: "No Critical Event is left to draw: the planet is uninhabitable.",
        }[End(state.end)]
        if any(state.won):
            return f"{cause} {self.those(state.won, 'wins', 'share the win')}."
        return f"{cause} Nobody wins, and {self.those(state.blamed, 'loses', 'lose')}."

    def snapshot(self, state: State) -> dict[str, Any]:
        players = self.rules.players
        return {
            "global_emissions": state.global_emissions,
            "currency": state.currency[:players],
            "prosperity": state.prosperity[:players],
            "emissions": state.emissions[:players],
            "projects": [self.tableau(state, seat) for seat in self.seats],
            "market": [self.names["projects"][row] for row in self.market_rows(state)],
            "deck_size": state.deck_size,
            "first_player": state.first_player + 1,
            "sanctioned": None if state.sanctioned == NOBODY else state.sanctioned + 1,
        }

    def those(self, flags: Iterable[bool], one_does: str, several_do: str) -> str:
        named = [player(seat) for seat, flag in enumerate(flags) if flag]
        return f"{listed(named)} {one_does if len(named) == 1 else several_do}"

    def tableau(self, state: State, seat: int) -> list[str]:
        cards = []
        for row, name in enumerate(self.names["projects"]):
            cards += [name] * state.holdings[row].plain[seat]
            if upgraded := state.holdings[row].upgraded[seat]:
                cards += [f"{name} with {self.technology_for(row)}"] * upgraded
        return cards

    def technology_for(self, row: int) -> str:
        return self.names["technologies"][self.rules.projects[row].technology]

    def market_rows(self, state: State) -> list[int]:
        return [
            self.rules.project_stock.row[card] for card in state.market[: self.rules.market_size]
        ]

    def face(self, row: int) -> str:
        card = self.rules.projects[row]
        return (
            f"{self.names['projects'][row]} (${card.cost}, P{card.prosperity}, E{card.emissions})"
        )

    def market(self, state: State) -> str:
        return f"The market shows {listed(map(self.face, self.market_rows(state)))}."

    def markers(self, before: State, after: State) -> str:
        """Every marker that moved, in brackets."""
        moves = []
        for seat in self.seats:
            tracks = {
                "$": (before.currency[seat], after.currency[seat]),
                "Prosperity ": (before.prosperity[seat], after.prosperity[seat]),
                "Emissions ": (before.emissions[seat], after.emissions[seat]),
            }
            moved = [f"{track}{old} -> {new}" for track, (old, new) in tracks.items() if old != new]
            if moved:
                moves.append(f"{player(seat)}: {', '.join(moved)}")
        if before.global_emissions != after.global_emissions:
            moves.append(f"Global Emissions {before.global_emissions} -> {after.global_emissions}")
        return f"[{'; '.join(moves)}]" if moves else ""

    def automatic(self, before: State, step: Do, after: State) -> str:
        if step == Do.EARN:
            seat = before.seat
            change = before.income_change[seat]
            reasons = [
                f"Prosperity {before.prosperity[seat]}",
                *([f"{change:+} from the event"] if change else []),
                *(["under Sanction"] if before.sanctioned == seat else []),
            ]
            earned = after.currency[seat] - before.currency[seat]
            return f"{player(seat)} earns ${earned} ({', '.join(reasons)})."
        if step == Do.AUDIT:
            return self.audit(before, after)
        if step == Do.NEW_ROUND:
            if after.end == PLAYING:
                return f"The first-player token passes to {player(after.first_player)}."
            return f"Round {before.round} closes with Global Emissions at {after.global_emissions}."
        if step == Do.CHECK_EMISSIONS:
            return self.event(before, after)
        if after.meeting.accused == NOBODY:
            return (
                "A UN Meeting is held. Several tie as highest emitter, so all vote on whom to name."
            )
        return f"A UN Meeting is held. {player(after.meeting.accused)} is the highest emitter."

    def audit(self, before: State, after: State) -> str:
        if before.sanctioned == NOBODY:
            return ""
        holder, level = player(before.sanctioned), before.global_emissions
        if after.phase == Phase.DISCARD_DIRTIEST:
            return f"Audit: Global Emissions are {level} and nobody emits more than {holder}."
        return (
            f"Audit: with Global Emissions at {level} and their own at "
            f"{before.emissions[before.sanctioned]}, {holder} is freed and discards nothing."
        )

    def event(self, before: State, after: State) -> str:
        level = f"Global Emissions are {before.global_emissions}"
        if after.event == NO_EVENT:
            return f"{level}: no event."
        is_critical = before.global_emissions >= self.rules.critical_from
        kind, deck = ("Critical Event", "criticals") if is_critical else ("Warning", "warnings")
        changes = after.income_change[: self.rules.players]
        income = listed(f"{change:+} for {player(seat)}" for seat, change in enumerate(changes))
        if len(set(changes)) == 1:
            income = f"{changes[0]:+} for everyone"
        drawn = f"{level}: the {kind} is {self.names[deck][after.event]}."
        return f"{drawn} Income this round is {income}." if any(changes) else drawn

    def aid(self, before: State, action: int, after: State) -> str:
        turn = after.turn
        if before.phase == Phase.AID_PROMISE:
            return (
                f"{player(before.seat)} asks {player(turn.donor)} for ${turn.amount} in Foreign "
                f"Aid, promising {_PROMISES[Promise(turn.promise)]}."
            )
        if before.phase == Phase.AID_ANSWER:
            return f"{player(before.seat)} {'agrees' if kind_of(action) == Do.YES else 'refuses'}."
        return ""

    def meeting(self, before: State, action: int, after: State) -> str:
        who, accused = player(before.seat), after.meeting.accused
        if before.phase == Phase.PLEAD:
            return f"{who} promises {_PROMISES.get(Promise(number_of(action)), 'nothing')}."
        is_over = after.phase != before.phase
        if before.phase == Phase.NOMINATE:
            named = (
                "The vote is tied: no Sanction."
                if accused == NOBODY
                else f"{player(accused)} is named."
            )
            return _sentences(f"{who} names {player(number_of(action))}.", named * is_over)
        verdict = (
            f"With {after.meeting.votes_for[accused]} of {self.rules.players} votes for it, "
            f"{player(accused)} is {'sanctioned' if after.sanctioned == accused else 'spared'}."
        )
        side = "for" if kind_of(action) == Do.YES else "against"
        return _sentences(f"{who} votes {side} the Sanction.", verdict * is_over)

    def cards(self, before: State, action: int, after: State) -> str:
        who, kind, row = player(before.seat), kind_of(action), card_row(action)
        if kind == Do.FUND_PROJECT:
            slots = zip(before.market, after.market, strict=True)
            drawn = next(self.rules.project_stock.row[new] for old, new in slots if old != new)
            return f"{who} funds {self.names['projects'][row]}; {self.face(drawn)} is turned up."
        if kind == Do.FUND_TECHNOLOGY:
            return f"{who} funds the Technology {self.names['technologies'][row]}."
        if kind == Do.FUND_POLICY:
            return f"{who} funds the Climate Policy {self.names['policies'][row]}."
        if kind == Do.REFRESH:
            return f"{who} pays to refresh. {self.market(after)}"
        if kind == Do.END_TURN:
            unkept = before.promised[before.seat] & ~promises_honoured(before)
            broken = listed(text for promise, text in _PROMISES.items() if unkept & promise)
            kept = ", promise kept" if before.promised[before.seat] else ""
            return f"{who} ends the turn{f', breaking the promise {broken}' if broken else kept}."
        if kind == Do.NO:
            return f"{who} keeps {self.names['technologies'][before.turn.technology]} for later."
        project = self.names["projects"][target_row(action)]
        if kind == Do.UPGRADE:
            return f"{who} puts {self.technology_for(target_row(action))} on {project}."
        freed = f", keeping {self.technology_for(target_row(action))}" if number_of(action) else ""
        return f"{who} discards {project} for compensation{freed}, and the Sanction is lifted."
