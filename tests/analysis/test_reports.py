import re
import shlex
import zipfile

import fastexcel
import pytest

import tippingpoint as tp
from tippingpoint.analysis.jobs.results import document_of
from tippingpoint.analysis.reports.document import Exhibit
from tippingpoint.simcore.registry import find_game, game_names

from support.commands import run_json

ODD_NAMES = {
    "Hospital": "<b>A&B</b>",
    "Cinema": "$5 off $^",
    "Airport": "=1+1",
    "Stadium": "a|b [red] 風力",
}


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    folder = tmp_path_factory.mktemp("report")
    table = tp.write_rules(tp.load_rules("one-earth"), folder / "my rules") / "projects.csv"
    text = table.read_text("utf-8-sig")
    for name, odd in ODD_NAMES.items():
        text = text.replace(f"\n{name},", f"\n{odd},")
    table.write_text(text, "utf-8")
    rules = tp.load_rules(table.parent, changes='projects."=1+1".cost=3')
    run = tp.simulate(
        rules, strategies=["<i>=balanced", "green:noise=1"], games=600, out=folder / "run"
    )
    tp.report(run)
    return run


def test_the_page_stands_alone_and_its_links_lead_somewhere(run):
    page = (run.folder / "report.html").read_text("utf-8")
    links = re.findall(r'(?:href|src)="([^"]*)"', page)
    assert all(link.startswith(("#", "data:")) for link in links)
    assert all(f'id="{link[1:]}"' in page for link in links if link.startswith("#"))
    assert "describe our stand-in, not the published game" in page
    for chart in (
        "win-share-seat",
        "win-share-per-seat-strategy",
        "win-share-per-seat-starting-card",
        "end",
        "rounds",
        "margin",
        "curve-global-emissions",
        "curve-prosperity",
        "lead-changes",
        "bought-when-offered",
    ):
        assert f'<figure id="{chart}">\n<img' in page


def test_names_stay_text_in_every_format(run):
    page, markdown = (
        (run.folder / name).read_text("utf-8") for name in ("report.html", "report.md")
    )
    assert "&lt;b&gt;A&amp;B&lt;/b&gt;" in page
    assert not re.search("<[bi]>", page)
    assert r"a\|b \[red\] 風力" in markdown
    assert all((run.folder / image).is_file() for image in re.findall(r"\]\((.*\.png)\)", markdown))
    with zipfile.ZipFile(run.folder / "results.xlsx") as book:
        assert not any(b"<f>" in book.read(name) for name in book.namelist())


def test_the_workbook_holds_every_metric(run):
    sheet = fastexcel.read_excel(run.folder / "results.xlsx").load_sheet("Metrics").to_polars()
    assert sheet["metric"].to_list() == list(tp.metrics(run).index)
    assert sheet["value"][0] == pytest.approx(tp.metrics(run)["value"].iloc[0])


def test_the_closing_command_reproduces_the_run(run, tmp_path, capsys):
    _, *arguments = shlex.split(document_of(run).command)
    run_json(capsys, *arguments, "--no-report", "--out", tmp_path)
    assert tp.load_run(tmp_path).totals == run.totals


def test_win_rates_are_a_frame_with_intervals(run):
    rates = tp.win_rates(run, by="strategy")
    assert list(rates.index) == ["<i>", "green:noise=1"]
    assert (rates["low"] <= rates["win_rate"]).all()
    assert rates["win_share"].sum() == pytest.approx(1)
    with pytest.raises(tp.InputError, match="Did you mean 'seat'"):
        tp.win_rates(run, by="seats")


def charts_of(tmp_path, monkeypatch, rules, games, drawn=()):
    """Only the charts in `drawn` are really drawn, to save time."""
    names = []

    def image(exhibit):
        names.append(exhibit.name)
        return exhibit.draw() if exhibit.name in drawn else None

    monkeypatch.setattr(Exhibit, "image", property(image))
    tp.report(tp.simulate(rules, games=games, out=tmp_path))
    return set(names)


@pytest.mark.parametrize(
    ("game", "mode"), [(name, mode.name) for name in game_names() for mode in find_game(name).modes]
)
def test_every_mode_can_report_on_a_single_game(game, mode, tmp_path, monkeypatch):
    rules = tp.load_rules(game, mode=mode)
    charts = charts_of(tmp_path, monkeypatch, rules, 1, drawn=["rounds"])
    assert {"end", "rounds"} <= charts
    assert (
        rules.declared_mode.competitive or not {"margin", "lead-changes", "win-share-seat"} & charts
    )


def test_the_advanced_report_covers_leaders_points_and_resolutions(tmp_path, monkeypatch):
    by_count = "win-rate-by-leader-and-player-count"
    charts = charts_of(
        tmp_path, monkeypatch, tp.load_rules("one-earth", mode="advanced"), 30, [by_count]
    )
    assert {
        by_count,
        "win-share-per-seat-role",
        "points",
        "resolution-proposed",
        "resolution-passed",
    } <= charts
    others = [
        tp.load_run(folder).manifest.rules.players for folder in (tmp_path / "companions").iterdir()
    ]
    assert sorted(others) == [3, 5]
