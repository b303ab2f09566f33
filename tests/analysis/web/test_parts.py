"""The parts of the workbench that need no browser."""

import asyncio
import socket
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from types import SimpleNamespace

import pytest

import tippingpoint as tp
from tippingpoint.analysis.experiments.shared.variants import read_variant
from tippingpoint.analysis.runner.events import Monitor
from tippingpoint.analysis.runner.runner import Runner
from tippingpoint.analysis.web import stored
from tippingpoint.analysis.web.folders import Folders
from tippingpoint.analysis.web.pages.cards import pasted_values
from tippingpoint.analysis.web.pages.widgets import _TEMPLATES
from tippingpoint.analysis.web.project import Project
from tippingpoint.analysis.web.tasks.questions import QuestionDetails, request_for
from tippingpoint.analysis.web.tasks.sheet import sheet_of
from tippingpoint.analysis.web.tasks.sides import Inputs, Sides
from tippingpoint.analysis.web.worker import TaskCancelledError, TaskError, Worker

from support import tasks
from support.commands import run_command

SAMPLE = Path(__file__).parents[2] / "samples" / "workbench-format-1"


def sides_of(home, source="one-earth", **draft):
    return Sides(Inputs(str(source), home, stored.Draft(**draft), revision=0))


def with_worker(steps, timeout):
    async def run():
        worker = Worker(timeout)
        try:
            await steps(worker)
        finally:
            worker.stop()

    # In a thread, since Playwright may hold this one's event loop.
    with ThreadPoolExecutor(1) as thread:
        thread.submit(asyncio.run, run()).result()


@pytest.mark.parametrize(
    ("task", "timeout", "message"),
    [(tasks.loop_forever, 0.5, "endless loop"), (tasks.crash, 600, "stopped unexpectedly")],
)
def test_a_worker_that_hangs_or_crashes_is_reported_and_replaced(task, timeout, message):
    async def steps(worker):
        with pytest.raises(TaskError, match=message):
            await worker.start(print, task).result()
        assert await worker.start(print, tasks.process_number).result()

    with_worker(steps, timeout)


def test_a_cancelled_task_ends_and_its_worker_stays_warm():
    async def steps(worker):
        first = await worker.start(print, tasks.process_number).result()
        call = worker.start(lambda news: call.cancel(), tasks.wait_until_cancelled)
        with pytest.raises(TaskCancelledError):
            await call.result()
        assert await worker.start(print, tasks.process_number).result() == first

    with_worker(steps, 600)


def test_a_format_1_project_and_version_open_whole(tmp_path):
    project = stored.read(stored.ProjectFile, SAMPLE / stored.PROJECT_FILE)
    after = Sides(Inputs(project.source, tmp_path, project.draft, revision=0)).after
    assert (after.mode, after.players, after.values["prosperity_target"].value) == (
        "standard",
        3,
        22,
    )
    assert project.answers[0].changes == {"refresh_cost": "3"}
    version = stored.read(stored.Version, SAMPLE / stored.VERSION_FILE)
    assert (version.name, version.note) == ("Longer race", "Felt better on Tuesday.")


def test_an_edit_to_a_value_that_differs_by_table_leaves_the_other_tables_alone(tmp_path):
    (file := tmp_path / "rules.toml").write_text(
        'game = "one-earth"\nrefresh_cost = { default = 2, "players 5" = 4 }'
    )
    sheet = sheet_of(sides_of(tmp_path, file))
    (path,) = [cell.path for cell in sheet.rules if cell.field.name == "refresh_cost"]
    assert sheet.renamed({"refresh_cost": "3"}) == {path: "3"}
    after = sides_of(tmp_path, file, changes={path: "3"}).after
    costs = [after.changed(players=n).values["refresh_cost"].value for n in (3, 4, 5)]
    assert costs == [2, 3, 4]


def test_an_edit_to_a_value_that_differs_only_by_mode_reaches_every_player_count(tmp_path):
    cells = {cell.title: cell for cell in sheet_of(sides_of(tmp_path)).rules}
    currency, target = cells["Starting currency"], cells["Prosperity target"]
    assert (currency.scope, target.scope) == ("", "4 players only")
    after = sides_of(tmp_path, changes={currency.path: "1"}).after
    assert {after.changed(players=n).values["starting_currency"].value for n in (3, 4, 5)} == {1}
    solo = tp.load_rules("one-earth", mode="solo", changes=after.changes)
    assert solo.values["starting_currency"].value != 1


def test_a_named_table_brings_its_players_and_its_changes_win_over_edits(tmp_path):
    (file := tmp_path / "rules.toml").write_text(
        'game = "one-earth"\n[tables.duel]\nplayers = 2\n'
        '[tables.hard]\nplayers = [3, 5]\nstrategies = ["greedy"]\nchanges = ["refresh_cost=6"]'
    )
    first = sheet_of(sides_of(tmp_path, file))
    assert (first.table, first.mode) == ("duel", "two-player")
    assert list(first.every_table) == ["duel", "hard, 3 players", "hard, 5 players"]

    def played(**draft):
        sides = sides_of(tmp_path, file, changes={"refresh_cost": "1", "market_size": "5"}, **draft)
        runner = Runner(request_for(sides, QuestionDetails("report"), tmp_path), Monitor())
        variant = read_variant(runner.setup.rules, sides.variant).rules
        values = [variant.values[name].value for name in ("refresh_cost", "market_size")]
        return len(runner.seatings), variant.players, runner.setup.strategies, values

    assert played(table="hard, 5 players") == (1, 5, ["greedy"], [6, 5])
    assert played(table="") == (1, 4, [], [1, 5])
    assert played(every_count=True) == (3, 2, [], [1, 5])


def test_a_commands_backticks_are_set_as_code_and_a_designers_text_stays_text():
    findings = _TEMPLATES.get_template("results.html").module.findings
    assert "&lt;b&gt;: try <code>--retrain</code>" in findings(["<b>: try `--retrain`"])


def test_an_edit_is_kept_though_an_outdated_sheet_already_shows_its_value(monkeypatch):
    monkeypatch.setattr(Project, "_move_to", lambda self, draft: setattr(self, "draft", draft))
    project = Project.__new__(Project)
    sheet = SimpleNamespace(cells={"length": SimpleNamespace(value="7", whole="")})
    vars(project).update(sheet=sheet, draft=stored.Draft(base="versions/short"), _revision=0)
    vars(project).update(_described=project._to_describe, _past=[], _last_edit=((), 0.0))
    project.set_values({"length": "7"})
    assert project.draft.changes == {}
    project.start_from("", "")
    project.set_values({"length": "7"})
    assert project.draft.changes == {"length": "7"}


def test_typed_text_is_one_value_and_never_a_second_change(tmp_path):
    sides = sides_of(
        tmp_path, changes={"prosperity_target": "22;house=other.py", "refresh_cost": "3"}
    )
    assert sides.edited is None
    assert list(sides.problems) == ["prosperity_target"]


def test_learned_players_check_the_change_if_there_is_one(tmp_path):
    def command(**draft):
        sides = sides_of(tmp_path, strategies=["random"], seed=2, **draft)
        return request_for(sides, QuestionDetails("learned"), tmp_path).command_line(sides.before)

    plain, changed = command(), command(changes={"prosperity_target": "22"})
    assert plain.startswith("tippingpoint learn one-earth")
    assert "--try prosperity_target=22 --effort 0.25 --retrain --seed 2" in changed
    assert "random" not in plain + changed


def test_a_pasted_block_must_fit_and_may_name_its_cards(tmp_path):
    deck = sheet_of(sides_of(tmp_path)).decks[0]
    assert pasted_values(deck, 0, None, [["school", "2"]]) == {"projects.School.copies": "2"}
    with pytest.raises(tp.InputError, match="do not fit"):
        pasted_values(deck, len(deck.cards) - 1, 0, [["1"], ["2"]])
    with pytest.raises(tp.InputError, match="with its header row"):
        pasted_values(deck, 0, None, [["Zoo", "2"]])


def test_a_folder_is_searched_without_running_anything(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    files = {
        "game.py": "raise SystemExit\nGAME = 1",
        "tax.py": '"""A tax."""\nfrom tippingpoint.simcore.house import one_earth as game',
        "other.py": "from tippingpoint.simcore.house import earth_rising as game",
        "bots.py": "def bold(state, rules, action): ...",
        "one-earth/rules.toml": 'game = "one-earth"',
        "runs/old/rules.toml": 'game = "one-earth"',
    }
    for name, text in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(text)
    found = Folders(None).search("one-earth")
    assert found.rules == ["game.py", "./one-earth"]
    assert (found.houses, found.strategies) == ({"tax.py": "A tax."}, ["bots.py:bold"])


def test_serve_refuses_missing_rules_and_a_port_in_use(capsys):
    code, _, err = run_command(capsys, "serve", "one-eart", "--no-browser")
    assert (code, "Did you mean 'one-earth'?" in err) == (2, True)
    with socket.create_server(("127.0.0.1", 0)) as taken:
        code, _, err = run_command(capsys, "serve", "--port", taken.getsockname()[1])
    assert (code, "Choose another --port" in err) == (2, True)
