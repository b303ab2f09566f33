"""The workbench as a designer uses it, on a built-in game and on a designer's own."""

import http.client
import re
import shlex
from typing import NamedTuple

import pytest
from playwright.sync_api import expect

import tippingpoint as tp
from tippingpoint.analysis.formatting import A_SHARE, percent, signed

from support.commands import run_json
from support.workbench import Tab


class Case(NamedTuple):
    source: str
    title: str
    path: str
    value: int
    deck: str


ONE_EARTH = Case("one-earth", "Prosperity target", "prosperity_target", 22, "projects")
VILLAGE = Case("village.py", "Length", "length", 7, "buildings")
both = pytest.mark.parametrize("case", [ONE_EARTH, VILLAGE], ids=["built-in", "own"])


def edited(tab, case):
    tab.open(case.source)
    tab.set(case.title, case.value)
    return tab.final(f"={case.value} ")


@pytest.fixture
def repeat(server, tmp_path, monkeypatch, capsys):
    """Runs a command that the page showed, and gives its JSON."""
    monkeypatch.chdir(server.folder)
    quietly = "--no-report", "--out", tmp_path / "again"
    return lambda command: run_json(capsys, *shlex.split(command)[1:], *quietly)


def status_of(server, path, **headers):
    connection = http.client.HTTPConnection("127.0.0.1", server.port, timeout=60)
    try:
        connection.request("GET", path, headers=headers)
        return connection.getresponse().status
    finally:
        connection.close()


def test_the_page_and_its_socket_need_the_token_and_our_own_host_and_origin(server):
    inside = server.address.removeprefix(server.root.rstrip("/"))
    socket = "_nicegui_ws/socket.io/?EIO=4&transport=websocket"
    upgrade = {
        "Upgrade": "websocket",
        "Connection": "Upgrade",
        "Sec-WebSocket-Version": "13",
        "Sec-WebSocket-Key": "dGhlIHNhbXBsZSBub25jZQ==",
    }
    assert status_of(server, f"{inside}start") == 200
    assert status_of(server, f"{inside}{socket}", **upgrade) == 101
    for path in "/", "/start", f"{inside[:-2]}/start":
        assert status_of(server, path) == 403
    assert status_of(server, f"/{socket}", **upgrade) == 403
    assert status_of(server, f"{inside}start", Host=f"other.example:{server.port}") == 403
    assert status_of(server, f"{inside}{socket}", Origin="http://other.example", **upgrade) == 403
    assert status_of(server, f"{inside}report/one-earth/../project.json") == 404


def test_the_start_page_opens_a_game_or_a_file_but_nothing_outside_its_folder(tab, tmp_path):
    tab.page.goto(tab.server.address)
    tab.page.wait_for_function("window.did_handshake")
    tp.write_rules(tp.load_rules("one-earth"), tmp_path / "elsewhere")
    tab.page.get_by_role("textbox").fill(str(tmp_path / "elsewhere"))
    tab.press("Open")
    tab.shows(".problem", "is outside")
    expect(tab.page.get_by_role("link", name="village.py")).to_have_count(2)
    tab.page.get_by_role("link", name="One Earth").click()
    tab.final("run one-earth")


@both
def test_the_final_figures_are_those_of_the_command_that_is_shown(tab, case, repeat):
    told = repeat(edited(tab, case))
    (variant,) = told["variants"]
    shares = [row.get_attribute("data-metric") for row in tab.page.locator(".bars").all()]
    assert "win_share.seat.2" in shares
    assert ("win_share_per_seat.starting_card.Farm" in shares) == (case is ONE_EARTH)
    shares = [each for each in shares if ".starting_card." not in each or each.endswith("Farm")]
    for metric in "win_rate", *shares:
        assert tab.figure(metric, "before") == percent(told["baseline"]["metrics"][metric]["value"])
        assert tab.figure(metric, "after") == percent(variant["metrics"][metric]["value"])
    for metric in shares:
        change = signed(variant["differences"][metric]["value"], A_SHARE)
        assert tab.figure(metric, "change") == f"{change} pts"
    lengths = [float(tab.figure("rounds.mean", side)) for side in ("before", "after")]
    assert lengths[1] == round(variant["metrics"]["rounds.mean"]["value"], 2) != lengths[0]
    tab.shows('[data-metric="rounds.mean"]', "A real change")


def test_a_bad_value_is_marked_and_the_last_good_result_stays_through_undo_and_reload(tab, context):
    edited(tab, ONE_EARTH)
    good = tab.figure("win_rate", "after")
    second = Tab(context, tab.server)
    second.open("one-earth")
    tab.press("Undo")
    second.final("run one-earth")
    second.press("Redo")
    tab.final("=22 ")
    tab.set(ONE_EARTH.title, "lots")
    second.shows(".rule.wrong", "It must be a whole number")
    second.page.close()
    tab.page.reload()
    tab.shows(".rule.wrong", "not 'lots'")
    tab.shows(".result-status", "Out of date")
    assert (tab.figure("win_rate", "after"), second.faults) == (good, [])
    tab.page.wait_for_function("window.did_handshake")
    tab.page.keyboard.press("Control+z")
    tab.final("=22 ")


def test_quick_edits_give_the_last_ones_answer_and_leave_no_games_behind(tab):
    tab.open("village.py")
    tab.page.get_by_label("Search").fill("sell")
    expect(tab.page.locator(".rule:visible")).to_have_count(1)
    tab.page.get_by_role("slider", name="Sale price").focus()
    for key in ["ArrowRight"] * 4 + ["ArrowLeft"]:
        tab.page.keyboard.press(key)
    tab.final("sale_price=5 ")
    assert len(list(tab.server.folder.glob("workbench/village*/.scratch/*/live-*"))) <= 2


def test_a_provisional_figure_has_no_verdict_and_the_page_outlives_its_worker(tab):
    edited(tab, VILLAGE)
    tab.choose("Games", "1,000,000")
    tab.shows(".figures.provisional", "No verdict yet")
    assert tab.page.locator(".change.matters, .figures .command").count() == 0
    tab.server.workers[0].kill()
    tab.shows(".banner.bad", "stopped unexpectedly")
    tab.choose("Games", "200")
    tab.final("-n 200 ")


def paste(tab, cell, text):
    cell.click()
    tab.page.evaluate("text => navigator.clipboard.writeText(text)", text)
    tab.page.keyboard.press("Control+v")


@both
def test_cards_are_typed_over_or_pasted_from_a_spreadsheet(tab, case, repeat):
    rules = tp.load_rules(tab.server.folder / "village.py" if case is VILLAGE else case.source)
    cards, columns = rules.book.decks[case.deck], list(rules.game.columns[case.deck])
    first, second, *_ = cards
    tab.open(case.source)
    tab.go_to("Cards")
    cost = tab.page.locator(f'[row-id="0"] [col-id="{columns.index("cost")}"]')
    expect(cost).to_have_text(str(cards[first]["cost"]))
    assert (tab.page.locator(".ag-cell.assumed").count() > 0) == (case is ONE_EARTH)
    cost.dblclick()
    cost.locator("input").fill("-3")
    tab.page.keyboard.press("Enter")
    tab.shows(".ag-cell.wrong", "-3")
    paste(tab, cost, "11\r\n12\r\n")
    assert f"{case.deck}.{first}.cost=11;" in tab.final(f"{second}.cost=12")

    name = "<img src=x> & Co"
    rows = [[card, *cells.values()] for card, cells in (*cards.items(), (name, cards[first]))]
    lines = [["" if cell is None else str(cell) for cell in row] for row in rows]
    paste(tab, cost, "\n".join(map("\t".join, [["name", *columns], *lines])))
    tab.shows(".ag-cell", name)
    (variant,) = repeat(tab.final("drafts/"))["variants"]
    share = variant["metrics"]["win_share.seat.1"]["value"]
    assert tab.figure("win_share.seat.1", "after") == percent(share)


def test_a_house_rule_is_switched_on_and_followed_as_it_is_saved(tab):
    file = tab.server.folder / "carbon_tax.py"
    source = file.read_text()
    tab.open("one-earth")
    tab.go_to("House rules")
    tab.page.get_by_role("switch", name="Carbon tax").click()
    tab.final("house=carbon_tax.py")
    taxed = tab.figure("rounds.mean", "after")
    assert taxed != tab.figure("rounds.mean", "before")
    file.write_text(source.replace("def income(", "def income(("))
    tab.shows(".banner.bad", "carbon_tax.py, line")
    assert tab.figure("rounds.mean", "after") == taxed
    file.write_text(source)
    tab.go_to("Rules")
    tab.set("Emissions per tax", 2)
    tab.final("emissions_per_tax=2")


@pytest.mark.parametrize(
    ("source", "table"), [("mine", "mine/projects.csv"), ("village.py", "buildings.csv")]
)
def test_a_saved_table_is_compared_with_how_it_was(tab, source, table, repeat):
    file = tab.server.folder / table
    original = file.read_bytes()
    tab.open(source)
    tab.final(f"run {source}")
    before = tab.figure("win_share.seat.1", "after")
    header, *rows = original.decode("utf-8-sig").splitlines()
    file.write_text("\n".join([header, *rows[:-1]]))
    told = repeat(tab.final(f"--try {source}"))
    assert tab.figure("win_share.seat.1", "before") == before
    after = percent(told["variants"][0]["metrics"]["win_share.seat.1"]["value"])
    assert tab.figure("win_share.seat.1", "after") == after != before
    file.write_text("\n".join([header, re.sub(r",\d+", ",many", rows[0], count=1), *rows[1:]]))
    tab.shows(".banner.bad", "row 2")
    file.write_bytes(original)
    tab.final(f"run {source}")


def test_other_tables_are_chosen_and_every_count_is_played(tab):
    tab.open("one-earth")
    tab.choose("Players", "3")
    tab.choose("Who plays", "random")
    tab.page.keyboard.press("Escape")
    tab.final("-p 3 -s balanced -s random")
    tab.shows(".bars", "Random")
    tab.page.get_by_role("switch", name="Every player count").click()
    tab.final("-p 5 ")
    expect(tab.page.locator(".counts tr.done")).to_have_count(3)
    tab.shows(".counts tr:has-text('5 players')", "Uneven")
    tab.press("New deals")
    tab.final("--seed 1")
    for _ in range(4):
        tab.press("Undo")
    expect(tab.page.locator(".counts")).to_have_count(0)
    assert "random" not in tab.final("-p 4 ")


@both
def test_a_version_is_a_rules_folder_to_compare_go_back_to_and_export(tab, case):
    edited(tab, case)
    length = tab.figure("rounds.mean", "after")
    tab.go_to("Versions")
    tab.page.get_by_label("Name").fill("<b>Tuesday</b>")
    tab.press("Keep version")
    tab.shows(".side-by-side tr:has-text('<b>Tuesday</b>')", length)
    tab.page.get_by_label("Name").fill("<b>Tuesday</b>")
    tab.press("Keep version")
    tab.shows(".problem", "Choose another name")
    tab.press("Reset")
    tab.page.locator(".version").get_by_role("button", name="Export").click()
    tab.page.get_by_text("With the cards in a workbook").click()
    tab.shows(".banner", "Written to")
    (home,) = tab.server.folder.glob(f"workbench/{case.source[:7]}*")
    assert list(home.glob("exports/b-tuesday-b/*.xlsx"))
    for subfolder in "versions", "exports":
        assert tp.load_rules(home / subfolder / "b-tuesday-b").values[case.path].value == case.value
    tab.press("Go back to this")
    tab.final("versions/b-tuesday-b")
    expect(tab.rule(case.title)).to_have_value(str(case.value))


def ask(tab, question):
    tab.go_to("Ask")
    tab.page.get_by_role("textbox", name="Games").fill("200")
    tab.press(question)


@both
def test_tuning_ends_in_changes_that_can_be_applied(tab, case):
    edited(tab, case)
    length = float(tab.figure("rounds.mean", "after"))
    tab.press("Reset")
    tab.final(f"run {case.source}")
    ask(tab, "Tune to my goals")
    tab.page.get_by_label("Length in rounds, from").fill(f"{length - 0.4:.1f}")
    tab.page.get_by_label("Length in rounds, to").fill(f"{length + 0.4:.1f}")
    tab.page.get_by_label("Wins by seat, in points from fair").fill("45")
    tab.page.get_by_label("What may change").fill(case.title)
    tab.page.get_by_role("option", name=case.title, exact=True).click()
    tab.page.get_by_role("heading", name="Tune to my goals", level=2).click()
    tab.press("Tune")
    tab.shows(".answer .command", f"tippingpoint tune {case.source}")
    tab.shows(".answer .command", "win_share.seat.*=")
    tab.press("Apply these changes")
    tab.final(f"={case.value} ")


@pytest.mark.parametrize(
    ("case", "question", "command"),
    [
        (ONE_EARTH, "Why are games lost?", "explain"),
        (VILLAGE, "What is each card worth?", "cards"),
        (VILLAGE, "What matters most?", "sensitivity"),
    ],
)
def test_an_answer_has_its_report_and_its_command(tab, case, question, command):
    tab.open(case.source)
    ask(tab, question)
    tab.shows(".answer .command", f"tippingpoint {command} ")
    tab.page.get_by_role("link", name="Open the report").first.hover()
    address = tab.page.get_by_role("link", name="Open the report").first.evaluate("a => a.href")
    tab.page.goto(address)
    tab.shows("pre", f"tippingpoint {command} ")


def test_a_long_question_is_cancelled(tab):
    tab.open("village.py")
    tab.go_to("Ask")
    tab.press("A whole study")
    tab.shows(".busy", "games")
    tab.press("Cancel")
    tab.shows(".quiet", "Cancelled: A whole study")


@both
def test_a_chart_leads_to_a_game_that_is_shown_under_both_rule_sets(tab, case):
    edited(tab, case)
    tab.page.locator('button[data-metric="win_share.seat.2"]').click()
    tab.shows(".found [aria-pressed=true]", "Player 2 wins")
    tab.shows("[data-side=After] .area", "Player 2")
    tab.press("First difference")
    before, after = (
        tab.page.locator(f"[data-side={side}] .step p") for side in ("Before", "After")
    )
    expect(before).not_to_have_text("The game is set up.")
    assert before.inner_text() != after.inner_text()
    tab.press("To the end")
    expect(after).to_contain_text("Player 2 wins")


@both
def test_a_person_takes_a_seat_with_hints_and_undo(tab, case):
    tab.open(case.source)
    tab.go_to("Play")
    tab.choose("Your seat", "Player 2")
    tab.press("Deal a new game")
    tab.shows(".area:has(.tag)", "Player 2")
    offers = tab.page.locator(".offer").all_inner_texts()
    tab.press("What would the bot do?")
    tab.page.locator(".offer.hinted").press("Enter")
    tab.page.locator(".offer[data-do='1 0']").wait_for()
    tab.press("Take back")
    tab.page.locator(".offer[data-do='0 0']").wait_for()
    assert tab.page.locator(".offer").all_inner_texts() == offers
