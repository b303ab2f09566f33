import os
import subprocess
import sys
import time
from types import ModuleType

import pytest

from tippingpoint.simcore.compiled import cache, kernels
from tippingpoint.simcore.compiled.kernels import Entry
from tippingpoint.simcore.compiled.precompile import precompile
from tippingpoint.simcore.compiled.records import Int8, Record
from tippingpoint.simcore.contract.chance import below


class Counter(Record):
    small: Int8


def store(counter: Counter, number: int) -> int:
    counter.small = number
    return counter.small


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("TIPPINGPOINT_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


@pytest.fixture
def compilations(monkeypatch):
    announced = []
    monkeypatch.setattr(kernels, "_announce", announced.append)
    return announced


def run():
    return Entry(store, "a test", writes=(0,))(Counter(), 5)


HELPER = """
from tippingpoint.simcore.compiled.kernels import kernel
STEP = {step}
@kernel
def moved(number):
    return number {sign} STEP  # {comment}
"""
CALLER = """
def call(number: int) -> int:
    return helper.moved(number)
"""


def test_code_is_compiled_again_only_when_what_it_reaches_changes(
    folder, compilations, monkeypatch
):
    def module(name, source, **names):
        monkeypatch.setitem(sys.modules, name, made := ModuleType(name))
        vars(made).update(names)
        exec(source, vars(made))
        return made

    for step, sign, comment, answer, compiled in [
        (1, "+", "", 11, 1),
        (1, "+", "only a comment", 11, 1),
        (2, "+", "", 12, 2),
        (2, "-", "", 8, 3),
        (1, "+", "", 11, 3),
    ]:
        helper = module("helper", HELPER.format(step=step, sign=sign, comment=comment))
        entry = Entry(module("caller", CALLER, helper=helper).call, "a test")
        assert (entry(10), len(compilations)) == (answer, compiled)


_FINGERPRINTS = """
from tippingpoint.simcore.compiled.fingerprint import fingerprint
from tippingpoint.simcore.engine.loop import play_games
from tippingpoint.simcore.registry import find_game, game_names
from tippingpoint.strategies.lineup import heuristic_of

print(fingerprint(play_games))
for game in map(find_game, game_names()):
    print(*map(fingerprint, [game.kernels.setup, game.kernels.apply, heuristic_of(game).rate]))
"""


def test_another_process_finds_the_same_names_in_the_cache(capsys):
    exec(_FINGERPRINTS, {})
    elsewhere = subprocess.check_output([sys.executable, "-c", _FINGERPRINTS], text=True)
    assert elsewhere == capsys.readouterr().out


def test_a_damaged_cache_file_is_compiled_again(folder, compilations):
    run()
    (file,) = folder.iterdir()
    file.write_bytes(file.read_bytes()[:-10])
    assert (run(), run(), len(compilations)) == (5, 5, 2)


def test_a_cache_that_cannot_be_written_is_done_without(folder, compilations):
    folder.write_text("a file is in the way")
    assert (run(), run(), len(compilations)) == (5, 5, 2)


def test_the_key_covers_bounds_checks(monkeypatch):
    checked = cache.key("same")
    monkeypatch.setattr(cache.numba.config, "BOUNDSCHECK", 0)
    assert cache.key("same") != checked


def test_pruning_drops_the_stale_and_the_least_used(folder, monkeypatch):
    folder.mkdir()
    for name, days in ("new", 0), ("older", 1), ("oldest", 2), ("stale", 99):
        cache.path_of(name).write_bytes(b"" if name == "stale" else b"12345")
        os.utime(cache.path_of(name), (time.time() - days * 86400,) * 2)
    cache.prune()
    assert len(list(folder.iterdir())) == 3
    monkeypatch.setattr(cache, "MOST_BYTES", 10)
    cache.prune()
    assert sorted(path.stem for path in folder.iterdir()) == ["new", "older"]


def test_with_checks_on_a_number_too_large_for_its_field_is_an_error():
    with pytest.raises(OverflowError, match="too large for small"):
        Entry(store, "a test", writes=(0,))(Counter(), 128)


def test_a_second_process_leaves_its_share_in_the_cache(folder, compilations, two_cores):
    elsewhere = Entry(below, "a test elsewhere")
    precompile([Entry(store, "a test", writes=(0,))], [elsewhere])
    assert (compilations, elsewhere(2**31, 10)) == (["a test"], 5)


def test_an_entry_that_cannot_be_sent_leaves_the_second_process_the_rest(
    folder, compilations, two_cores
):
    def local(number: int) -> int:
        return number + 1

    unsendable, sendable = Entry(local, "a local test"), Entry(below, "a test elsewhere")
    precompile([], [unsendable, sendable])
    assert (compilations, unsendable(1), sendable(2**31, 10)) == (["a local test"], 2, 5)
