"""Whole studies, made tiny with `games`, of games whose faults are known."""

import shlex
from pathlib import Path

import pytest

import tippingpoint as tp
from tippingpoint.analysis.experiments.study import tweak_search as tweaking
from tippingpoint.analysis.experiments.study.moves import Move, first_tweaks, upsets_prices, written
from tippingpoint.analysis.experiments.study.probes import Probe
from tippingpoint.analysis.experiments.study.tweak import only_removes
from tippingpoint.analysis.reports.document import Exhibit
from tippingpoint.analysis.runner.runner import Runner

from support.commands import run_command, run_json

# A head start of about 6 makes up for going second in Pig.
FAIR, LOPSIDED = "head_start=6", "head_start=24"
HEAD_START = Path(__file__).parents[2] / "support" / "head_start.py"


@pytest.fixture(autouse=True)
def _no_charts(monkeypatch):
    monkeypatch.setattr(Exhibit, "image", None)


def verdicts(study):
    return dict(study.tables["scorecard"][["topic", "verdict"]].values)


def test_a_planted_edge_is_found_retested_and_eased(pig, capsys):
    said = run_json(capsys, "study", pig, "--set", LOPSIDED, "-n", "60k", "--out", "out")
    (finding,), tweak = said["findings"], said["tweak"]
    assert (finding["topic"], finding["other_players"]) == ("seat", "survives")
    assert finding["other_stand_ins"] == "untested"
    assert tweak["result"] != "none"
    assert int(tweak["change"].removeprefix("head_start=")) < 24

    command = next(
        line
        for line in tp.report("out").with_suffix(".md").read_text("utf-8").splitlines()
        if line.startswith("tippingpoint compare")
    )
    assert "--seed 0" not in command
    again = run_json(capsys, *shlex.split(command)[1:], "--no-report")
    change = again["variants"][0]["differences"][tweak["metric"]]
    assert abs(change["value"]) == pytest.approx(tweak["gain"]["value"])


def test_a_fair_game_has_no_finding_and_too_few_games_are_not_called_fine(pig):
    rules = tp.load_rules(pig, changes=FAIR)
    sharp, blurred = (tp.study(rules, games=games) for games in (100_000, 2_000))
    assert sharp.findings.empty
    assert sharp.document.json["tweak"] is None
    assert (verdicts(sharp)["seat"], verdicts(blurred)["seat"]) == ("fine", "unclear")


def test_a_planted_must_have_is_weakened_but_not_made_useless(pig):
    rules = tp.load_rules(pig.with_name("village.py"), changes="buildings.Chapel.points=16")
    study = tp.study(rules, players=2, games=30_000)
    assert study.table.loc[0, ["title", "other_players"]].tolist() == [
        "Chapel is a must-have",
        "survives",
    ]
    (why,) = (each for each in study.document.sections() if each.title == "Why")
    assert "build Chapel at least" in why.points[0]
    tweak = study.result.tweak
    before, after = (tweak.stored.probe.excess(side) for side in tweak.sides)
    assert "buildings.Chapel." in tweak.stored.change
    assert 0 < after.low < after.high < before.low
    assert "the worth of Chapel over a whole game goes from" in tp.report(study).read_text("utf-8")


def study_trying(monkeypatch, *switches, length=10, games=60_000):
    tweaks = [(Move(name, "true"),) for name in switches]
    monkeypatch.setattr(tweaking, "first_tweaks", lambda *_: tweaks)
    monkeypatch.setattr(tweaking, "bolder", lambda _: ())
    rules = tp.load_rules(HEAD_START, changes=f"length={length}; max_rounds=12")
    return tp.study(rules, games=games)


def test_each_option_is_judged_at_every_player_count_and_comes_with_its_costs(monkeypatch):
    study = study_trying(monkeypatch, "toll", "trio", "parade", games=600_000)
    results = {each.stored.change: each.result for each in study.result.tweaks}
    assert results == {"parade=true": "cures", "trio=true": "helps", "toll=true": "harms"}
    cure, half = study.document.json["tweak"]["options"]
    assert "from 10.00 rounds to 11.00 rounds" in cure["side_effects"][0]
    assert "not shown to be gone with 2 players" in half["effect"]
    page = tp.report(study).read_text("utf-8")
    assert "Changing the parade from off to on removes finding 1" in page
    assert "A new or worse finding, with 2 players" in page


@pytest.mark.parametrize(("switch", "length"), [("toll", 10), ("parade", 2)])
def test_a_tweak_that_stalls_games_or_drags_them_out_is_no_cure(monkeypatch, switch, length):
    study = study_trying(monkeypatch, switch, length=length)
    tweak = study.document.json["tweak"]
    assert tweak["gain"]["low"] > 0
    assert (tweak["result"], tweak["harms"], tweak["options"]) == ("none", True, [])
    assert verdicts(study)["tweak"] == "none found"


def test_dealing_no_starting_card_does_not_make_the_starting_cards_fair():
    rules, metric = tp.load_rules("one-earth"), "win_share_per_seat.starting_card.Hospital"
    probe = Probe(mode="standard", players=4, metric=metric, side="above")
    changes = ["starting_projects=0", "projects.Hospital.cost+=1"]
    before, *after = tp.compare(rules, changes, games=300).arms[:3]
    assert [only_removes(probe, before, each) for each in after] == [True, False]


@pytest.mark.parametrize(("points", "upsets"), [(7, False), (6, True), (3, True)])
def test_a_dear_card_is_never_cut_below_a_cheaper_one(pig, points, upsets):
    rules = tp.load_rules(pig.with_name("village.py"))
    assert upsets_prices(rules, rules.changed(f"buildings.Castle.points={points}")) == upsets


def test_it_says_so_when_no_tweak_helps(pig, monkeypatch):
    worse = (Move("head_start", steps=5, step=1, now=24),)
    monkeypatch.setattr(tweaking, "first_tweaks", lambda *_: [worse])
    study = tp.study(tp.load_rules(pig, changes=LOPSIDED), games=20_000)
    assert study.document.json["tweak"]["result"] == "none"
    page = tp.report(study).read_text("utf-8")
    assert "No tweak was found" in page
    assert "tippingpoint compare" not in page


@pytest.mark.parametrize("calls", [3, 7], ids=["in a part", "in the search"])
def test_a_stopped_study_resumes_to_the_same_answer_on_other_threads(pig, monkeypatch, calls):
    rules, play, left = tp.load_rules(pig, changes=LOPSIDED), Runner._totals, iter(range(calls - 1))

    def stop_soon(*given):
        if next(left, None) is None:
            raise KeyboardInterrupt
        return play(*given)

    whole = tp.study(rules, games=10_000, threads=1)
    with monkeypatch.context() as patch:
        patch.setattr(Runner, "_totals", stop_soon)
        with pytest.raises(KeyboardInterrupt):
            tp.study(rules, games=10_000, threads=2, out="stopped")
    resumed = tp.resume("stopped", threads=2)
    assert resumed.design.totals_sha256 == whole.design.totals_sha256
    assert resumed.design.parameters == whole.design.parameters


def test_every_mode_that_seats_the_players_is_studied(capsys):
    said = run_json(capsys, "study", "earth-rising", "--mode", "all", "-p", 1, "-n", 2_000)
    assert [(each["mode"], each["players"]) for each in said["tables"]] == [
        ("standard", 1),
        ("solo", 1),
    ]
    # One player seldom wins this, though so few games may not prove it.
    assert said["scorecard"][0]["verdict"] != "fine"
    assert "seat" not in {line["topic"] for line in said["scorecard"]}
    with open(said["report"], encoding="utf-8") as page:  # noqa: PTH123
        assert "--mode all -p 1 -n 2000" in page.read()


def test_a_tweak_does_not_move_the_line_that_its_finding_is_measured_against():
    rules = tp.load_rules("one-earth", mode="advanced")

    def moves_the_line(metric):
        probe = Probe(mode="advanced", players=4, metric=metric, side="above")
        return any("collapse_at" in written(t) for t in first_tweaks(rules, probe, False, True))

    assert moves_the_line("win_rate")
    assert not moves_the_line("forgiven_collapse_rate")


def test_a_tweak_keeps_to_its_mode_and_to_the_card_that_was_named():
    rules = tp.load_rules("one-earth", players=3)
    probe = Probe(mode="standard", players=3, metric="", side="above", subject="Hospital")
    tweaks = list(map(written, first_tweaks(rules, probe, only_here=False, leaps=False)))
    assert "starting_projects.standard=0" in tweaks
    assert {each.split(".")[1] for each in tweaks if each.startswith("projects.")} == {"Hospital"}
    here = map(written, first_tweaks(rules, probe.but(family="win_share.seat"), True, False))
    scope = "starting_currency.standard.players.3"
    assert f"{scope}.seat.2=6; {scope}.seat.3=7" in list(here)


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["--effort", "quik"], "Did you mean 'quick'?"),
        (["--mode", "all", "-p", 9], "no game for 9"),
        (["-n", "many"], "number of games"),
    ],
)
def test_bad_input_is_refused_before_anything_is_written(capsys, tmp_path, words, message):
    code, _, err = run_command(capsys, "study", "one-earth", *words)
    assert (code, message in err, list(tmp_path.iterdir())) == (2, True, [])
