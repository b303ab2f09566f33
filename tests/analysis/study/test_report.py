"""The pages of a stored study, and of the published ones."""

import json
import os
import re
import shutil
import zipfile
from pathlib import Path

import openpyxl
import pytest
from playwright.sync_api import sync_playwright

import tippingpoint as tp
from tippingpoint.simcore.engine.match import Match
from tippingpoint.simcore.registry import game_names

REPORTS = Path(__file__).parents[3] / "reports"
CHROMIUM = shutil.which("chromium")


@pytest.fixture(scope="module")
def page(sample):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Match, "play", lambda *_: pytest.fail("A report plays no games."))
        return tp.report(sample)


def test_a_format_1_study_opens_whole(sample):
    study = tp.Experiment(sample)
    findings, tweak = study.table, study.document.json["tweak"]
    assert list(findings["size"]) == sorted(findings["size"], reverse=True)
    (seats,) = findings[findings.topic == "seat"].itertuples()
    assert seats.metric == "win_share.seat.1"
    assert "Also with" in seats.text
    assert (seats.other_stand_ins, seats.other_players) == ("survives", "survives")
    assert tweak["metric"] == findings.metric[0]
    assert tweak["change"].startswith("starting_currency.seat.1")
    assert {row["players"] for row in tweak["differences"]} == {3, 4, 5}
    assert {"tournament", "ladder", "cards", "rule_changes"} <= set(study.tables)


def test_a_format_2_study_opens_with_its_options_and_its_offers(tmp_path):
    with zipfile.ZipFile(REPORTS.parent / "tests" / "samples" / "study-format-2.zip") as stored:
        stored.extractall(tmp_path)
    study = tp.Experiment(tmp_path)
    assert len({each.stored.change for each in study.result.tweaks}) == 3
    assert len(study.tables["tweak"].change.unique()) == 3
    assert not study.result.evidence[0].valuation.is_coarse
    assert study.tables["cards"].offers.max() > 1


def test_a_newer_format_is_refused_by_name(sample, tmp_path):
    path = shutil.copytree(sample, tmp_path / "newer") / "experiment.json"
    design = json.loads(path.read_bytes())
    design["asked"]["format"] = 99
    path.write_text(json.dumps(design))
    with pytest.raises(tp.InputError, match="study format 99"):
        tp.report(path.parent)


def test_the_workbook_has_the_findings(sample, page):
    rows = list(openpyxl.load_workbook(sample / "results.xlsx")["Findings"].values)
    assert [row[rows[0].index("text")] for row in rows[1:]] == list(
        tp.Experiment(sample).table.text
    )


def broken_links(markdown):
    text = markdown.read_text("utf-8")
    anchors = set(re.findall(r'<a id="([^"]+)">', text))
    return [
        target
        for target in re.findall(r"(?<!\\)\]\(([^)]+)\)", text)
        if not (target[1:] in anchors or (markdown.parent / target).is_file())
    ]


def test_the_markdown_links_each_finding_to_a_chart(page):
    markdown = page.with_suffix(".md")
    links = re.findall(r"(?m)^\d\. .*\[Details\]\(#(.*)\)$", markdown.read_text("utf-8"))
    assert len(links) == min(len(tp.findings(page.parent)), 6) > 1
    assert all((page.parent / "charts" / f"{link}.png").is_file() for link in links)
    assert broken_links(markdown) == []


@pytest.mark.skipif(not CHROMIUM and not os.environ.get("CI"), reason="needs chromium on PATH")
def test_a_browser_shows_it_offline_wide_and_narrow(page):
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM)
        tab, complaints, fetched = browser.new_page(offline=True), [], []
        tab.on("console", lambda message: complaints.append(message.text))
        tab.on("pageerror", complaints.append)
        tab.on("request", lambda request: fetched.append(request.url))
        tab.goto(page.as_uri())
        links = tab.evaluate("[...document.links].map(link => link.getAttribute('href'))")
        anchors = tab.evaluate("[...document.querySelectorAll('[id]')].map(each => '#' + each.id)")
        assert len(links) > 10
        assert set(links) <= set(anchors)
        assert len(anchors) == len(set(anchors))
        assert min(tab.evaluate("[...document.images].map(image => image.naturalWidth)")) > 0

        tab.set_viewport_size({"width": 1280, "height": 720})
        scorecard = tab.locator(".scorecard").bounding_box()
        assert scorecard["y"] + scorecard["height"] <= 720
        tab.evaluate("document.querySelectorAll('details').forEach(each => each.open = true)")
        for width in 1280, 375:
            tab.set_viewport_size({"width": width, "height": 720})
            assert tab.evaluate("document.documentElement.scrollWidth") <= width
        browser.close()
    assert complaints == []
    assert [url for url in fetched if not url.startswith("data:")] == [page.as_uri()]


@pytest.mark.parametrize("game", game_names())
def test_each_published_study_is_small_whole_and_in_the_index(game):
    files = [path for path in (REPORTS / game).rglob("*") if path.is_file()]
    assert sum(path.stat().st_size for path in files) < 2_000_000
    study, index = REPORTS / game / "README.md", REPORTS / "README.md"
    assert broken_links(study) == broken_links(index) == []
    (command,) = re.findall(r"(?m)^tippingpoint study .*$", study.read_text("utf-8"))
    assert command.split()[2] == game
    assert f"`{command}`" in index.read_text("utf-8")
