"""-s mine.py:function in the built-in games."""

import re
import shlex
from pathlib import Path

import pytest

import tippingpoint as tp
from tippingpoint.simcore.compiled.checked.words import WordView
from tippingpoint.simcore.compiled.records import copy_of
from tippingpoint.simcore.compiled.views import ListView, RecordView
from tippingpoint.simcore.engine.match import Match, Playthrough
from tippingpoint.simcore.registry import find_game, game_names
from tippingpoint.simcore.usercode.plain import plain_python
from tippingpoint.strategies.lineup import line_up
from tippingpoint.strategies.views import view_of_game

from support.commands import run_command

ROOT = Path(__file__).parents[2]
MANUAL = (ROOT / "docs/own-strategy.md").read_text("utf-8")
each_game = pytest.mark.parametrize("game", game_names())

SPY = """
from types import SimpleNamespace
SEEN = []

def kept(thing):
    if isinstance(thing, int | float | str):
        return str(thing) if isinstance(thing, str) else thing
    if hasattr(thing, "__len__"):
        return [kept(item) for item in thing]
    return SimpleNamespace(**{name: kept(getattr(thing, name)) for name in dir(thing)})

def spy(state, rules, action):
    SEEN.append((SEEN[0][0] if SEEN else kept(state), kept(action)))
    return action.balanced
"""


@pytest.fixture(autouse=True)
def _in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def strategy(body):
    Path("mine.py").write_text(f"def mine(state, rules, action):\n    {body}\n")
    return "mine.py:mine"


def outcomes(rules, spec, games=5):
    return Match(rules, line_up(rules, spec), 0).play(range(games)).outcomes


def decisions(rules, noise, games):
    """For each choice: the state and action as a strategy saw them, and the state around it."""
    Path("spy.py").write_text(SPY)
    with plain_python():
        players = line_up(rules, f"spy.py:spy:noise={noise}")
        seen, match = players[0].plugin.module.SEEN, Match(rules, players, 0)
        for playthrough in (Playthrough(match, game) for game in range(games)):
            while not playthrough.is_over:
                seen.clear()
                before, action = playthrough.step()
                if seen:
                    yield (
                        *seen[playthrough.options.index(action)],
                        before,
                        copy_of(playthrough.state),
                    )


@each_game
def test_the_example_plays_the_same_compiled_or_not(game):
    path, rules = ROOT / f"examples/{game.replace('-', '_')}_strategy.py", tp.load_rules(game)
    spec = f"{path}:{re.search(r'[.]py:([a-z]+)', path.read_text())[1]}"
    compiled = outcomes(rules, spec, 100)
    assert compiled["win"].any(axis=1).mean() > 0.4
    with plain_python():
        assert (outcomes(rules, spec, 2) == compiled[:2]).all()


@each_game
def test_returning_balanceds_score_plays_balanceds_games(game):
    for mode in find_game(game).modes:
        rules = tp.load_rules(game, mode=mode.name)
        spec = f"{strategy('return action.balanced')}:noise={line_up(rules)[0].noise}"
        assert (outcomes(rules, spec, 20) == outcomes(rules, "balanced", 20)).all()


@pytest.mark.parametrize(("mode", "players"), [("standard", 3), ("advanced", 5), ("solo", 1)])
def test_one_earths_view_foretells_spending(mode, players):
    checked = 0
    for state, action, before, after in decisions(
        tp.load_rules("one-earth", mode=mode, players=players), noise=2, games=2
    ):
        seat = before.seat
        assert [rival.seat for rival in state.rivals] == [*range(seat + 1, players), *range(seat)]
        assert [player.currency for player in state.players] == before.currency[:players]
        if action.kind == "fund-project":
            assert after.currency[seat] == state.me.currency - action.cost
            assert after.prosperity[seat] == state.me.prosperity + action.prosperity
            assert after.global_emissions == max(state.global_emissions + action.emissions, 0)
            assert action.card
            checked += 1
        if (state.phase, action.kind) == ("aid-answer", "yes"):
            assert after.currency[action.seat] == before.currency[action.seat] + action.amount
    assert checked


def test_earth_risings_view_foretells_the_board():
    kinds = set()
    for state, action, before, after in decisions(tp.load_rules("earth-rising"), 0.1, games=1):
        kinds.add(action.kind)
        assert sum(area.cards for area in state.sectors) == state.hand_size
        assert before.seat_of[state.home] == before.seat
        was, now = state.sectors[action.sector], after.areas[action.sector]
        if action.kind in ("remove-strain", "move-strain"):
            assert now.strain == was.strain - action.amount
        if action.kind in ("create", "disband", "transform"):
            assert now.supported == before.areas[action.sector].supported + action.people
    assert kinds >= {"remove-strain", "create", "transform"}


def test_climatic_crisiss_view_foretells_money():
    tiles = {"buy": "green", "sell": "mine", "purify": "black"}
    kinds = set()
    for state, action, before, after in decisions(tp.load_rules("climatic-crisis"), 300, games=2):
        kinds.add(action.kind)
        if state.phase == "buy-sell":
            assert after.money[before.seat] == state.me.money + action.money
            assert action.tile == tiles.get(action.kind, "")
    assert kinds >= {*tiles, "option"}


@pytest.mark.parametrize(
    "test",
    [
        "1 if action.card else 0",
        "not action.sector",
        "action.sector not in ['Fossil fuel', '']",
    ],
)
def test_words_read_the_same_compiled_or_not(test):
    rules, spec = tp.load_rules("one-earth"), strategy(f"return {test}")
    compiled = outcomes(rules, spec)
    with plain_python():
        assert (outcomes(rules, spec) == compiled).all()
    assert (outcomes(rules, strategy("return 0")) != compiled).any()


def names_in(view):
    if isinstance(view, ListView):
        yield from names_in(view.item)
    elif isinstance(view, WordView) and view.noun != "card":
        yield from filter(None, view.words.values())
    elif isinstance(view, RecordView):
        for field, (_, inner) in view.slots.items():
            yield field
            yield from names_in(inner)


@each_game
def test_the_manual_lists_exactly_the_views_fields_and_words(game):
    rules = tp.load_rules(game)
    state, _, option = view_of_game(rules.game).types_under(rules)
    section = MANUAL.partition(f"### {rules.game.title}\n")[2].partition("\n#")[0]
    listed = {*re.findall(r"`(?:state\.|action\.)?([^`]+)`", section), "balanced"}
    assert listed == {*names_in(state), *names_in(option.slots["actions"][1])}


def test_the_manuals_commands_run(capsys):
    Path("mine.py").write_text(re.search(r"```python\n(.*?)```", MANUAL, re.S)[1])
    commands = re.findall(r"(?m)^tippingpoint (.*mine.py.*)$", MANUAL)
    assert commands
    for command in commands:
        code, _, err = run_command(capsys, *shlex.split(command), "-n", "5", "--no-report")
        assert code == 0, err


@pytest.mark.parametrize(("options", "expected"), [((), 2), (("--no-jit",), 3)])
@pytest.mark.parametrize(
    ("test", "hint"),
    [
        ("action.card == 'Hospitl'", "'Hospital'"),
        ("action.kind in ('upgrade', 'fund-projects')", "'fund-project'"),
        ("rules.mode != 'standrd'", "'standard'"),
        ("state.me.curency", "'currency'"),
    ],
)
def test_a_misspelling_is_an_error(capsys, test, hint, options, expected):
    code, _, err = run_command(
        capsys, "run", "one-earth", "-s", strategy(f"return {test}"), *options
    )
    assert code == expected
    assert f"Did you mean {hint}?" in err
    assert "mine.py, line 2" in err


@pytest.mark.parametrize(
    ("body", "reason"),
    [
        ("raise ValueError('no good')", "no good"),
        ("return 1e308 * 10 * 0 * state.round", "NaN"),
        ("return state.rivals[3].currency", "index out of range for rivals"),
    ],
)
def test_a_failing_strategy_stops_the_run(capsys, body, reason):
    code, _, err = run_command(capsys, "run", "one-earth", "-s", f"Me={strategy(body)}")
    assert code == 3
    assert "Game 0 failed in the strategy 'Me'" in err
    assert reason in err


def test_an_edit_takes_effect_and_compiles_only_that_file(monkeypatch, tmp_path):
    rules = tp.load_rules("one-earth")
    loving = outcomes(rules, strategy("return action.balanced + 9 * (action.card == 'hospital')"))
    monkeypatch.setenv("TIPPINGPOINT_CACHE", str(tmp_path / "cache"))
    hating = outcomes(rules, strategy("return action.balanced - 9 * (action.card == 'hospital')"))
    assert (loving != hating).any()
    assert len(list(tmp_path.glob("cache/*"))) == 1
