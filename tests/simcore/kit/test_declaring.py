"""A game file's usual mistakes, and the parts that the examples leave out."""

from functools import partial

import pytest

import tippingpoint as tp
from tippingpoint.simcore.usercode.plain import plain_python

from support.game_files import edited

TARGET = 'target: int = kit.number("Banked points that win.", 100, within=(1, 1_000_000), step=10)'


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("GAME = ", "game = ", "holds no game"),
        (
            "def legal(state, rules, options):",
            "def legal(state, rules, options)",
            "not valid Python",
        ),
        ("turn_total: int", "turn_total = 0", "needs its type, as in `turn_total: int`"),
        ("target: int =", "target =", "needs its type"),
        ("turn_total: int", "turn_total: int = 5", "set it in `setup`"),
        ("turn_total: int", "turn_total: str", "numbers, flags, lists and records"),
        ("turn_total: int", "seat: int", "keeps for its own fields"),
        ("turn_total: int", "def turn_total(self): pass", "outside the class"),
        ("score: list[int] =", "score: int =", "one length for each `list`"),
        ("kit.array(2)", "[0, 0]", "one length for each `list`"),
        ("kit.array(2)", "kit.array(1)", "a whole number for each seat"),
        (TARGET, "target: int = 100", "must be a kit.number"),
        (TARGET, 'target: int = kit.number("Points.")', "needs a default"),
        (TARGET, "target: int = kit.number(100)", "description comes first"),
        (TARGET, 'goals: int = kit.number("Points.", 1)', "name that rules files keep"),
        ('win.", 100', 'win.", 0', r"within=\(1, 1000000\), not 0"),
        ("head_start: int", "head_start: float", "must have the type int"),
        (
            "apply(state, hidden, rules,",
            "apply(state, rules, hidden,",
            r"`def apply\(state, hidden,",
        ),
        ("legal(state, rules,", "legal(a: Rules, b: State,", r"`def legal\(state, rules, options"),
        ("setup(state, hidden, rules)", "setup(state, rules)", "must begin `def setup"),
        ("head_start: int", "Lead: int", "lower case"),
        ("players=2", "players=9", "from 1 to 8"),
        ("players=2", "player=2", "player"),
        ("State(kit.State)", "State", "extends kit.State"),
        ("HOLD = 1", "HOLD = 0", "numbered 0, 1, 2"),
        ('{"busts":', '{"bust":', "Did you mean 'busts'"),
        ("metrics=", "curves=", "1 to 1,000 in a game with curves"),
        ("strategies=[hold]", "strategies=hold", "list of functions"),
        ("actions=Move", "roles=IntEnum('Role', {'KING': 0})", "at least 2 roles"),
        ("actions=Move", "disasters=[Move.HOLD]", "some of the endings"),
        ("turn_total: int", "cards: list[int] = kit.hand('deck')", "no deck"),
    ],
)
def test_a_mistake_is_named(old, new, words, tmp_path):
    with pytest.raises(tp.InputError, match=words):
        tp.load_rules(edited("pig.py", tmp_path, (old, new)))


def test_secrets_need_a_redeal(tmp_path):
    secret = "class Move", "class Hidden(kit.Hidden):\n    code: int\n\n\nclass Move"
    with pytest.raises(tp.InputError, match=r"secrets of its own \(code\)"):
        tp.load_rules(edited("pig.py", tmp_path, secret, ("setup=", "hidden=Hidden, setup=")))


def test_a_misspelt_field_is_shown_with_its_line(tmp_path):
    path = edited("pig.py", tmp_path, ("state.turn_total > 0", "state.turn_totl > 0"))
    with pytest.raises(tp.InputError, match=r"(?s)turn_totl > 0.*Did you mean 'turn_total'"):
        tp.simulate(path, games=1, out=tmp_path / "run")


PARTY = """
from enum import IntEnum

from tippingpoint.simcore import kit

Role = IntEnum("Role", ["SPY", "GUARD", "HEAD_COOK"], start=0)
Mode = IntEnum("Mode", ["TEAMS", "ALL_FOR_ONE", "TIED"], start=0)


class State(kit.State):
    score: list[int] = kit.array(3)
    spoke: list[bool] = kit.array(3)


def legal(state, rules, options):
    kit.offer(options, 0)


def apply(state, hidden, rules, action):
    state.spoke[state.seat] = True
    state.score[0], state.score[1], state.score[2] = -2, -5, -2
    kit.end_turn(state, rules)
    if rules.mode == Mode.TEAMS:
        for seat in range(rules.players):
            if state.role[seat] != Role.SPY:
                kit.end_game(state, seat)
    else:
        kit.end_game(state, kit.HIGHEST_SCORE if rules.mode == Mode.TIED else kit.EVERYONE)


GAME = kit.Game(
    players=3, state=State, legal=legal, apply=apply, roles=Role, modes=Mode,
    metrics={"spoke": "Had a turn"},
)
"""


@pytest.mark.parametrize(
    ("mode", "expected"),
    [
        ("teams", {"win_rate.role.Spy": 0, "win_share.role.Head Cook": 0.5}),
        ("all-for-one", {"win_rate.seat.2": 1, "spoke.rate.seat.1": 1, "spoke.rate.seat.2": 0}),
        ("tied", {"win_share.seat.1": 0.5, "win_share.seat.2": 0, "win_share.seat.3": 0.5}),
    ],
)
def test_roles_modes_and_shared_wins(mode, expected, tmp_path):
    rules = tp.load_rules(edited(PARTY, tmp_path), mode=mode)
    metrics = tp.metrics(tp.simulate(rules, games=12, jit=False, out=tmp_path / "run"))["value"]
    assert {name: metrics[name] for name in expected} == expected


def test_a_replay_reads_well_with_no_narrator_and_blames_a_broken_show(tmp_path):
    def replayed(*edits):
        path = edited(PARTY, tmp_path, *edits)
        run = tp.simulate(path, games=1, jit=False, out=tmp_path / f"run{len(edits)}")
        with plain_python():
            return list(tp.replay(run, 0)["text"])

    opening, step, ending = replayed()
    assert " is Head Cook." in opening
    assert step.startswith("Player 1 chooses action 0. Player 1's score -2, Player 2's score -5")
    assert ending.endswith(" win. Scores: -2, -5, -2.")
    with pytest.raises(tp.InputError, match=r"(?s)`show` failed.*state\.scor\b"):
        replayed(("roles=Role", "roles=Role, show=lambda state, rules: state.scor"))


@pytest.mark.parametrize(
    ("imports", "roll"),
    [
        ("import random", "random.randint(1, 6)"),
        ("from random import randint", "randint(1, 6)"),
        ("import numpy as np", "np.random.randint(1, 7)"),
        ("from numpy.random import default_rng", "default_rng().integers(1, 7)"),
        ("import numpy as np; DIE = np.random.default_rng(1)", "DIE.integers(1, 7)"),
    ],
)
def test_rules_that_draw_their_own_random_numbers_are_not_played(imports, roll, tmp_path):
    helper = "class Rules", f"{imports}\ndef throw(): return {roll}\nclass Rules"
    path = edited("pig.py", tmp_path, helper, ("kit.roll(hidden, 6)", "throw()"))
    out = tmp_path / "out"
    for play in tp.simulate, partial(tp.compare, variants="target=50"):
        with pytest.raises(tp.InputError, match=r"def throw.*\n.*Use kit\.roll"):
            play(path, games=10, out=out)
    assert not out.exists()


@pytest.mark.parametrize("line", ["state.score[1] = rules.head_start", "state.busts += 1"])
def test_a_role_that_the_game_does_not_have_stops_the_run(line, tmp_path):
    path = edited("pig.py", tmp_path, (line, "state.role[0] = 1"))
    with pytest.raises(tp.RunError, match=r"Game 0 failed: state\.role holds only"):
        tp.simulate(path, games=1, jit=False, out=tmp_path / "run")


SPOILSPORT = """
from enum import IntEnum

from tippingpoint.simcore import kit

Ending = IntEnum("Ending", ["CONCEDED", "WRECKED"], start=0)


def legal(state, rules, options):
    kit.offer(options, Ending.CONCEDED)
    kit.offer(options, Ending.WRECKED)


def apply(state, hidden, rules, action):
    kit.end_game(state, 1 if action == Ending.CONCEDED else kit.NOBODY, action)


def gracious(state, rules, action):
    return action == Ending.CONCEDED


GAME = kit.Game(
    players=2, state=kit.State, legal=legal, apply=apply, endings=Ending, strategies=[gracious],
    disasters=[],
)
"""


@pytest.mark.parametrize(("disasters", "wrecked"), [("[]", 1), ("[Ending.WRECKED]", 0)])
def test_a_losing_search_plays_for_a_draw_but_not_for_a_disaster(disasters, wrecked, tmp_path):
    path = edited(SPOILSPORT, tmp_path, ("disasters=[]", f"disasters={disasters}"))
    run = tp.simulate(path, strategies="search", games=4, jit=False, out=tmp_path / "run")
    assert tp.metrics(run)["value"]["end.wrecked"] == wrecked
