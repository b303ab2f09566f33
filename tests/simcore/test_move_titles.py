"""What reports call an action that is offered in several phases."""

from tippingpoint.simcore.contract.actions import action
from tippingpoint.simcore.games.one_earth import GAME
from tippingpoint.simcore.games.one_earth.state import Do, Phase
from tippingpoint.simcore.totals.choices import move_key, move_titles


def test_an_answer_is_named_by_its_question():
    titles = {
        (Phase.APPLY_SAVED, Do.NO): "keep a saved Technology off a new Project",
        (Phase.SPEND, Do.REFRESH): "replace the face-up Projects",
        (Phase.SPEND, Do.USE_POWER): "use a Leader's power (at the spend step)",
        (Phase.BEFORE_INCOME, Do.USE_POWER): "use a Leader's power before earning",
    }
    keys = [move_key(phase, action(kind)) for phase, kind in titles]
    assert list(move_titles(GAME, keys).values()) == list(titles.values())
