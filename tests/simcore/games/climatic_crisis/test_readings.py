import numpy as np

from tippingpoint.simcore.contract.actions import kind_of
from tippingpoint.simcore.engine.match import Match, Player, Playthrough
from tippingpoint.simcore.games.climatic_crisis.state import Do, Phase
from tippingpoint.simcore.rules.loading import load_rules
from tippingpoint.simcore.totals.played import Played

BOARD = "111.-\n11...\n..#..\n...22\n-.222\n"
GAMES = 30


def test_the_measures_agree_with_the_games_played_step_by_step():
    rules = load_rules("climatic-crisis", players=2, changes={"board": BOARD, "crisis_at": 2})
    match = Match(rules, [Player("random", "random")] * 2, seed=1)
    played = Played(match, match.play(range(GAMES)))
    measures = {measure.family.name: measure for measure in rules.readings.measures}

    def counted(name):
        return played.read(measures[name].count, len(measures[name].family.metrics))

    narrator = rules.game.narrator(rules)
    for game in range(GAMES):
        playthrough, steps = Playthrough(match, game), []
        while not playthrough.is_over:
            before, action = playthrough.step()
            told = narrator.step(before, action, playthrough.state)
            steps.append((before.phase, kind_of(action), told))
        board = "".join(narrator.snapshot(playthrough.state)["board"])
        assert counted("ends_black")[game].tolist() == [tile == "#" for tile in board]
        endings = [kind for phase, kind, *_ in steps if phase == Phase.END]
        assert counted("end_phase")[game].tolist() == [
            endings.count(kind) for kind in (Do.GREEN_TOKEN, Do.RED_TOKEN, Do.DRAW_EVENT)
        ]
        story = " ".join(told for *_, told in steps)
        for name, phrase in (
            ("crises", "Crisis spreads"),
            ("red_tokens", "takes a red token."),
            ("rescues", "has no land, and takes"),
            ("tiles_bought", " buys "),
        ):
            others = story.count("buys a green token") * (name == "tiles_bought")
            assert counted(f"{name}.mean")[game, 0] == story.count(phrase) - others
    holes = np.flatnonzero(played.read(measures["ends_black"].per)[0] == 0)
    assert [measures["ends_black"].family.labels[hole] for hole in holes] == ["E1", "A5"]
