"""Telling how a game ended."""

from ....contract.phrases import player
from ....contract.records import STALLED
from ....rules.values import spelling
from ..rules import Difficulty, Play
from ..scoring import Line, generals_points, score_sheet
from ..state import End, State
from .words import Words, those


def cause(words: Words, state: State, end: int) -> str:
    rules, level = words.rules, state.global_emissions
    safely = "" if rules.scores_points else f" with Global Emissions below {rules.win_below}"
    arrived = [place == 1 for place in state.arrival]
    first = those(arrived, "has", "have") if any(arrived) else "The General has"
    if not rules.scores_points:
        first = those(state.won, "has", "have")
    return {
        End.PROSPERITY: f"{first} reached the target of {rules.target} Prosperity{safely}.",
        End.DECK: f"The Project deck has run out, and Global Emissions are {level}.",
        End.EMISSIONS: f"Global Emissions have reached {level}: the planet is uninhabitable.",
        End.CRITICAL_EVENTS: "No Critical Event is left to draw: the planet is uninhabitable.",
        End.AUTOMA: "The General has played his last card.",
    }[End(end)]


def _scores(words: Words, state: State) -> list[str]:
    lines = []
    for seat in words.seats:
        sheet = score_sheet(state, words.rules, seat)
        items = ", ".join(f"{line.name.lower()} {sheet[line]}" for line in Line if sheet[line])
        lines.append(
            f"{words.leader(state, seat)} has {sum(sheet)} victory points ({items or 'none'})."
        )
    if words.rules.mode == Play.SOLO:
        total, level = generals_points(state, words.rules), Difficulty(words.rules.difficulty)
        lines.append(
            f"On {spelling(level)} the General has {total}: prosperity {state.general.prosperity}, "
            f"and {total - state.general.prosperity} for his discards and cards."
        )
    if state.global_emissions >= words.rules.collapse_at and state.end != End.EMISSIONS:
        lines.append(
            f"Global Emissions are {state.global_emissions}, but the final round forgives that."
        )
    return lines


def _verdict(words: Words, state: State) -> str:
    if any(state.won):
        return f"{those(state.won, 'wins', 'share the win')}."
    if any(state.pyrrhic):
        victors = those(state.pyrrhic, "has", "share")
        return f"Only the lowest emitters and any colonists count: {victors} a Pyrrhic victory."
    if words.rules.mode == Play.SOLO:
        return f"{player(0)} loses."
    return f"Nobody wins, and {those(state.blamed, 'loses', 'lose')}."


def ending(words: Words, state: State) -> str:
    if state.end == STALLED:
        return f"The game is stopped after {state.round} rounds as stalled. Nobody wins."
    scores = _scores(words, state) if words.rules.scores_points else []
    by_emissions = words.rules.mode == Play.TWO_PLAYER and state.end == End.EMISSIONS
    verdict = "The lower Emissions decide it. " * by_emissions + _verdict(words, state)
    return "\n".join([cause(words, state, state.end), *scores, verdict])
