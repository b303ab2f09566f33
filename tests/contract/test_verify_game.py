"""verify-game catches each kind of fault in a game broken on purpose, and shows the game."""

import json
from pathlib import Path
from unittest.mock import Mock

import pytest

import tippingpoint as tp
from tippingpoint.analysis.inspection.verification import checks
from tippingpoint.analysis.inspection.verification.faults import Check, FaultError
from tippingpoint.simcore.engine.match import Match
from tippingpoint.strategies.lineup import line_up

from support.commands import run_command, run_json
from support.game_files import EXAMPLES, edited

# Plain Python and a short race keep these quick: nothing is compiled for each broken game.
QUICKLY = {"games": 60, "jit": False, "strategies": "random"}
SHORT = {"changes": "target=12", **QUICKLY}

GUESSING = """
from tippingpoint.simcore import kit


class State(kit.State):
    guesses: int
    note: int


class Hidden(kit.Hidden):
    code: int


def setup(state, hidden, rules):
    hidden.code = kit.roll(hidden, 4)  # dealt


def legal(state, rules, options):
    for code in range(1, 5):
        kit.offer(options, 0, number=code)


def apply(state, hidden, rules, action):
    state.guesses += 1
    if kit.number_of(action) == hidden.code:
        kit.end_game(state, state.seat)
    kit.end_turn(state, rules)


def redeal(state, hidden, rules):
    hidden.code = kit.roll(hidden, 4)  # guessed


GAME = kit.Game(
    players=2, state=State, hidden=Hidden, setup=setup, legal=legal, apply=apply, redeal=redeal
)
"""
GUESS = "kit.roll(hidden, 4)  # guessed"
ROLL = "kit.roll(hidden, 6)"
WITH_RANDOM = "from enum", "import random\nfrom enum"


def fault_in(path, **options):
    found = tp.verify_game(path, out=path.with_name("out"), **options)
    assert not found.passed
    steps = tp.replay(found.folder, found.fault.game)
    assert steps["text"].iloc[-1] == f"Fault: {found.fault.text}"
    return found.fault, list(steps["text"])


@pytest.mark.parametrize(
    ("check", "words", "edits"),
    [
        (
            "ends",
            "still going after 1,012 rounds",
            [("kit.end_game(state, winner=state.seat)", "pass")],
        ),
        (
            "legal",
            "offers nothing",
            [
                (
                    "    kit.offer(options, Move.ROLL)",
                    "    if state.busts == 2:\n        return\n    kit.offer(options, Move.ROLL)",
                )
            ],
        ),
        ("legal", "ROLL with the number 0 twice", [("options, Move.HOLD", "options, Move.ROLL")]),
        ("legal", "7, an unnamed action", [("options, Move.HOLD", "options, 7")]),
        (
            "bounds",
            "state.score[state.seat + 1]",
            [("score[state.seat] +=", "score[state.seat + 1] +=")],
        ),
        ("bounds", "not a seat at this table", [("kit.end_turn(state, rules)", "state.seat += 1")]),
        ("bounds", "winner given", [("winner=state.seat", "winner=state.seat + 2")]),
        ("bounds", "not one of the game's endings", [("winner=state.seat", "state.seat, 1")]),
        ("bounds", "set by hand", [("kit.end_game(state, winner=state.seat)", "state.end = 1")]),
        ("bounds", "go up by 1", [("state.busts += 1", "state.round -= 1")]),
        ("bounds", "4,000,000", [("seat] += state.turn_total", "seat] += 2**32")]),
        ("repeatable", "two results", [WITH_RANDOM, (ROLL, "random.randint(1, 6)")]),
        (
            "repeatable",
            "reread",
            [
                WITH_RANDOM,
                ("class Rules", "SALT = random.getrandbits(60)\nclass Rules"),
                (ROLL, "(SALT >> kit.roll(hidden, 50)) % 6 + 1"),
            ],
        ),
        (
            "hidden",
            "copy of hidden._key",
            [
                ("    busts: int", "    busts: int\n    key: int"),
                ("state.score[1] =", "state.key = hidden._key; state.score[1] ="),
            ],
        ),
    ],
)
def test_a_broken_pig_is_caught(check, words, edits, tmp_path):
    fault, _ = fault_in(edited("pig.py", tmp_path, *edits), **SHORT)
    assert fault.check == check
    assert words in fault.text


@pytest.mark.parametrize(
    ("words", "edits"),
    [
        (
            "state.note is always the same as hidden.code",
            [("# dealt", "; state.note = hidden.code")],
        ),
        ("never makes a guess at hidden.code", [(GUESS, "1")]),
        (
            "always gets hidden.code exactly right",
            [("# dealt", "; state.note = -hidden.code"), (GUESS, "-state.note")],
        ),
    ],
)
def test_a_leak_is_caught(words, edits, tmp_path):
    fault, _ = fault_in(edited(GUESSING, tmp_path, *edits), **QUICKLY)
    assert fault.check == "hidden"
    assert words in fault.text


def test_a_game_that_keeps_its_secret_passes(tmp_path):
    found = tp.verify_game(edited(GUESSING, tmp_path), **QUICKLY)
    assert (found.passed, found.notes) == (True, ())


def test_a_seat_that_never_moves_is_remarked_on(tmp_path):
    path = edited(GUESSING, tmp_path, ("kit.end_turn(state, rules)", ""))
    (note,) = tp.verify_game(path, **QUICKLY).notes
    assert "Player 2 never had a move" in note


def test_a_redeal_that_takes_cards_is_caught(tmp_path):
    redeal = "def redeal(state, hidden, rules):\n    kit.draw(hidden, rules.buildings)\n\n\nGAME"
    path = edited("village.py", tmp_path, ("GAME", redeal), ("setup=", "redeal=redeal, setup="))
    fault, _ = fault_in(path, **QUICKLY)
    assert (fault.check, fault.step) == ("hidden", 0)


def test_an_engine_game_whose_redeal_keeps_the_key_is_caught(monkeypatch):
    """A game file cannot do this, since its secrets are wiped before it guesses."""
    rules = tp.load_rules("one-earth")
    match = Match(rules, line_up(rules, "random"), 0)
    match.plan  # noqa: B018 (settled before the game is tampered with)
    monkeypatch.setitem(rules.game.entries, "redeal", Mock())
    with pytest.raises(FaultError, match=r"keeps hidden\.project_key") as caught:
        checks.check_match(match, 5, may_stall=True)
    assert caught.value.check == Check.HIDDEN


def test_a_round_or_a_loop_that_never_ends_is_caught(tmp_path):
    loop = "kit.end_game(state, winner=state.seat)", "while rules.head_start:\n                pass"
    path = edited("pig.py", tmp_path, loop, ("kit.end_turn(state, rules)", ""))
    fault, told = fault_in(path, games=1, strategies="random")
    assert (fault.check, len(told)) == ("ends", 202)
    fault = tp.verify_game(path, changes="head_start=1", out=tmp_path / "loop").fault
    assert fault.check == "ends"
    assert "while rules.head_start" in fault.text


def test_a_fault_met_only_at_full_speed_is_traced_to_its_step(tmp_path, monkeypatch):
    monkeypatch.setattr(checks, "_MOST_FOLLOWED", 0)
    third_bust = "state.busts += 1", "state.busts += 1; state.score[state.busts - 1] += 0"
    fault, told = fault_in(edited("pig.py", tmp_path, third_bust), **SHORT)
    assert len(told) == 1 + fault.step + 1
    assert told[-2].endswith(" rolls.")
    assert sum("busts" in text for text in told[:-1]) == 2


def test_a_stubborn_strategy_is_no_fault_of_the_game():
    found = tp.verify_game(
        EXAMPLES / "pig.py", strategies="hold:at=1e6", changes="target=2000", games=3
    )
    assert found.passed
    assert found.tables[0].stalled == 3


def test_every_player_count_is_checked_unless_one_is_named():
    village = EXAMPLES / "village.py"
    tables = tp.verify_game(village, games=20).tables
    assert [(table.players, *table.strategies) for table in tables] == [
        (players, strategy) for strategy in ("random", "planner") for players in (2, 3, 4)
    ]
    assert {table.players for table in tp.verify_game(village, games=1, players=3).tables} == {3}


def test_the_command_exits_with_1_and_its_advice_works(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    path = edited("pig.py", tmp_path, ("winner=state.seat", "winner=5"))
    code, out, _ = run_command(capsys, "verify-game", "pig.py", "--no-jit", "--set", "target=12")
    assert code == 1
    replay, again = (line.split("tippingpoint ")[1].split() for line in out.splitlines()[-2:])
    code, out, _ = run_command(capsys, *again, "--json")
    assert (code, json.loads(out)["fault"]["check"]) == (1, "bounds")
    path.write_text((EXAMPLES / "pig.py").read_text())
    assert run_json(capsys, *again, "-n", 5)["passed"]
    code, out, _ = run_command(capsys, *replay)
    assert code == 0
    assert "holds.\n  Fault: `apply` failed" in out
    assert run_command(capsys, *replay[:2], 7)[0] == 2


def test_a_stored_verification_still_opens():
    steps = tp.replay(Path(__file__).with_name("verification-format-1"), 0)
    assert "offers nothing" in steps["text"].iloc[-1]
