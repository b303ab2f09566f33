"""A designer's code, compiled and as plain Python, in the dice game."""

import _thread
import signal
import sys
import threading
from dataclasses import replace
from pathlib import Path
from textwrap import indent

import pytest
from numba import config

from tippingpoint.simcore.compiled.records import Int8, Record, array
from tippingpoint.simcore.contract.actions import MAX_OPTIONS, Options
from tippingpoint.simcore.engine.match import Player
from tippingpoint.simcore.errors import InputError, RunError, find
from tippingpoint.simcore.usercode import plain
from tippingpoint.simcore.usercode.entries import UserEntry
from tippingpoint.simcore.usercode.explaining import failure_text
from tippingpoint.simcore.usercode.plain import plain_python
from tippingpoint.simcore.usercode.plugins import Plugin, StoredPlugin, read_plugin
from tippingpoint.strategies.scoring import heuristic_from

from support.dice_game import GAME, dice_match
from support.signals import ctrl_c_switched_on

OWN_GAME = replace(GAME, strategies=(print,))
FIRST_LINE = 11
HEAD = """import math, random
import numpy as np
from tippingpoint.simcore.contract import actions
from tippingpoint.simcore.compiled.scratch import scratch
PAIR, ARRAY, LIST = (1, 2), np.array([1, 2]), [1, 2]
def total(state): return state.total[state.seat]
def misspelt(state): return state.totl[0]
def ping(n): return pong(n)
def pong(n): return ping(n)
def mine(state, rules, action, at=3, *, step: int = 1):
"""
both_ways = pytest.mark.parametrize("is_plain", [False, True], ids=["compiled", "plain"])


class Box(Record):
    small: list[Int8] = array(2)
    number: int


def module_of(source):
    return Plugin(Path("mine.py"), source).module


def play(body, is_plain=False, **weights):
    with plain_python(is_plain):
        heuristic = heuristic_from(module_of(HEAD + indent(body, "    ")).mine, OWN_GAME)
        record = heuristic.record(dice_match().rules, {"at": 3, "step": 1, **weights})
        lineup = [Player("Mine", "mine", heuristic.entry, record)] * 4
        return dice_match(lineup=lineup).play(range(7, 207)).outcomes["score"][:, :4]


def run(source, *arguments, is_plain=False):
    takes = [type(argument) for argument in arguments]
    with plain_python(is_plain):
        UserEntry(module_of(source).step, "a test", takes=takes, writes=(0,))(*arguments)


@both_ways
def test_weights_and_undecorated_helpers_decide_the_play(is_plain):
    rerolls = "return (total(state) < at) == (actions.kind_of(action) == step)"
    kept, always = play(rerolls, is_plain, at=0), play(rerolls, is_plain, at=9)
    low = kept < 3
    assert (kept != always).any()
    assert (play(rerolls, is_plain) == low * always + ~low * kept).all()


@both_ways
@pytest.mark.parametrize(
    "expression",
    [
        "sum(small) + 10 * min(small) + 100 * max(small) + 1000 * len(small)",
        "max(a - b for a in small for b in [1, 2] if a != b) + (5 in small) + 2 * (6 in small)",
        "min((a for a in small if a > 9), default=8) + sum([i * a for i, a in enumerate(small)])",
        "int(small[0] / 2) + 10 * round(small[1] / 2)",
        "any(a < 0 for a in small) + 2 * all(sum(b > a for b in small) for a in small)",
    ],
)
def test_lists_fold_as_in_python(expression, is_plain):
    box = Box()
    box.small[:] = 5, -3
    source = f"def step(box):\n small = box.small\n box.number = {expression}"
    run(source, box, is_plain=is_plain)
    assert box.number == eval(expression, {"small": [5, -3]})


@both_ways
@pytest.mark.parametrize(
    ("body", "reason"),
    [
        ("return state.total[state.seat - 1]", "index out of range for total"),
        ("return state.total[state.seat + 8]", "index out of range for total"),
        ("return PAIR[state.seat]", "tuple index out of range"),
        ("return ARRAY[state.seat]", "out of bounds"),
        ("return 1 / state.seat", "division by zero"),
        ("return max(t for t in state.total if t > 9)", "empty"),
        ("raise ValueError('no good')", "ValueError: no good"),
        ("assert at > 5, f'{at} is low'; return 0", "is low"),
    ],
)
def test_a_fault_names_the_game_the_strategy_and_the_line(body, reason, is_plain):
    with pytest.raises(RunError) as stop:
        play(body, is_plain)
    for part in "Game 7 failed in the strategy 'Mine'", reason, f"py, line {FIRST_LINE}:", body:
        assert part in str(stop.value)


@pytest.mark.parametrize(
    ("body", "is_plain", "reason"),
    [
        ("return math.nan", False, "NaN"),
        ("return math.nan", True, "NaN"),
        ("return (state.seat + 2) * 2**62", False, "beyond 64 bits"),
        ("return 1 << state.seat + 63", False, "beyond 64 bits"),
        ("return 1 >> state.seat - 1", False, "from 0 to 63"),
        ("return 2 ** (state.seat - 1)", False, "no negative power"),
        ("return int(1e30 + state.seat)", False, "beyond 64 bits"),
        ("return round(math.inf * state.seat)", False, "beyond 64 bits"),
        ("return state.total == 3", True, "`total` is a list"),
        ("while state.seat < 9: pass\nreturn 0", False, "a loop went round"),
        ("return ping(1)", True, "RecursionError"),
        ("state.total[0] = 6\nreturn 0", True, "may read `total`, but not change"),
        ("return misspelt(state)", True, "line 7:\n    def misspelt"),
        ("return None", True, "must return a number"),
        ("return scratch(actions.Options).actions[-1]", True, "out of range for actions"),
    ],
)
def test_what_would_be_a_wrong_number_stops_the_run(body, is_plain, reason):
    with pytest.raises(RunError, match=reason):
        play(body, is_plain)


@pytest.mark.parametrize(
    ("body", "line", "reason"),
    [
        ("return misspelt(state)", 7, "no field called 'totl' here. Did you mean 'total'?"),
        ("return stat.seat", 11, "Did you mean 'state'?"),
        ("return math.sqr(2)", 11, "Did you mean 'sqrt'?"),
        ("state.seat = 1\nreturn 0", 11, "may read `seat`, but not change it"),
        ("x = 1\nreturn [x, 2][0]", 12, "Lists cannot be made"),
        ("return LIST[0]", 11, "Make it a tuple"),
        ("return {1: 2}[1]", 11, "Dicts and sets"),
        ("return len(f'{at}')", 11, "f-strings"),
        ("print(at)\nreturn 0", 11, "print() needs plain Python"),
        ("return np.zeros(3)[0]", 11, "would make a new list, array or text"),
        ("return len(range(at))", 11, "A whole number is needed"),
        ("return rules.mode == 'short'", 11, "never equals a word"),
        ("return action not in ('keep', 'reroll')", 11, "never equals a word"),
        ("return action + (1 << 63) > 0", 11, "below 2 ** 63"),
        ("x = 0\nreturn any((x := t) for t in state.total) * x", 12, "cannot hold a :="),
        ("return state.total[:2]", 11, "only by one whole number"),
        ("return total(state, 1)", 11, "too many positional arguments."),
        ("if action: return 1", 10, "without returning a value"),
        ("at + 1", 10, "must return a number"),
        ("if action: x = 1\nreturn x", 12, "`x` may have no value yet"),
        ("return ping(1)", 8, "ping calls itself"),
    ],
)
def test_what_cannot_compile_gets_a_short_reason_at_its_line(body, line, reason):
    with pytest.raises(InputError) as refusal:
        play(body)
    place, text, why, *way_out = str(refusal.value).split("\n")
    assert place == f"mine.py, line {line}:"
    assert text.strip() == (HEAD + body).split("\n")[line - 1].strip()
    assert reason in why
    if way_out:
        assert "--no-jit" in way_out[0]
        assert "ping" in body or play(body, is_plain=True).any()
    else:
        assert not any(word in reason for word in ("Lists", "Dicts", "f-strings", "print"))


@pytest.mark.parametrize(
    ("source", "reason"),
    [
        ("x = 1\ny = (", "line 2:\n    y = (\nThis is not valid Python"),
        ("import no_such_module", "line 1:\n    import no_such_module\nModuleNotFoundError"),
        ("raise SystemExit(0)", "SystemExit"),
        ("def mine(state, action): pass", "takes (state, rules, action)"),
        ("def mine(state, rules, action, greed): pass", "`greed` is a weight"),
        ("def mine(state, rules, action, noise=1): return noise", "`noise` is taken"),
        (HEAD + " return random.random()", "random numbers"),
        (HEAD + " return luck()\ndef luck(): return np.random.rand()", "random numbers"),
    ],
)
def test_a_file_that_holds_no_usable_strategy_is_refused(source, reason):
    with pytest.raises(InputError) as refusal:
        heuristic_from(module_of(source).mine, OWN_GAME)
    assert reason in str(refusal.value)


def test_a_whole_number_weight_takes_no_fraction():
    with pytest.raises(InputError, match="step must be a whole number"):
        play("return 0", step=1.5)


@both_ways
@pytest.mark.parametrize(
    ("statement", "reason"),
    [
        ("box.small[0] = box.number + 128", "too large for small"),
        ("box.number = box.number / 2", "holds whole numbers"),
    ],
)
def test_a_field_refuses_what_it_cannot_hold(statement, reason, is_plain):
    with pytest.raises((OverflowError, TypeError, InputError), match=reason):
        run(f"def step(box): {statement}", Box(), is_plain=is_plain)


@pytest.mark.parametrize("statement", ["actions.offer(options, 1)", "options.count = ARRAY[2]"])
def test_checks_stay_on_in_our_kernels_too_when_numbas_are_off(statement, monkeypatch):
    monkeypatch.setattr(config, "BOUNDSCHECK", 0)
    options = Options()
    options.count = MAX_OPTIONS
    with pytest.raises(IndexError):
        run(f"{HEAD} pass\ndef step(options): {statement}", options)


def test_plain_python_prints_and_debugs(capsys, monkeypatch):
    callers = set()
    monkeypatch.setattr(sys, "breakpointhook", lambda: callers.add(sys._getframe(1).f_lineno))
    play("breakpoint()\nprint(f'{state}')\nreturn 0", is_plain=True)
    assert callers == {FIRST_LINE}
    assert capsys.readouterr().out.startswith("(seat=0, round=1, end=0, role=[-1,")


@ctrl_c_switched_on()
def test_ctrl_c_stops_plain_python():
    with pytest.raises(KeyboardInterrupt):
        play("import signal\nsignal.raise_signal(signal.SIGINT)", is_plain=True)
    assert signal.getsignal(signal.SIGINT) is not plain._interrupt


def test_a_wrong_argument_to_the_kit_is_blamed_on_the_call():
    source = "from tippingpoint.simcore import kit\ndef step(box): kit.roll(6)"
    with pytest.raises(InputError, match=r"line 2:\n.*\n.* do not fit kit.roll\(hidden"):
        run(source, Box())


def test_names_that_differ_only_in_letter_case_are_told_apart():
    assert find("At", ["at", "At"], "weight") == "At"


def test_a_module_beside_the_file_is_imported_and_its_edits_count(tmp_path):
    def step_with(number):
        (tmp_path / "sums.py").write_text(f"def answer(): return {number}", "utf-8")
        return read_plugin(tmp_path / "mine.py")

    (tmp_path / "mine.py").write_text("import sums\ndef step(box): box.number = sums.answer()")
    stored, box = StoredPlugin.of(step_with(1)), Box()
    for number in 1, 2:
        UserEntry(step_with(number).module.step, "a test", takes=[Box], writes=(0,))(box)
        assert box.number == number
    assert "sums" not in sys.modules
    with pytest.raises(InputError, match="or a file that it imports has changed"):
        stored.unchanged()


def test_an_error_names_its_line_after_comments_have_moved_it():
    for comments in 0, 3:
        with pytest.raises(ZeroDivisionError) as failure:
            run("def step(box):\n" + " # ...\n" * comments + " box.number //= box.number", Box())
        assert f"line {2 + comments}:\n    box.number //=" in failure_text(failure.value)


@ctrl_c_switched_on()
def test_ctrl_c_stops_a_slow_endless_loop_and_names_it(caplog):
    source = "def step(box):\n while box.number < 9:\n  for n in range(9999):\n   box.small[0] += 0"
    source += "\n   box.number = (box.number + n) % 7"
    entry = UserEntry(module_of(source).step, "a test", takes=[Box], writes=(0,))
    entry.ready()
    threading.Timer(0.05, _thread.interrupt_main).start()
    with pytest.raises(KeyboardInterrupt):
        entry(Box())
    assert "line 2:\n    while box.number" in caplog.text
