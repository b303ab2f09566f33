import json
import shutil
from dataclasses import replace
from pathlib import Path

import pytest

import tippingpoint as tp
from tippingpoint.analysis.experiments.shared.procedure import play_part
from tippingpoint.analysis.inspection.replay import match_of_variant
from tippingpoint.analysis.jobs.registry import procedure_of
from tippingpoint.analysis.runner import checkpoint, dispatch
from tippingpoint.analysis.runner.arms import Arm

from support.commands import run_command
from support.stopping import ctrl_c_after, killed_copies, on_progress, results_of

SAMPLES = Path(__file__).parents[2] / "samples"
TWO = ["refresh_cost=1..3", "starting_currency=4..6"]
EXPERIMENTS = {
    "sweep": lambda **rest: tp.sweep("mine", {"refresh_cost": iter([1, 3])}, **rest),
    "sensitivity": lambda **rest: tp.sensitivity("mine", TWO, **rest),
    "tune": lambda **rest: tp.tune("mine", TWO, {"win_rate": (0.9, 1)}, trials=4, **rest),
    "compare": lambda **rest: tp.compare(tp.load_rules("mine"), [Path("other")], **rest),
    "check": lambda **rest: tp.check("mine", {"rounds.mean": (2, None)}, **rest),
}

pytestmark = pytest.mark.usefixtures("small_jobs")


@pytest.fixture
def games_played(monkeypatch):
    sizes, sample = [], dispatch.Sample

    def counted(arm, games, *more):
        sizes.append(len(games))
        return sample(arm, games, *more)

    monkeypatch.setattr(dispatch, "Sample", counted)
    return sizes


def sweep(rules, out, **more):
    return tp.sweep(rules, "refresh_cost=1,3", games=20, threads=1, out=out, **more)


@pytest.mark.parametrize("name", EXPERIMENTS)
def test_an_experiment_goes_on_without_its_rules_folders(rules, name, games_played, caplog):
    tp.write_rules(rules, "mine")
    tp.write_rules(rules.changed("refresh_cost=4"), "other")
    whole = results_of(EXPERIMENTS[name](games=20, threads=1, out="whole"))
    in_all = sum(games_played)
    with ctrl_c_after(in_all // 2):
        EXPERIMENTS[name](games=20, threads=1, out="stopped")
    assert "To go on: tippingpoint resume stopped" in caplog.text
    shutil.rmtree("mine")
    shutil.rmtree("other")
    games_played.clear()
    assert results_of(tp.resume("stopped", threads=2)) == whole
    assert sum(games_played) <= in_all - in_all // 2
    assert {path.name for path in Path("stopped").iterdir()} == {
        path.name for path in Path("whole").iterdir()
    }


def test_an_experiment_killed_at_any_moment_resumes_to_the_same_results(rules):
    def check(out):
        return results_of(tp.check(rules, "win_rate=0..1", games=20, threads=1, out=out))

    with killed_copies("check") as copies:
        whole = check("check")
    before_it_began, *others = copies
    assert check(before_it_began) == whole
    for copy in others:
        assert results_of(tp.resume(copy)) == whole


def test_a_damaged_checkpoint_is_played_again(rules, caplog):
    with ctrl_c_after(30):
        sweep(rules, "stopped")
    page = Path("stopped/unfinished/000000.json.gz")
    page.write_bytes(page.read_bytes()[:-9])
    assert results_of(tp.resume("stopped")) == results_of(sweep(rules, "whole"))
    assert "is damaged" in caplog.text


def test_a_full_disk_leaves_an_experiment_to_resume(rules, monkeypatch):
    def refuse(path, content):
        raise OSError(28, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(checkpoint, "write_whole", refuse)
        with pytest.raises(tp.RunError, match=r"(?s)No space left.*tippingpoint resume stopped"):
            sweep(rules, "stopped")
    assert results_of(tp.resume("stopped")) == results_of(sweep(rules, "whole"))


def test_a_strategy_file_is_found_from_elsewhere_and_must_be_unchanged(rules, monkeypatch):
    weights = Path("mine.toml").resolve()
    weights.write_text("thrift = 2")
    whole = results_of(sweep(rules, weights.with_name("whole"), strategies="mine.toml"))
    with ctrl_c_after(30):
        sweep(rules, "stopped", strategies="mine.toml")
    Path("elsewhere").mkdir()
    monkeypatch.chdir("elsewhere")
    weights.write_text("thrift = 3")
    with pytest.raises(tp.InputError, match=r"'mine\.toml' has changed"):
        tp.resume("../stopped")
    weights.write_text("thrift = 2")
    assert results_of(tp.resume("../stopped")) == whole


def test_an_unfinished_experiment_says_so(rules, capsys):
    with ctrl_c_after(0):
        sweep(rules, "stopped")
    code, _, err = run_command(capsys, "report", "stopped")
    assert (code, "finish it with: tippingpoint resume stopped" in err) == (2, True)
    with pytest.raises(tp.InputError, match="only a run can be extended"):
        tp.resume("stopped", games=50)
    call = Path("stopped/unfinished/call.json")
    stored = json.loads(call.read_text())
    for change, reason in [
        ({"format": 99}, "format 99"),
        ({"command": "os.system"}, "cannot resume"),
        ({"arguments": {"what": 1}}, "damaged"),
    ]:
        call.write_text(json.dumps(stored | change))
        with pytest.raises(tp.InputError, match=reason):
            tp.resume("stopped")


def test_a_second_process_cannot_resume_what_is_being_played(rules):
    def intrude(done):
        with pytest.raises(tp.InputError, match="in use"):
            tp.resume("sweep")

    with on_progress(intrude):
        assert sweep(rules, "sweep").arms[0].games == 20


def test_the_parts_of_an_experiment_pick_themselves_up(rules, monkeypatch, games_played, caplog):
    def play(request, runner):
        parts = {
            "first": (check, ["win_rate=0..1"], 5),
            "second": (sweeping, ["refresh_cost=1,3"], 20),
        }
        runner.play([Arm("own", runner.setup.match)], 1)
        for name, (procedure, given, games) in parts.items():
            part = procedure.request(rules, given, games=games, out=runner.folder / name)
            play_part(procedure, part, runner)
        return runner.finish(request, goals={"win_rate": "0..1"})

    check, sweeping = procedure_of("check"), procedure_of("sweep")
    name = "tippingpoint.analysis.experiments.check.procedure.PROCEDURE"
    monkeypatch.setattr(name, replace(check, play=play))
    with ctrl_c_after(30):
        tp.check(rules, threads=1, out="whole")
    assert caplog.text.count("To go on") == caplog.text.count("resume whole\n") == 1
    games_played.clear()
    tp.resume("whole")
    assert sum(games_played) == 30
    assert tp.Experiment("whole/second").arms[0].games == 20


@pytest.mark.parametrize(("version", "modesty"), [(1, 0.0), (2, 1.0)])
def test_an_experiment_goes_on_with_the_presets_that_it_began_with(version, modesty):
    call = (
        shutil.copytree(SAMPLES / "unfinished-format-1", Path("stopped")) / "unfinished/call.json"
    )
    stored = json.loads(call.read_bytes()) | {"format": version}
    stored["arguments"]["strategies"] = "balanced"
    call.write_text(json.dumps(stored))
    result = tp.resume("stopped")
    assert (
        match_of_variant(result.design, 0, result.folder).players[0].settings["modesty"] == modesty
    )


def test_an_unfinished_experiment_of_format_1_resumes():
    shutil.copytree(SAMPLES / "unfinished-format-1", "stopped")
    whole = tp.sweep("one-earth", "refresh_cost=1,3", strategies="random", games=20, out="whole")
    assert results_of(tp.resume("stopped")) == results_of(whole)


def test_an_unfinished_experiment_of_format_2_resumes_at_all_its_tables():
    shutil.unpack_archive(SAMPLES / "unfinished-format-2.zip", "stopped")
    whole = tp.sweep("one-earth", "refresh_cost=1,3", players=[3, 4], games=20, out="whole")
    assert tp.resume("stopped").table.equals(whole.table)
