import pytest

from tippingpoint.simcore.errors import InputError
from tippingpoint.simcore.rules.loading import load_rules
from tippingpoint.strategies.lineup import read_player


@pytest.mark.parametrize(
    ("file", "spec", "hint"),
    [("mine.py", "mine:cheap", "mine.py:FUNCTION"), ("slow.toml", "slow", "slow.toml")],
)
def test_a_file_named_without_its_ending_gets_a_hint(tmp_path, monkeypatch, file, spec, hint):
    monkeypatch.chdir(tmp_path)
    for name in file, "greedy.toml":
        (tmp_path / name).touch()
    rules = load_rules("one-earth")
    with pytest.raises(InputError, match=f"as in {hint}"):
        read_player(rules, spec)
    assert read_player(rules, "greedy").base == "greedy"
