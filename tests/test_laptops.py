"""What gets in the way on a designer's own machine. Windows and macOS are only imitated here."""

import errno
import io
import os
import runpy
import shlex
import sys
import time
from functools import partial
from pathlib import Path

import pytest

import tippingpoint as tp
from tippingpoint import cli
from tippingpoint.analysis.reports.document import Exhibit
from tippingpoint.simcore import shell

from support.commands import run_command, run_json

FEW = {"games": 6, "threads": 1, "strategies": "random"}
RUN = ["run", "one-earth", "-n", 6, "-s", "random", "--threads", 1, "--out", "run"]


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(Exhibit, "image", None)


class Refusing(io.StringIO):
    def __init__(self, number):
        super().__init__()
        self.number = number

    def write(self, text):
        raise OSError(self.number, os.strerror(self.number))


@pytest.mark.parametrize(
    ("error", "code"), [(errno.EPIPE, 0), (errno.EINVAL, 0), (errno.ENOSPC, 3)]
)
def test_output_that_cannot_be_written_loses_no_report(capsys, error, code):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(sys, "stdout", Refusing(error))
        found, _, err = run_command(capsys, *RUN)
    assert (found, "Cannot write the output: No space" in err) == (code, bool(code))
    assert Path("run/report.html").is_file()


def test_the_package_is_a_command_with_a_version_and_completion(monkeypatch, capsys):
    monkeypatch.setattr(cli, "main", lambda main=cli.main: main(["--version"]))
    with pytest.raises(SystemExit):
        runpy.run_module("tippingpoint", run_name="__main__")
    assert capsys.readouterr().out.strip() == tp.__version__
    monkeypatch.setenv("_TIPPINGPOINT_COMPLETE", "complete_bash")
    monkeypatch.setenv("COMP_WORDS", "tippingpoint run --thr")
    monkeypatch.setenv("COMP_CWORD", "2")
    assert run_command(capsys)[1].split() == ["--threads"]


def test_windows_does_not_take_a_change_for_a_pattern_of_files(monkeypatch):
    given = {}
    monkeypatch.setattr(cli, "app", lambda *arguments, **options: given.update(options))
    cli.main(["--help"])
    assert given["windows_expand_args"] is False


@pytest.mark.parametrize("platform", ["linux", "win32"])
def test_a_printed_command_is_quoted_for_every_shell(monkeypatch, platform):
    words = ["run", "my rules", "projects.*.cost+=1;a=2", "St. Mary's", r"C:\cards\a.toml", "風力"]
    monkeypatch.setattr(sys, "platform", platform)
    line = shell.command(*words, Path("-odd"))
    monkeypatch.undo()
    assert line.startswith('tippingpoint run "my rules" "projects.*.cost+=1;a=2" "St. Mary\'s" "C')
    assert shlex.split(line)[1:] == [*words, "./-odd"]


@pytest.mark.parametrize(
    ("platform", "typed"), [("linux", "'$5 \"a\" \\'"), ("win32", '"$5 ""a"" \\\\"')]
)
def test_what_no_quoting_suits_everywhere_is_quoted_for_this_system(platform, typed):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(sys, "platform", platform)
        line = shell.command('$5 "a" \\')
    assert line == f"tippingpoint {typed}"


def test_a_quoted_name_is_printed_in_the_marks_that_cmd_passes_on():
    played = tp.compare("one-earth", 'projects."Farm".cost=9', **FEW)
    assert '''--try "projects.'Farm'.cost=9"''' in played.design.command_line


@pytest.fixture
def hold(monkeypatch):
    """Makes a method of Path refuse, as Windows does while another program has the file open."""
    monkeypatch.setattr(time, "sleep", lambda seconds: None)

    def hold(method, is_held):
        usual = getattr(Path, method)

        def held(path, *more, **named):
            if is_held(path, *more):
                raise PermissionError(errno.EACCES, "Access is denied")
            return usual(path, *more, **named)

        monkeypatch.setattr(Path, method, held)

    return hold


@pytest.mark.parametrize("method", ["replace", "rename", "unlink", "read_bytes"])
def test_a_scanner_that_holds_each_file_for_a_moment_stops_nothing(hold, method):
    seen = set()

    def is_first_try(path, *_):
        is_first = not path.is_absolute() and path not in seen
        seen.add(path)
        return is_first

    hold(method, is_first_try)
    tp.report(tp.simulate("one-earth", out="run", **FEW))
    assert tp.resume("run", games=9, threads=1).totals.games == 9
    assert tp.Experiment(tp.compare("one-earth", "refresh_cost=1", **FEW).folder).arms
    assert [path.name for path in Path("run").glob("totals*")] == ["totals-9.json"]
    assert any(not path.is_absolute() for path in seen)


def test_a_workbook_open_in_excel_is_named_and_costs_nothing_else(hold, capsys):
    hold("replace", lambda _, target: target.name == "results.xlsx")
    code, _, err = run_command(capsys, *RUN)
    assert (code, "such as Excel. Close it" in err) == (3, True)
    assert Path("run/report.html").is_file()
    hold("unlink", lambda path: path.name == "results.xlsx")
    with pytest.raises(tp.InputError, match=r"results\.xlsx.*Excel, close it"):
        tp.resume("run", games=9)
    assert tp.load_run("run").manifest.games_asked == 6


def test_a_folder_that_finder_has_shown_is_still_empty():
    Path("run").mkdir()
    Path("run/.DS_Store").touch()
    assert tp.simulate("one-earth", out="run", **FEW).games == 6


def test_a_folder_name_that_is_not_utf_8_holds_results_but_no_rules(capsys):
    odd = Path("caf\udce9")
    try:
        odd.mkdir()
    except OSError:
        pytest.skip("this file system allows no such name")
    run = tp.simulate("one-earth", out=odd / "run", **FEW)
    assert len(run.scan("games").collect()) == 6
    tp.write_rules(tp.load_rules("one-earth"), odd / "rules")
    for play in tp.simulate, partial(tp.check, goals="win_rate=0..1"):
        with pytest.raises(tp.InputError, match=r"caf.*rules' is not UTF-8"):
            play(odd / "rules", out="other", **FEW)
        assert not Path("other").exists()


def test_rules_shows_what_was_read_from_a_table_and_what_was_left(capsys):
    Path("rules.toml").write_text('game = "one-earth"')
    Path("policies.csv").write_text("Draft\nCard,Qty,cost,cut,Art\nDam,3,2,1,a\nWall,2,5,4,b")
    assert run_command(capsys, "rules", ".")[1].strip().splitlines()[-4:] == [
        "  Read: 5 cards of 2 kinds from rows 3 and 4",
        "  Columns read: 'Card' as name, 'Qty' as copies, cost and cut",
        "  Columns left: 'Art'",
        "  Left: rows above the header (row 1)",
    ]
    assert run_json(capsys, "rules", ".")["card_tables"]["policies"]["columns_left"] == ["Art"]
