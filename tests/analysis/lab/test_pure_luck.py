"""What the experiments say of a game that is nothing but luck."""

from pathlib import Path

import pytest

import tippingpoint as tp

GAME = Path(__file__).parents[2] / "support" / "blind_pick.py"
FIRST_SEAT = "win_share.seat.1"


@pytest.mark.parametrize("pile", ["10..13", "10..40"])
def test_morris_sees_a_rule_that_turns_on_odd_and_even(pile):
    result = tp.sensitivity(GAME, [f"pile={pile}", "idle"], method="morris", metrics=FIRST_SEAT)
    table = result.table.set_index("path")
    assert table["index"]["pile"] == pytest.approx(0.5, abs=0.03)
    assert table.low["pile"] > 0.35
    assert table.high["idle"] == 0


def test_morris_plays_the_current_setting_in_every_sample():
    result = tp.sensitivity(GAME, ["chance=0..100", "idle"], method="morris", games=2, samples=16)
    assert sum(arm.label.startswith("chance=50;") for arm in result.arms) >= 16


def test_sobol_leaves_room_for_the_only_value_that_matters_to_be_everything():
    vary = ["chance=47..53", "idle"]
    result = tp.sensitivity(GAME, vary, method="sobol", metrics=FIRST_SEAT, games=1_000, samples=64)
    table = result.table.set_index("path")
    assert table.luck["chance"] > 0.25
    assert (table.high["chance"], table.high["idle"]) == (1, 0)


@pytest.mark.parametrize(
    ("rungs", "said"),
    [
        (["random"], "Random players use no skill at all"),
        (["random", "other=random"], "No skill at all shows"),
    ],
)
def test_a_blind_pick_is_not_passed_off_as_skill(rungs, said):
    answer = tp.tournament(GAME, ladder=True, strategies=rungs, games=40_000).document
    (finding,) = answer.findings
    assert finding.text.startswith(said)
    assert "the deal decides" not in finding.text
    assert answer.json["deal_decides"]["value"] == pytest.approx(0.1, abs=0.02)


def test_robust_is_left_out_where_there_is_nothing_to_vary(caplog):
    run = tp.simulate(GAME, robust=True, games=50)
    compared = tp.compare(GAME, "chance=90", robust=True, games=50)
    assert caplog.text.count("--robust is left out") == 2
    assert not (run.folder / "robust").exists()
    assert "only players varied" not in " ".join(compared.document.notes)
