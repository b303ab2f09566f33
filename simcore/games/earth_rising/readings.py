"""What Earth Rising's reports show."""

from itertools import combinations
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...contract.outline import Alarm, Companion, Curve, Family, Line
from ...contract.readings import Measure, Readings, Records, play_mean
from ...rules.ruleset import RuleSet
from .rules import CHARACTERS, MAJOR, NEITHER, SECTOR_NAMES, SECTORS, Rules, Variant
from .state import ACTION_TITLES, Do

_PAIRS = list(combinations(range(SECTORS), 2))
_SPENT_ON = {
    "create": Do.CREATE,
    "disband": Do.DISBAND,
    "protest_flip": Do.FLIP,
    "draw": Do.DRAW,
    "ability": Do.ABILITY,
    "clean_up": Do.CLEAN_UP,
    "give": Do.GIVE,
    "refresh": Do.REFRESH,
    "transform": Do.TRANSFORM,
    "unused": Do.DONE,
}


def _won(tallies: Records, outcomes: Records) -> NDArray[Any]:
    return outcomes["win"][:, :1]


def _pairs(tallies: Records, outcomes: Records) -> NDArray[Any]:
    both: NDArray[Any] = tallies["team"][:, _PAIRS].min(axis=2)
    return both


def _curves(record: Rules) -> tuple[Curve, ...]:
    full = record.tolerance[NEITHER]
    limits = (
        Line(value=record.tolerance[MAJOR], label="Minor's limit"),
        Line(value=full, label="Full"),
    )
    goal = Line(value=SECTORS * record.goal, label="Goal")
    return (
        Curve(
            name="strain",
            title="Total Strain",
            lines=(Line(value=SECTORS * full, label="Every Burden full"),),
        ),
        Curve(name="poverty", title="People in poverty"),
        Curve(name="burdens_flipped", title="Burdens flipped", lines=(goal,)),
        *(
            Curve(name=f"{name.lower()}_strain", title=f"Strain in {name}", lines=limits)
            for name in SECTOR_NAMES
        ),
    )


_ABILITIES = Family(
    name="ability_used",
    title="How often each character uses their ability",
    labels=CHARACTERS,
    axis="Share of the games that began with this character",
    section="roles",
    alarms=(
        Alarm(
            side="below",
            level=0.05,
            text="The {label} finds a use for their ability in {value} of their games",
        ),
    ),
)


def _teams(record: Rules) -> list[Measure]:
    measures = [Measure(_ABILITIES, lambda games, _: games["abilities"] & games["team"], "team")]
    characters = record.players
    if record.mode == Variant.SOLO:
        advisors = Family(
            name="win_rate.advisor",
            title="Games won, by starting advisor",
            labels=CHARACTERS,
            axis="Share of the games that began with this advisor",
            section="roles",
        )
        characters = record.advisors
        measures.append(Measure(advisors, lambda *games: games[0]["team"] & _won(*games), "team"))
    if characters > 1:
        pairs = Family(
            name="win_rate.pair",
            title="Games won, by pair of characters",
            labels=tuple(f"{CHARACTERS[one]} + {CHARACTERS[other]}" for one, other in _PAIRS),
            axis="Share of the games that began with both",
            note="This also reflects how well these strategies use each ability.",
            section="roles",
        )
        measures.append(Measure(pairs, lambda *games: _pairs(*games) & _won(*games), _pairs))
    return measures


def _winning_turns(record: Rules) -> Measure:
    turns = np.arange(1, record.turns + 1)
    family = Family(
        name="win_on_turn",
        title="The turn on which the team wins",
        labels=tuple(map(str, turns)),
        axis="Share of wins",
        section="length",
        ranked=False,
    )
    return Measure(
        family, lambda *games: (games[1]["rounds"][:, None] == turns) & _won(*games), _won
    )


_PLAY = (
    Measure(
        Family(name="win_turn.mean", title="Mean turn of a win", kind="mean", section="length"),
        lambda tallies, outcomes: outcomes["rounds"] * outcomes["win"][:, 0],
        per=_won,
    ),
    Measure(
        Family(
            name="action_share",
            title="How actions are spent",
            labels=tuple(_SPENT_ON),
            label_titles={label: ACTION_TITLES[kind] for label, kind in _SPENT_ON.items()},
            axis="Share of all actions",
            note="Free flips, moves of Strain and the Eco Investor's looks take no action.",
            section="play",
            alarms=(
                Alarm(
                    side="above", level=0.5, text="{value} of all actions are of one kind: {label}"
                ),
            ),
        ),
        lambda tallies, _: tallies["actions"][:, list(_SPENT_ON.values())],
        per=lambda tallies, _: tallies["actions"].sum(axis=1),
    ),
    Measure(
        Family(
            name="sector_at_goal",
            title="How often each sector ends with the goal's Burdens flipped",
            labels=SECTOR_NAMES,
            axis="Share of games",
            section="play",
            ranked=False,
        ),
        "at_goal",
    ),
    play_mean("strain", "Total Strain at the end"),
    play_mean("poverty", "People in poverty at the end"),
    play_mean("burdens_flipped", "Burdens flipped at the end"),
    play_mean("collapses", "Ecological Collapses in a game"),
    Measure(
        Family(name="collapse_rate", title="Games with any Ecological Collapse", section="play"),
        lambda tallies, _: tallies["collapses"] > 0,
    ),
    play_mean("recessions", "Recessions in a game"),
    play_mean("strikes", "Status Quo Strikes in a game"),
    play_mean("strain_moved", "Strain moved by the Climatologist in a game"),
    play_mean("cards_invested", "Cards handed on by the Eco Investor in a game"),
)


def readings(rules: RuleSet) -> Readings:
    counts = rules.declared_mode.players
    return Readings(
        curves=_curves(rules.record),
        measures=(*_teams(rules.record), _winning_turns(rules.record), *_PLAY),
        amounts={
            "collapses": "Ecological Collapses",
            "history.strikes": "Status Quo Strikes",
            "history.recessions": "Recessions",
            "history.overflows": "Strain passed on to the next sector",
        },
        game_columns={
            name: name
            for name in (
                "strain",
                "poverty",
                "burdens_flipped",
                "collapses",
                "recessions",
                "strikes",
            )
        },
        companions=tuple(
            Companion("player count", f"{count} player{'s' * (count > 1)}", players=count)
            for count in counts
            if len(counts) > 1
        ),
        round_word="turn",
        score_word="Burdens flipped",
        win_text="The team wins",
    )
