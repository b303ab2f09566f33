"""Whatever house rules do, a game keeps its contract. Rules that do nothing change no game."""

import importlib
from pathlib import Path

import pytest

from tippingpoint.analysis.inspection.narration import narrate_game
from tippingpoint.analysis.inspection.verification.checks import check_match
from tippingpoint.simcore.engine.executor import in_chunks
from tippingpoint.simcore.engine.match import Match
from tippingpoint.simcore.house.toolbox import hooks_of
from tippingpoint.simcore.registry import find_game, game_names
from tippingpoint.simcore.rules.loading import load_rules
from tippingpoint.simcore.usercode.plain import plain_python
from tippingpoint.strategies.lineup import line_up

MODES = [(name, mode.name) for name in game_names() for mode in find_game(name).modes]


def meddled_with(game, mode=None, strategies=("random", "balanced")):
    rule = Path(__file__).with_name("rules") / f"{game.replace('-', '_')}.py"
    rules = load_rules(game, mode=mode, house=rule)
    return Match(rules, line_up(rules, strategies[: rules.players]), 0)


@pytest.fixture(scope="module")
def idle_rules(tmp_path_factory):
    """For each game, a rule with every function that there is, none of which does anything."""
    files = {}
    for game in game_names():
        lines = []
        for name, hook in hooks_of(find_game(game)).by_name.items():
            body = (
                "pass" if hook.is_moment else f"return {'amount' if 'amount' in hook.given else 1}"
            )
            lines.append(f"def {name}({', '.join(hook.given)}): {body}")
        files[game] = tmp_path_factory.mktemp("rules") / "idle.py"
        files[game].write_text("\n".join(lines))
    return files


@pytest.mark.parametrize(("game", "mode"), MODES)
def test_a_rule_that_does_nothing_changes_no_game(idle_rules, game, mode):
    played = []
    for house in (), idle_rules[game]:
        rules = load_rules(game, mode=mode, house=house)
        with plain_python():
            strategies = ("balanced", "balanced:noise=2")[: rules.players]
            played.append(Match(rules, line_up(rules, strategies), 0).play(range(3)))
    usual, idle = played
    assert usual.outcomes.tobytes() == idle.outcomes.tobytes()
    assert usual.points.tobytes() == idle.points.tobytes()
    assert not idle.tallies["house"]["fired"].any()


@pytest.mark.parametrize(("game", "mode"), MODES)
def test_verbs_keep_every_piece_and_every_secret(game, mode):
    match = meddled_with(game, mode)
    conserved = importlib.import_module(f"contract.{game.replace('-', '_')}").check_conserved

    def invariant(state, hidden):
        conserved(state, hidden, match.rules)

    check_match(match, 100, may_stall=True, close_steps=500, invariant=invariant)
    story = narrate_game(match, 1)
    assert story["end"] != "failed", story["steps"][-1]
    assert f"House rule {game.replace('-', '_')}: " in "".join(
        step["text"] for step in story["steps"][1:]
    )


@pytest.mark.parametrize("game", game_names())
def test_threads_and_plain_python_play_the_same_games(game):
    match = meddled_with(game)
    alone = match.play(range(60)).outcomes
    shared = b"".join(chunk.outcomes.tobytes() for chunk in in_chunks(match.play, range(60), 2, 5))
    assert shared == alone.tobytes()
    with plain_python():
        assert meddled_with(game).play(range(1)).outcomes.tobytes() == alone[:1].tobytes()
