"""What people read is in a designer's words, and a path appears only in code style."""

import zipfile
from pathlib import Path

import pytest

import tippingpoint as tp
from tippingpoint.analysis.jobs.results import document_of
from tippingpoint.analysis.reports.document import Document, Exhibit, Section, Table
from tippingpoint.analysis.reports.pages import write_document

from support.plain_words import raw_names

SAMPLES = Path(__file__).parents[1] / "samples"
# For each game: a rule value, two settings for it, and a card's column.
CHANGES = {
    "one-earth": ("meeting_from", "19,22", "projects.Hospital.cost"),
    "earth-rising": ("clean_up", "1,3", "strikes.*.copies"),
    "climatic-crisis": ("crisis_at", "4,6", "boss_events.*.copies"),
}
WEIGHTED = ["random", "balanced:noise=5", "balanced"]
COMMANDS = {
    "cards": lambda game, **few: tp.cards(game, names=["Hospital"], **few),
    "tune": lambda game, **few: tp.tune(game, "win_below=26,27", "win_rate=0.99..1", **few),
    "morris": lambda game, **few: tp.sensitivity(
        game, ["win_below=20,27", "market_size=1,6"], method="morris", samples=16, **few
    ),
    "ladder": lambda game, **few: tp.tournament(game, ladder=True, strategies=WEIGHTED, **few),
    "tournament": lambda game, **few: tp.tournament(game, strategies=WEIGHTED, **few),
    "teams": lambda _, **few: tp.tournament("earth-rising", strategies=WEIGHTED[1:], **few),
    "skipped": lambda game, **few: tp.sweep(
        game, ["warning_from=12,200", "projects.*.cost+=-9,0"], **few
    ),
    "tuned tables": lambda game, **few: tp.tune(
        game, "*:win_below=20,21", "win_rate=0..0.3", players=[3, 4], **few
    ),
    "tables": lambda game, **few: tp.compare(game, "win_below=12", players=[3, 4], **few),
}


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("game", CHANGES)
def test_the_main_commands_use_titles_in_every_game(game):
    value, settings, column = CHANGES[game]
    change, few = f"{value}={settings.split(',')[-1]}", {"games": 30, "threads": 1}
    rules = tp.load_rules(game, changes=f"{column}+=1")
    results = [
        tp.simulate(rules.changed(change), **few),
        tp.compare(rules, [change, f"{column}+=1"], **few),
        tp.sweep(rules, [f"{value}={settings}", f"{column}+=0..1"], **few),
        tp.sensitivity(rules, [value, f"{column}+=0..1"], **few),
        tp.check(rules, ["end.stalled=0.5..1", "rounds.mean=..1"], **few),
    ]
    for result in results:
        assert raw_names(document_of(result), charts=game == "one-earth") == {}


@pytest.mark.parametrize("command", COMMANDS)
def test_so_do_the_other_commands(command):
    assert raw_names(COMMANDS[command]("one-earth", games=60, threads=1).document) == {}


def test_so_do_a_study_and_a_training_that_were_stored_without_titles():
    with zipfile.ZipFile(SAMPLES / "study-format-1.zip") as stored:
        stored.extractall("study")
    for folder in "study", SAMPLES / "training-format-1":
        assert raw_names(tp.Experiment(folder).document) == {}


@pytest.mark.parametrize(
    ("changes", "phrase"),
    [
        ("projects.hospital.cost=4", "the cost of Hospital set to 4"),
        ("projects.*.cost-=1", "the cost of all projects lowered by 1"),
        ("foreign-aid=false; players=3", "the Foreign Aid rule switched off and 3 players"),
        (
            "starting_currency.players.3.seat.2=9",
            "the starting currency with 3 players for seat 2 set to 9",
        ),
        ("strategy.noise=0.5", "the noise weight of the players set to 0.5"),
        ("house=rules/carbon tax.py", "the house rule carbon tax"),
        ("the current rules", "the current rules"),
    ],
)
def test_a_change_is_put_into_words(changes, phrase):
    titles = tp.Experiment(SAMPLES / "training-format-1").design.rules.titles
    assert titles.phrase(changes) == phrase


def test_bars_that_do_not_make_a_whole_say_why():
    sections = document_of(tp.simulate("one-earth", games=400, threads=1)).sections()
    exhibits = {each.name: each for section in sections for each in section.exhibits}
    blame = exhibits["blame-rate-seat"]
    assert sum(float(row[1].rstrip("%")) for row in blame.table.rows) > 101
    assert "one game can name several losers" in blame.note
    assert "100%" not in exhibits["end"].note + exhibits["win-share-seat"].note


def test_a_path_is_set_in_code_style_and_markup_never_is(tmp_path):
    table = Table(("",), [("`win_below` and `<b>`",)])
    sections = [Section("S", [Exhibit("e", "E", table)])]
    document = Document(title="T", overview="", sections=lambda: sections, assumptions=())
    page = write_document(document, tmp_path).read_text("utf-8")
    assert "<code>win_below</code> and `&lt;b&gt;`" in page
    assert r"`win_below` and \`\<b\>\`" in (tmp_path / "report.md").read_text("utf-8")
