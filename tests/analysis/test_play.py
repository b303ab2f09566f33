"""A person in a seat."""

import io
import random
from pathlib import Path

import pytest

import tippingpoint as tp
from tippingpoint.analysis.inspection.narration import narrate_game
from tippingpoint.analysis.inspection.play import Session, seated_match
from tippingpoint.simcore.registry import find_game, game_names

from support.commands import run_command

VILLAGE = Path(__file__).parents[2] / "examples" / "village.py"
MODES = [(name, mode.name) for name in game_names() for mode in find_game(name).modes]


@pytest.mark.parametrize("source", [*game_names(), VILLAGE], ids=lambda each: Path(each).stem)
def test_following_every_hint_plays_the_game_that_a_run_plays(source):
    match = seated_match(tp.load_rules(source), [], seed=3)
    session = Session(match, 5, 1)
    while (position := session.position()).offers:
        session.move(position.hint)
    assert len(session.moves) > 5
    assert position.ending == narrate_game(match, 5)["steps"][-1]["text"]


@pytest.mark.parametrize(("game", "mode"), MODES)
def test_no_two_options_read_the_same(game, mode):
    rules, chance = tp.load_rules(game, mode=mode), random.Random(0)
    session = Session(seated_match(rules, [], seed=1), 0, rules.players - 1)
    while (position := session.position()).offers:
        texts = [offer.text for offer in position.offers]
        assert all(texts)
        assert len(set(texts)) == len(texts), texts
        session.move(position.hint if chance.random() < 0.6 else chance.randrange(len(texts)))
    assert position.ending


def test_a_rivals_hand_is_never_shown():
    rules = tp.load_rules(VILLAGE, players=2)
    match, names = seated_match(rules, [], seed=0), set(rules.names("buildings"))
    secrets = 0
    for game in range(5):
        told = narrate_game(match, game)["steps"]
        own, rivals = (set(told[step]["state"]["hand"]) for step in (1, 0))
        position = Session(match, game, 1).position()
        (played,) = [name for name in names if name in repr(position.log)]
        assert played in rivals
        assert {name for name in names if name in repr(position)} == own | {played}
        secrets += len(rivals - own - {played})
    assert secrets


def test_the_opponents_sit_in_the_order_named_and_undo_restores_the_position():
    match = seated_match(tp.load_rules("one-earth"), ["balanced", "random"], seed=0)
    session = Session(match, 0, 2)
    assert session.strategies == ["balanced", "random", "balanced", "balanced"]
    session.move(0)
    position = session.position()
    session.move(1)
    assert session.position() != position
    session.undo()
    assert session.position() == position


def test_the_terminal_gives_hints_takes_moves_back_and_plays_to_the_end(capsys, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO("u\n99\nh\n1\nu\n" + "1\n" * 20))
    code, out, _ = run_command(capsys, "play", VILLAGE, "-p", 2, "--seat", 2, "--seed", 1)
    assert code == 0
    for text in "you are Player 2", "no move to take back", "options go from 1", "would choose":
        assert text in out
    assert out.count("Round 1\n") == 2
    assert "Scores:" in out.splitlines()[-1]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--seat", 5], "The seat must be from 1 to 4, not 5."),
        (["-s", "random"] * 4, "you take one of the 4 seats"),
    ],
)
def test_a_table_that_cannot_be_seated_is_refused(capsys, arguments, message):
    code, _, err = run_command(capsys, "play", "one-earth", *arguments)
    assert (code, message in err) == (2, True)
