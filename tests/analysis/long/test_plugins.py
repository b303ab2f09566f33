import json
import shutil
from pathlib import Path

import pytest

import tippingpoint as tp

from support.commands import run_command
from support.own_files import TIMID, write_own_files
from support.stopping import ctrl_c_after, results_of

pytestmark = pytest.mark.usefixtures("small_jobs")


@pytest.fixture(autouse=True)
def _own_files(_in_an_empty_folder):
    write_own_files()


def start_run(out="stopped"):
    return tp.simulate("pig.py", strategies=TIMID, games=30, threads=1, out=out)


def start_sweep(out="stopped"):
    return tp.sweep("pig.py", "target=20,30", strategies=TIMID, games=20, threads=1, out=out)


@pytest.mark.parametrize("start", [start_run, start_sweep])
@pytest.mark.parametrize("name", ["pig.py", "mine.py"])
def test_a_changed_or_lost_file_is_refused_until_it_is_back(start, name):
    with ctrl_c_after(12):
        start()
    source = Path(name).read_text()
    Path(name).write_text(f"{source}\nraise SystemExit\n")
    with pytest.raises(tp.InputError, match=f"{name} has changed"):
        tp.resume("stopped")
    Path(name).unlink()
    with pytest.raises(tp.InputError, match=f"{name}, which is gone"):
        tp.resume("stopped")
    Path(name).write_text(source)
    assert results_of(tp.resume("stopped")) == results_of(start("whole"))


def test_without_its_files_a_run_reports_but_does_not_replay(capsys, monkeypatch):
    start_run("run")
    assert len(tp.replay("run", 3))
    Path("pig.py").unlink()
    Path("mine.py").unlink()
    code, _, err = run_command(capsys, "replay", "run", 3)
    assert (code, "which is gone" in err) == (2, True)
    monkeypatch.setattr("tippingpoint.analysis.reports.document.Exhibit.image", None)
    assert "30 simulated games" in tp.report("run").read_text("utf-8")


def test_code_inside_a_run_folder_is_never_run():
    start_run("run")
    shutil.copy("mine.py", "run")
    manifest = json.loads(Path("run/manifest.json").read_text())
    manifest["lineup"][0]["plugin"]["path"] = "run/mine.py"
    Path("run/manifest.json").write_text(json.dumps(manifest))
    for opening in tp.resume, lambda folder: tp.replay(folder, 0):
        with pytest.raises(tp.InputError, match="never runs code"):
            opening("run")


def test_code_inside_an_experiment_is_never_run():
    with ctrl_c_after(0):
        start_sweep()
    Path("stopped/theirs.py").write_text("open('it-ran', 'w').close()")
    call = json.loads(Path("stopped/unfinished/call.json").read_text())
    call["arguments"]["strategies"] = "stopped/theirs.py:anything"
    Path("stopped/unfinished/call.json").write_text(json.dumps(call))
    with pytest.raises(tp.InputError, match="never runs code"):
        tp.resume("stopped")
    assert not Path("it-ran").exists()
