import shlex

import polars as pl
import pytest

import tippingpoint as tp
from tippingpoint.analysis.inspection.replay import replay_document

from support.commands import run_command, run_json


def test_every_condition_agrees_with_the_logs(earth):
    games, seats = earth.scan("games").collect(), earth.scan("seats").collect()
    lost = games.filter(pl.col("rounds") >= 9, end="critical_events")
    found = tp.find(earth, ending="Collapse by Critical Events", rounds="9..", limit=10**6)
    assert len(lost) > 10
    assert sorted(found["game"]) == lost["game"].to_list()
    assert found.attrs == {"searched": 3000, "matching": len(lost)}
    assert tp.find(earth, winner="Seat 2").attrs["matching"] == seats.filter(seat=2)["win"].sum()
    assert tp.find(earth, winner="nobody").attrs["matching"] == (~games["won"]).sum()


def test_the_picks_are_the_extremes_and_the_middle(earth):
    every = tp.find(earth, limit=10**6)
    first = {
        pick: tp.find(earth, pick=pick, limit=1).iloc[0]
        for pick in ("closest", "lopsided", "longest", "typical")
    }
    assert first["closest"]["margin"] == every["margin"].min()
    assert first["lopsided"]["margin"] == every["margin"].max()
    assert first["longest"]["rounds"] == every["rounds"].max()
    assert first["typical"]["rounds"] == every["rounds"].median()
    scores = sorted(
        seat["score"] for seat in replay_document(earth, first["lopsided"]["game"])["seats"]
    )
    assert f"wins by {scores[-1] - scores[-2]}." in first["lopsided"]["summary"]


def test_what_happened_is_what_the_replay_tells(earth):
    card = "Clean Energy Mandate"
    told = [
        game
        for game in range(12)
        if any(card in step["text"] for step in replay_document(earth, game)["steps"])
    ]
    assert 0 < len(told) < 12
    for asked in card.lower(), f"fund a Climate Policy: {card}":
        assert (
            list(tp.find(earth, happened=asked, games=12, pick="first", limit=12)["game"]) == told
        )


def test_a_variants_game_is_replayed_by_its_command(desert, tmp_path, capsys):
    tp.compare(desert(), "distance=12", games=50, threads=1, out=tmp_path / "a b")
    (game,) = run_json(capsys, "find", tmp_path / "a b", "--variant", 1, "--limit", 1)["games"]
    told = run_json(capsys, *shlex.split(game["replay"])[1:])
    assert (told["variant"], told["rounds"], told["end"]) == (1, game["rounds"], game["end"])


def test_several_tables_ask_which_one(tmp_path):
    tp.simulate("one-earth", players=[3, 4], games=20, threads=1, out=tmp_path)
    with pytest.raises(tp.InputError, match=r"several tables.*--players.*1-3-players"):
        tp.find(tmp_path)
    assert len(tp.find(tmp_path, players=3)["scores"][0]) == 3


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--ending", "prosperty"], "Did you mean 'prosperity'"),
        (["--winner", "5"], "no seat, role or strategy called '5'"),
        (["--role", "Scientist"], "have no roles"),
        (["--rounds", "8..5"], "from low to high"),
        (["--happened", "Carbon Taxes"], "Did you mean 'Carbon Tax'"),
        (["--variant", "1"], "has no variants"),
        (["-p", "3"], "no games for 3 players, only for 4"),
        (["--limit", "0"], "at least 1"),
    ],
)
def test_a_wrong_condition_is_named(earth, capsys, arguments, message):
    code, _, error = run_command(capsys, "find", earth.folder, *arguments)
    assert code == 2
    assert message in error


def test_a_game_without_scores_has_no_margin(thirsty):
    with pytest.raises(tp.InputError, match="no winning margin"):
        tp.find(thirsty, pick="closest")
