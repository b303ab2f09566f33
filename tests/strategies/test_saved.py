from pathlib import Path

import pytest

import tippingpoint as tp
from tippingpoint.simcore.errors import InputError
from tippingpoint.simcore.registry import find_game, game_names
from tippingpoint.simcore.runs.manifest import StoredPlayer
from tippingpoint.strategies.lineup import read_player, restored
from tippingpoint.strategies.saved import Saved, expert_weights, read_saved, write_saved

SAMPLE = Path(__file__).parents[1] / "samples" / "strategy-format-1.toml"
MODES = [(name, mode.name) for name in game_names() for mode in find_game(name).modes]


@pytest.fixture(scope="module")
def rules():
    return tp.load_rules("one-earth")


def test_a_file_is_its_base_with_its_weights_and_format_1_has_none_of_the_later_ones(rules):
    typed = read_player(rules, "green:refresh=1.009,fossil_fuel=-0.75,noise=0.2").settings
    assert read_player(rules, str(SAMPLE.with_stem("strategy-format-2"))).settings == typed
    later = "modesty", "means_test", "sincerity", "nerve", "vigilance", "sharing", "rewards"
    assert read_player(rules, str(SAMPLE)).settings == typed | dict.fromkeys(later, 0.0)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_needs_no_header_and_may_come_from_windows(rules, tmp_path, encoding):
    path = tmp_path / "mine.toml"
    path.write_bytes("# Zoë's\r\nBase = 'greedy'\r\nfossil-fuel =\xa02\r\n".encode(encoding))
    assert read_saved(path, rules.game) == Saved("greedy", {"fossil_fuel": 2.0}, format=1)


def test_what_is_written_is_read_back(rules, tmp_path):
    saved = Saved('C:\\my "games"\\mine.py:play', {"größe": 1e-7, "format": -3.0})
    write_saved(tmp_path / "a.toml", rules, saved, "two\nlines\x00", {"format": "also\ntwo"})
    assert read_saved(tmp_path / "a.toml", rules.game) == saved


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "is empty"),
        ("format = 3", "Upgrade"),
        ("game = 'earth-rising'", "is for earth-rising"),
        ("thrift = 0,5", "line 1"),
        ("thrift = nan", "a number"),
        ("thrift = 1\n[weights]\nThrift = 2", "twice"),
        ("[wieghts]\nthrift = 1", r"only \[weights\]"),
        ("thirft = 1", "Did you mean 'thrift'"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(rules, tmp_path, text, cause):
    (path := tmp_path / "mine.toml").write_text(text)
    with pytest.raises(InputError, match=cause):
        read_player(rules, str(path))


def test_a_file_from_another_mode_brings_a_warning(rules, tmp_path, caplog):
    (path := tmp_path / "mine.toml").write_text("mode = 'solo'")
    read_player(rules, str(path))
    assert "made for the solo mode" in caplog.text


@pytest.mark.parametrize(("game", "mode"), MODES)
def test_every_mode_has_an_expert_whose_weights_can_be_changed(game, mode):
    rules = tp.load_rules(game, mode=mode)
    expert, noisy = (read_player(rules, spec) for spec in ("expert", "expert:noise=7"))
    assert expert.settings == read_player(rules, "balanced").settings | expert_weights(rules)
    assert noisy.settings == expert.settings | {"noise": 7}


def test_an_own_strategy_keeps_the_balanced_that_it_was_stored_with(tmp_path):
    rules = tp.load_rules("one-earth", mode="advanced")
    (tmp_path / "mine.py").write_text(
        "def copy(state, rules, action):\n    return action.balanced\n"
    )
    today = read_player(rules, f"{tmp_path / 'mine.py'}:copy")
    stored = StoredPlayer.of(today)
    old = stored.model_copy(update={"weights": {"noise": 0.0}})
    assert restored(rules, stored).weights._weights.sincerity > 0
    assert restored(rules, old).weights._weights.sincerity == 0
