"""Functions that ask, against the same functions run straight through."""

from functools import cache
from itertools import count
from pathlib import Path

import pytest

from tippingpoint.simcore.compiled.records import Record, array, copy_of
from tippingpoint.simcore.errors import InputError
from tippingpoint.simcore.usercode.entries import UserEntry
from tippingpoint.simcore.usercode.plain import plain_python
from tippingpoint.simcore.usercode.plugins import Plugin
from tippingpoint.simcore.usercode.questions import Script, ask_again


class Board(Record):
    coins: int


class Table(Record):
    seat: int
    offered: int
    trace: int
    boards: list[Board] = array(3)


HEAD = """from tippingpoint.simcore.usercode.questions import offering, together, wait
def note(table, number): table.trace = (table.trace * 31 + number) % 1_000_003
def offer(table, seat, number): table.offered += number
@offering(offer)
def ask(table, seat, among=(), extra=0):
    table.seat = seat
    return wait() + extra
def poorest(table): return table.boards[0 if table.boards[0].coins < table.boards[1].coins else 1]
"""
EVERY_FORM = """
def pair(table, seat):
    first = ask(table, seat)
    seat += 1
    if first == 3:
        return first, 0.5
    return first + seat, ask(table, seat, extra=2) / 4

def maybe(table):
    if ask(table, 0) > 1:
        return table.boards[2]
    return None

def turn(table):
    total, is_odd = 0, False
    for lap in range(5, 0, -2):
        board = poorest(table)
        whole, part = pair(table, lap)
        board.coins += whole + ask(table, 1)
        if lap == 3 and ask(table, 2) == 1:
            continue
        elif not ask(table, 0) or is_odd:
            total += int(part * 8)
        is_odd = not is_odd
    for place, board in enumerate(table.boards):
        while (bid := ask(table, place)) and board.coins > bid:
            board.coins -= bid
            if ask(table, place) == 2:
                break
        note(table, board.coins)
    found = maybe(table)
    for step in 2, 7:
        note(table, step * (ask(table, 0) if step > 2 else total) + (ask(table, 1) or 9))
    if found is not None:
        found.coins += 100
"""
SEALED = """
def turn(table):
    each = 7
    ask(table, 2, (each for each in range(5) if each != 3))
    for seat, bid in together(ask(table, seat) for seat in range(3) if seat != 1):
        table.boards[seat].coins = bid + each
"""


def turn_in(source):
    return Plugin(Path("mine.py"), HEAD + source).module.turn


@cache
def scripted(source):
    script = Script({"turn": (turn_in(source), [Table])})
    entry = UserEntry(script.steps["turn"], "a test", takes=[script.kept, Table], writes=(0, 1))
    return script.kept, entry


def answer_to(question, table, seed):
    return (question * question + seed * question + table.seat + seed) // 3 % 4


@pytest.mark.parametrize("is_plain", [False, True], ids=["compiled", "plain"])
def test_a_function_that_is_resumed_does_what_it_would_have_done_in_one_go(is_plain, monkeypatch):
    (kind, entry), straight, traces = scripted(EVERY_FORM), turn_in(EVERY_FORM), set()
    for seed in range(25):
        wanted, numbers = Table(), count()
        answering = lambda: answer_to(next(numbers), wanted, seed)  # noqa: B023, E731
        monkeypatch.setitem(straight.__globals__, "wait", answering)
        straight(wanted)
        monkeypatch.undo()
        kept, table = kind(), Table()
        with plain_python(is_plain):
            for question in count():
                # Copies lie elsewhere in memory, as they do in a search.
                kept, table = copy_of(kept), copy_of(table)
                entry(kept, table)
                if not kept.waiting:
                    break
                kept.answer = answer_to(question, table, seed)
        assert (bytes(table), question) == (bytes(wanted), next(numbers))
        assert not any(bytes(kept))
        traces.add(table.trace)
    assert len(traces) > 10


def test_answers_given_together_stay_sealed_and_can_be_asked_again():
    (kind, entry), table, seats = scripted(SEALED), Table(), []
    kept = kind()
    with plain_python():
        entry(kept, table)
        assert table.offered == 0 + 1 + 2 + 4
        for answer in 0, 10, 20, 30:
            assert [board.coins for board in table.boards] == [0, 0, 0]
            seats.append(table.seat)
            if answer == 20:
                ask_again(kept)
            kept.answer = answer
            entry(kept, table)
    assert seats == [2, 0, 2, 0]
    assert [board.coins for board in table.boards] == [37, 0, 27]
    assert not any(bytes(kept))


@pytest.mark.parametrize(
    ("body", "reason"),
    [
        ("x = sum(ask(table, s) for s in range(2))", "inside brackets"),
        ("x = range(3); ask(table, 0); note(table, len(x))", "`x` is needed after this question"),
        ("x = 1; x = table; ask(table, 0); note(x, 1)", "the same kind of thing"),
        ("ask(table, x); x = 1", "`x` may have no value yet"),
        ("ask(table)", r"does not fit ask\(table, seat, among, extra\)"),
        ("ask(table, 0); turn(table)", "turn calls itself"),
        ("x = together(ask(table, s) for s in range(2))", "for seat, answer in together"),
    ],
)
def test_what_cannot_be_resumed_is_refused_at_its_line(body, reason):
    with pytest.raises(InputError, match=f"line 9:\n.*\n.*{reason}"):
        scripted(f"def turn(table): {body}")
