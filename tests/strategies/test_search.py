"""The search, on games whose best play is known, and its blindness to what is hidden."""

import importlib
import math
from collections import Counter
from itertools import product
from pathlib import Path

import pytest

from tippingpoint.simcore.compiled.records import copy_of
from tippingpoint.simcore.contract.records import STALLED
from tippingpoint.simcore.engine.match import Match, Player, Playthrough
from tippingpoint.simcore.errors import InputError
from tippingpoint.simcore.registry import find_game, game_names
from tippingpoint.simcore.rules.loading import load_rules
from tippingpoint.simcore.rules.lookup import Lookup
from tippingpoint.simcore.runs.manifest import StoredPlayer
from tippingpoint.strategies.appraisal import Appraisal, appraise_for_rivals, prepare_appraisal
from tippingpoint.strategies.lineup import line_up, restored
from tippingpoint.strategies.search import BEHAVIOUR, search_with
from tippingpoint.strategies.search.room import Room

from referee.climatic_crisis.variants import HOSTILE_CARDS
from support.dice_game import KEEP, dice_match
from support.game_files import edited

CONNECT_FOUR = Path(__file__).parents[2] / "examples" / "connect_four.py"
GAMES = 20
NEVER_A_CHOICE = {
    "one-earth": "AUTOMATIC",
    "earth-rising": "DRAW STRIKE END_STRIKE PEOPLE_STRAIN PRACTICE_STRAIN RECESSIONS CALENDAR",
    "climatic-crisis": "AUTOMATIC PAYMENT",
}
# Rules under which the phases that the built-in cards seldom or never reach come up.
EVENTFUL = {
    "one-earth": ("power_before_income=true",),
    "earth-rising": ("free_transform_any_turn=true",),
    "climatic-crisis": (
        *HOSTILE_CARDS,
        "punishment_tokens=1;perk_tokens=1;green_token_price=0",
        "tile_price=10;tile_price_rise=0;tiles_per_turn=12;purify_price=900",
    ),
}


def match_of(game, *strategies, seed=3, **details):
    rules = load_rules(game, **details)
    return Match(rules, line_up(rules, strategies), seed)


def first_players_credit(match, games):
    outcomes = match.play(range(games)).outcomes
    first = outcomes["first"][:, : match.rules.players]
    own = first & (outcomes["player"][:, : match.rules.players] == 0)
    return own.sum(axis=1) / first.sum(axis=1).clip(1)


def test_without_a_heuristic_it_rerolls_when_behind_and_keeps_when_ahead():
    searcher = Player("s", "s", search=search_with({"budget": 400, "guided": 1}))
    match, kept = dice_match(players=2, lineup=[searcher] * 2), {True: set(), False: set()}
    for game in range(100):
        playthrough = Playthrough(match, game)
        playthrough.step()
        rival, own = playthrough.state.total[:2]
        if own != rival and 2 <= rival <= 4:
            kept[own > rival].add(playthrough.choose() == KEEP)
    assert kept == {True: {True}, False: {False}}


DOORS = """
from tippingpoint.simcore import kit

class Rules(kit.Rules):
    doors: int = kit.number("Doors, of which the eighth wins.", 40)
    wait: int = kit.number("Rounds before the door is opened.", 0)

class State(kit.State):
    door: int

def legal(state, rules, options):
    for door in range(rules.doors if state.round == 1 else 1):
        kit.offer(options, 0, door)

def apply(state, hidden, rules, action):
    state.door += kit.number_of(action)
    if state.round > rules.wait:
        kit.end_game(state, 0 if state.door == 7 else 1)
    state.round += 1

GAME = kit.Game(players=2, rules=Rules, state=State, legal=legal, apply=apply)
"""


def test_without_a_heuristic_it_tries_every_move_and_never_misses_a_win_in_one(tmp_path):
    (path := tmp_path / "doors.py").write_text(DOORS)
    for changes in "doors=40", "doors=2000", "wait=2":
        wins = match_of(path, "search", changes=changes).play(range(50)).outcomes["win"]
        assert wins[:, 0].all()
    stored = StoredPlayer(
        label="s", spec="search", weights={"budget": 50, "guided": 1}, behaviour=BEHAVIOUR
    )
    rules = load_rules(path)
    as_released = Match(rules, [restored(rules, stored)] * 2, 3).play(range(200)).outcomes
    assert as_released["win"][:, 0].sum() == 87


def test_it_beats_the_heuristic_that_it_starts_from():
    games = 150
    gain = first_players_credit(
        match_of("one-earth", "search", "balanced", "balanced", "balanced"), games
    ) - first_players_credit(match_of("one-earth", "balanced"), games)
    assert gain.mean() > 3 * gain.std() / math.sqrt(games)


def test_a_larger_budget_looks_further_ahead():
    match = match_of(CONNECT_FOUR, "search:budget=3000,guided=0", "search:budget=100,guided=0")
    assert first_players_credit(match, 40).mean() > 0.5 + 3 * 0.5 / math.sqrt(40)


def test_with_no_budget_to_speak_of_it_plays_just_as_the_heuristic():
    searched, plain = (
        match_of("one-earth", spec).play(range(30)) for spec in ("search:budget=1", "balanced")
    )
    assert searched.outcomes.tobytes() == plain.outcomes.tobytes()


@pytest.mark.parametrize("budget", [2, 7, 60])
def test_no_decision_takes_more_playouts_than_the_budget(budget):
    playthrough, spent = Playthrough(match_of("one-earth", f"search:budget={budget}"), 0), [0]
    while not playthrough.is_over:
        before = playthrough.workspace.playouts
        playthrough.step()
        spent.append(playthrough.workspace.playouts - before)
    assert budget / 2 < max(spent) <= budget


def test_a_game_does_not_depend_on_those_searched_before_it():
    match = match_of(CONNECT_FOUR, "search:budget=200")
    together = match.play(range(6)).outcomes
    assert together[5].tobytes() == match.play(range(5, 6)).outcomes[0].tobytes()


def _values(rules, end, win=(), first=(), score=(5, 5)):
    appraisal = Appraisal()
    prepare_appraisal(appraisal, rules)
    for seat in range(2):
        appraisal.outcome.win[seat], appraisal.outcome.first[seat] = seat in win, seat in first
        appraisal.outcome.score[seat] = score[seat]
    appraise_for_rivals(appraisal, 2, end)
    return appraisal.values[0]


def test_shared_wins_draws_and_disasters_are_ranked_as_a_player_would():
    rules = load_rules("climatic-crisis", players=2)
    end = {ending.name: place for place, ending in enumerate(rules.game.all_endings, STALLED)}
    alone = _values(rules, end["purified"], win=(0, 1), first=(0,), score=(6, 5))
    tied = _values(rules, end["purified"], win=(0, 1), first=(0, 1))
    second = _values(rules, end["purified"], win=(0, 1), first=(1,), score=(5, 6))
    beaten = _values(rules, end["purified"], win=(1,), first=(1,), score=(0, 6))
    ruin, stalled = (_values(rules, end[name], score=(9, 0)) for name in ("overrun", "stalled"))
    assert alone > tied > second > _values(rules, end["draw"]) > beaten == ruin == stalled


def _thoughts(searcher, playthrough, hidden):
    """What a search makes of a position: its choice, and all that it learnt on the way."""
    searcher.state, searcher.hidden = copy_of(playthrough.state), hidden
    searcher.workspace.choices_made[:] = [0] * len(searcher.workspace.choices_made)
    before, choice = bytes(searcher.state) + bytes(hidden), searcher.choose()
    assert bytes(searcher.state) + bytes(hidden) == before
    room = Room.from_address(searcher.workspace.rooms[0])
    imagined = type(playthrough.state).from_address(room.state_at)
    return choice, bytes(imagined)[: searcher._plan.state_bytes], room.candidates[0].lead


@pytest.mark.parametrize("game", game_names())
def test_it_learns_nothing_from_what_is_hidden_in_any_phase(game):
    tested = Counter()
    for mode, changes in product(
        find_game(game).modes, dict.fromkeys([(), EVENTFUL.get(game, ())])
    ):
        searching, *matches = (
            match_of(game, spec, mode=mode.name, changes=changes)
            for spec in ("search:budget=4", "random", "balanced")
        )
        searcher = Playthrough(searching, 0)
        for match, number in product(matches, range(GAMES)):
            playthrough = Playthrough(match, number)
            while not playthrough.is_over:
                action, phase = playthrough.choose(), (mode.name, playthrough.state.phase)
                if playthrough.workspace.options.count > 1 and tested[phase] < 4:
                    tested[phase] += 1
                    guess = copy_of(playthrough.hidden)
                    match.rules.game.entries["redeal"](
                        playthrough.state, guess, match.rules.record, 9
                    )
                    assert _thoughts(searcher, playthrough, guess) == _thoughts(
                        searcher, playthrough, copy_of(playthrough.hidden)
                    )
                playthrough.apply(action)
    phases = importlib.import_module(type(searcher.state).__module__).Phase
    missed = {phase.name for phase in phases} - {phases(phase).name for _, phase in tested}
    assert missed == set(NEVER_A_CHOICE[game].split())


@pytest.mark.parametrize(
    ("spec", "message"),
    [
        ("search:budget=0", "from 1 to 1,000,000"),
        ("search:budget=2.5", "whole number"),
        ("search:guided=2", "random playouts"),
        ("search:budgit=5", "Did you mean 'budget'"),
        ("balanced:budget=5", "no weight called 'budget'"),
    ],
)
def test_bad_settings_are_refused(spec, message):
    with pytest.raises(InputError, match=message):
        match_of("one-earth", spec)


def test_a_stored_search_comes_back_whole_unless_its_version_has_changed():
    match = match_of("one-earth", "search:budget=9,guided=0,thrift=2")
    stored = StoredPlayer.lineup_of(match)[0]
    assert restored(match.rules, stored).settings == match.players[0].settings
    with pytest.raises(InputError, match="would now go differently"):
        restored(match.rules, stored.model_copy(update={"behaviour": 0}))


def test_a_weight_of_the_games_own_may_be_called_budget(tmp_path):
    path = edited("pig.py", tmp_path, ("at=20", "budget=20"), (">= at ", ">= budget "))
    player = match_of(path, "search:budget=7").players[0]
    assert (player.weights.budget, player.search.budget) == (20, 7)


@pytest.mark.parametrize(
    ("game", "spec", "recorded"),
    [
        ("one-earth", "search", [429, 27, 216]),
        ("earth-rising", "search:budget=10", [829, 69, 188]),
        (CONNECT_FOUR, "search:budget=300", [122, 64, 0]),
        (CONNECT_FOUR, "search:budget=300,guided=0", [107, 55, 0]),
    ],
)
def test_a_seed_is_searched_as_it_was(game, spec, recorded):
    """If not, raise BEHAVIOUR, or stored runs would replay as something else."""
    rules = load_rules(game)
    rules.lookup = Lookup(former_weights=True)
    outcomes = Match(rules, line_up(rules, spec), seed=0).play(range(4)).outcomes
    sums = [outcomes[field].sum() for field in ("decisions", "rounds", "score")]
    assert (BEHAVIOUR, sums) == (1, recorded)
