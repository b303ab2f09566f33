import json
import shutil
import subprocess
import sys
from pathlib import Path
from unittest.mock import Mock

import polars as pl
import pytest

import tippingpoint as tp
from tippingpoint.analysis.experiments.run import procedure as simulation
from tippingpoint.analysis.experiments.run.references import play_reference_runs, reference_runs
from tippingpoint.analysis.experiments.shared.robustness import play as robust
from tippingpoint.analysis.jobs.results import document_of
from tippingpoint.analysis.reports.document import Exhibit
from tippingpoint.analysis.runner.events import Monitor
from tippingpoint.simcore.contract.outline import Companion
from tippingpoint.simcore.engine.executor import Executor
from tippingpoint.simcore.runs import recording, shards

from support.commands import run_command, run_json
from support.stopping import ctrl_c_after, killed_copies, on_progress, results_of

SAMPLES = Path(__file__).parents[2] / "samples"
GAMES = 32
TABLE = {"strategies": ["mine=green:noise=1", "random"], "seed": 5, "threads": 1}

pytestmark = pytest.mark.usefixtures("small_jobs")


@pytest.fixture(scope="module")
def unbroken(rules, tmp_path_factory):
    return results_of(tp.simulate(rules, games=GAMES, out=tmp_path_factory.mktemp("run"), **TABLE))


@pytest.fixture
def play(rules):
    return lambda games=GAMES, **more: tp.simulate(rules, games=games, out="run", **TABLE, **more)


def files_in(folder):
    return {p.relative_to(folder).as_posix() for p in Path(folder).rglob("*") if p.is_file()}


def files_named_by(run):
    listed = *run.manifest.shards, *shards.shards_in(run.folder, run.manifest.shards)
    shard_files = (name for shard in listed for name in shard.files)
    return {"manifest.json", "unused.json", *run.manifest.totals, *shard_files}


def edit_manifest(change):
    manifest = json.loads(Path("run/manifest.json").read_text())
    change(manifest)
    Path("run/manifest.json").write_text(json.dumps(manifest))


def test_ctrl_c_keeps_the_games_and_says_how_to_go_on(play, unbroken, caplog, capsys):
    with ctrl_c_after(12):
        play()
    assert (
        "The 12 games finished so far are in run. To go on: tippingpoint resume run" in caplog.text
    )
    assert "covers 12 of the 32" in document_of(tp.load_run("run")).warnings[0]
    assert run_json(capsys, "resume", "run", "--no-report")["games"] == GAMES
    assert results_of(tp.load_run("run")) == unbroken


def test_a_run_killed_at_any_moment_resumes_to_the_same_results(rules, monkeypatch):
    monkeypatch.setattr(shards, "SHARDS_IN_AN_INDEX", 2)
    with killed_copies("run") as copies:
        whole = results_of(tp.simulate(rules, games=2, out="run", **TABLE))
    assert any(name.endswith(".tmp") for copy in copies for name in files_in(copy))
    for copy in copies:
        run = tp.resume(copy, threads=1)
        assert results_of(run) == whole
        assert files_in(copy) == files_named_by(run)


def test_a_folder_killed_before_its_manifest_is_still_free(play):
    Path("run").mkdir()
    Path("run/.lock").touch()
    Path("run/.manifest.json.0123abcd.tmp").write_text("{")
    assert play(1).games == 1


def test_a_full_disk_fails_the_run_until_there_is_room(play, unbroken, monkeypatch):
    write = shards.write_whole

    def write_a_little(path, content):
        if path.name == "totals-22.json":
            raise OSError(28, "No space left on device")
        write(path, content)

    with monkeypatch.context() as patch:
        patch.setattr(shards, "write_whole", write_a_little)
        with pytest.raises(tp.RunError, match=r"(?s)No space left.*12 games.*tippingpoint resume"):
            play()
    assert results_of(tp.resume("run")) == unbroken


@pytest.mark.parametrize(
    "name",
    ["seats/000000000002.parquet", "games/000000000022.parquet", "index/*", "totals-*"],
)
@pytest.mark.parametrize("harm", [Path.unlink, lambda path: path.write_bytes(b"PAR1")])
def test_a_lost_file_is_noticed_and_played_again(play, unbroken, monkeypatch, name, harm):
    monkeypatch.setattr(shards, "SHARDS_IN_AN_INDEX", 3)
    play()
    harm(next(Path("run").glob(name)))
    with pytest.raises(tp.InputError, match=r"(damaged|missing).*tippingpoint resume run"):
        results_of(tp.load_run("run"))
    run = tp.resume("run")
    assert results_of(run) == unbroken
    assert files_in("run") == files_named_by(run)


def test_the_manifest_does_not_list_every_shard(play, monkeypatch):
    monkeypatch.setattr(shards, "SHARDS_IN_AN_INDEX", 4)
    run = play(72)
    assert (len(list(Path("run/games").iterdir())), len(run.manifest.shards)) == (9, 3)
    assert run.scan("games").collect()["game"].to_list() == list(range(72))


def test_extending_a_run_is_like_having_asked_for_more(play, unbroken):
    first = play(13)
    for name in "report.html", "results.xlsx", "notes.txt":
        Path("run", name).touch()
    run = tp.resume(first, games=GAMES)
    assert results_of(run) == unbroken
    assert files_in("run") == {*files_named_by(run), "notes.txt"}
    assert first.totals.games == 13
    with pytest.raises(tp.InputError, match=r"already holds 32 games.*give 42"):
        tp.resume("run", games=10)


def test_extending_a_run_deletes_only_what_it_wrote(play, monkeypatch):
    picture = b"\x89PNG" + bytes(40)
    monkeypatch.setattr(Exhibit, "image", property(lambda each: each.draw and picture))
    tp.report(play(3, robust=True))
    not_in_a_reference_run = shutil.ignore_patterns("robust", "comp*", "unused.json")
    shutil.copytree("run", "run/companions/1", ignore=not_in_a_reference_run)
    edited, kept, *others = sorted(Path("run/charts").iterdir())
    assert others
    edited.write_bytes(b"drawn over")
    shutil.copy(kept, "run/charts/for-the-publisher.png")
    mine = {"robust/notes.txt", "companions/1/games/mine.parquet", "companions/ideas.txt"}
    for name in mine:
        Path("run", name).touch()
    monkeypatch.setattr("tippingpoint.analysis.experiments.run.procedure.play_part", Mock())
    run = tp.resume("run", games=5)
    mine |= {f"charts/{edited.name}", "charts/for-the-publisher.png"}
    assert files_in("run") == files_named_by(run) | mine


def test_a_finished_run_is_left_as_it_is(play):
    before = play(3).manifest
    Path("run/report.html").touch()
    assert tp.resume("run").manifest == before
    assert Path("run/report.html").exists()


def test_robust_findings_are_finished_and_follow_an_extension(play, monkeypatch):
    monkeypatch.setattr(robust.RobustnessCheck, "_add_card_sets", lambda retrial, choices: 0)
    with ctrl_c_after(9):
        play(4, robust=True)
    assert tp.load_run("run").games == 4
    tp.resume("run")
    assert tp.Experiment("run/robust").arms[0].games == 4
    tp.resume("run", games=6)
    assert tp.Experiment("run/robust").arms[0].games == 6


def test_a_damaged_reference_run_is_played_again():
    run = tp.simulate("one-earth", games=2, out="run")
    other = Companion(topic="cost", label="dearer", changes={"refresh_cost": 3})
    outline = run.manifest.outline.model_copy(update={"companions": (other,)})
    run.manifest.saved_in(run.folder, outline=outline)
    run = tp.load_run("run")
    assert not reference_runs(run)
    play_reference_runs(run, Executor(1), Monitor())
    (first,) = reference_runs(run)
    next(first.run.folder.glob("totals-*")).unlink()
    play_reference_runs(run, Executor(1), Monitor())
    (again,) = reference_runs(run)
    assert results_of(again.run) == results_of(first.run)


def test_rows_are_kept_for_the_first_games_and_totals_for_all(play, unbroken, caplog):
    with ctrl_c_after(12):
        play(rows=15)
    totals, tables = results_of(tp.resume("run"))
    assert totals == unbroken[0]
    assert tables == [[row for row in rows if row[0] < 15] for rows in unbroken[1]]
    assert "hold the first 15 of its 32 games" in caplog.text
    assert "only the first 15 games" in " ".join(document_of(tp.load_run("run")).warnings)


def test_with_no_rows_none_is_even_built(play, unbroken, monkeypatch):
    monkeypatch.setattr(recording, "rows_of", None)
    run = play(rows=0)
    assert run.totals == unbroken[0]
    assert files_in("run") == {"manifest.json", "totals-32.json", "unused.json"}
    with pytest.raises(tp.InputError, match="--rows 0"):
        run.scan("games")


@pytest.mark.parametrize(
    ("rows", "in_an_index", "formats"),
    [(GAMES, 128, [1, 1]), (15, 128, [1, 2]), (GAMES, 2, [1, 2])],
)
def test_logs_that_a_reader_of_format_1_would_see_in_part_make_format_2(
    play, monkeypatch, rows, in_an_index, formats
):
    monkeypatch.setattr(shards, "SHARDS_IN_AN_INDEX", in_an_index)
    runs = play(1, rows=rows), tp.resume("run", games=GAMES)
    assert [run.manifest.format for run in runs] == formats


def test_a_huge_run_does_not_fill_the_disk_unasked(play, monkeypatch, caplog):
    monkeypatch.setattr(simulation, "USUAL_ROWS", 5)
    assert play().manifest.games_logged == 5
    assert "--rows changes that" in caplog.text
    shutil.rmtree("run")
    monkeypatch.setattr(recording, "_ENOUGH_TO_JUDGE_SIZE", 10)
    with ctrl_c_after(12):
        play("1b", rows="1b")
    assert "GB is free" in caplog.text


@pytest.mark.parametrize("rows", ["-1", "some", 0.5])
def test_bad_rows_leave_no_folder(play, rows):
    with pytest.raises(tp.InputError, match="--rows must be a whole number from 0"):
        play(rows=rows)
    assert not Path("run").exists()


@pytest.mark.parametrize("sample", ["run-format-1", "run-format-2"])
def test_a_released_folder_is_extended(sample):
    old = tp.load_run(shutil.copytree(SAMPLES / sample, "run"))
    rows = old.scan("games").collect().rows()
    run = tp.resume("run", games=old.games + 5)
    assert run.scan("games").collect().rows()[: len(rows)] == rows
    extended = results_of(run)
    Path("run", *run.manifest.totals).unlink()
    assert results_of(tp.resume("run")) == extended


def test_new_metrics_are_not_added_to_totals_that_lack_them(play, unbroken, caplog):
    play(13)
    edit_manifest(lambda manifest: manifest["outline"]["families"].pop())
    assert results_of(tp.resume("run", games=GAMES)) == unbroken
    assert "measures other things" in caplog.text


def test_new_columns_are_not_mixed_with_old_logs(play, monkeypatch):
    play(13)
    usual = recording.rows_of

    def with_more(*given):
        return {name: rows.with_columns(new=1) for name, rows in usual(*given).items()}

    monkeypatch.setattr(recording, "rows_of", with_more)
    tp.resume("run", games=GAMES)
    assert pl.read_parquet("run/games/*.parquet")["new"].sum() == GAMES


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        (lambda manifest: manifest["rules"].update(behaviour=0), "behaviour version 0"),
        (lambda manifest: manifest["lineup"][0].update(behaviour=7), "version 7 of green"),
        (lambda manifest: manifest.update(format=9), "run format 9"),
        (lambda manifest: manifest.update(games_done=1), "damaged at totals"),
    ],
)
def test_games_that_would_go_differently_are_refused(play, capsys, change, reason):
    play(2)
    edit_manifest(change)
    before = files_in("run")
    for words in ["resume", "run", "-n", 5], ["replay", "run", 0]:
        code, _, err = run_command(capsys, *words)
        assert (code, reason in err) == (2, True)
    assert files_in("run") == before


def test_a_second_writer_is_turned_away(play, unbroken):
    def intrude(done):
        with pytest.raises(tp.InputError, match="in use"):
            tp.resume("run")
        with pytest.raises(tp.InputError, match="not empty"):
            play()

    with on_progress(intrude):
        assert results_of(play()) == unbroken


def test_the_lock_dies_with_its_process(play):
    play(2)
    hold = (
        "from pathlib import Path; from tippingpoint.simcore.runs.folders import holding\n"
        "with holding(Path('run')): print(flush=True); input()"
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", hold], **pipes) as holder:
        holder.stdout.readline()
        with pytest.raises(tp.InputError, match="in use"):
            tp.resume("run")
        holder.kill()
    assert tp.resume("run", games=3).games == 3
