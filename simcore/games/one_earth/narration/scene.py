"""The table of One Earth, to be drawn."""

from collections import Counter

from ....contract.phrases import player
from ....contract.scene import Area, Face, Scene, Spread, Tone, Track
from ..rules import Play
from ..scoring import victory_points
from ..state import Standing, State
from .words import Words


def scene(words: Words, state: State) -> Scene:
    return Scene([_planet(words, state), *(_country(words, state, seat) for seat in words.seats)])


def _planet(words: Words, state: State) -> Area:
    rules, level = words.rules, state.global_emissions
    tone: Tone = "bad" if level >= rules.critical_from else "plain"
    tracks = [
        Track("Global Emissions", level, rules.collapse_at, tone),
        Track("Projects in the deck", state.deck_size),
    ]
    if rules.mode == Play.SOLO:
        tracks.append(Track("The General's Prosperity", state.general.prosperity, rules.target))
    spreads = [Spread("Market", [_project(words, row) for row in words.market_rows(state)])]
    standings = zip(words.resolutions, state.standing, strict=False)
    if passed := [Face(name) for name, now in standings if now == Standing.PASSED]:
        spreads.append(Spread("Resolutions passed", passed))
    return Area("The planet", tracks, spreads)


def _project(words: Words, row: int) -> Face:
    card = words.rules.projects[row]
    detail = f"${card.cost}, Prosperity {card.prosperity:+}, Emissions {card.emissions:+}"
    return Face(words.projects[row], detail)


def _country(words: Words, state: State, seat: int) -> Area:
    tracks = [
        Track("Prosperity", state.prosperity[seat], words.rules.target, "good"),
        Track("Emissions", state.emissions[seat]),
        Track("Money", f"${state.currency[seat]}"),
    ]
    if words.rules.scores_points:
        tracks.append(Track("Victory points", victory_points(state, words.rules, seat)))
    held = Counter(words.tableau(state, seat))
    cards = [Face(name if count == 1 else f"{name} ({count})") for name, count in held.items()]
    notes = [words.roles[state.role[seat]]] if words.roles else []
    if state.first_player == seat:
        notes.append("first player")
    if state.sanctioned == seat:
        notes.append("sanctioned")
    return Area(player(seat), tracks, [Spread("Projects", cards)], ", ".join(notes), seat)
