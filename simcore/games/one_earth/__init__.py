"""One Earth: nations race for Prosperity on a planet that their Projects can ruin."""

from pathlib import Path

from ...contract.game import Game, Kernels, Mode
from ...contract.outline import Ending
from .endings import result
from .flow import apply, legal
from .meanings import MEANINGS
from .narration import Narrator
from .preparing import check, leaders_in_play, prepare
from .readings import readings
from .rules import Rules
from .setup import redeal, setup
from .state import ACTION_TITLES, MOVE_TITLES, Do, Hidden, State, used_bytes
from .tally import Point, Tally, conclude, observe, tally_bytes, watch

_WITHOUT_THE_GENERAL = "prosperity", "deck", "emissions", "critical_events"


GAME = Game(
    name="one-earth",
    title="One Earth",
    description="Nations race for Prosperity while their Projects push up Global Emissions.",
    behaviour=1,
    folder=Path(__file__).parent,
    modes=(
        Mode(
            "standard",
            "First to the Prosperity target wins.",
            range(3, 6),
            4,
            endings=_WITHOUT_THE_GENERAL,
            pace=19_000,
        ),
        Mode(
            "advanced",
            "Leaders, Resolutions and victory points.",
            range(3, 6),
            4,
            roles=leaders_in_play,
            endings=_WITHOUT_THE_GENERAL,
            pace=6_300,
        ),
        Mode(
            "two-player",
            "Leaders and victory points, while the General meddles.",
            range(2, 3),
            2,
            roles=leaders_in_play,
            pace=16_000,
        ),
        Mode(
            "solo",
            "Outscore the General. Set difficulty to easy, medium or hard.",
            range(1, 2),
            1,
            roles=leaders_in_play,
            competitive=False,
            pace=37_000,
        ),
    ),
    endings=(
        Ending(name="prosperity", label="Prosperity target reached"),
        Ending(name="deck", label="Project deck ran out"),
        Ending(name="emissions", label="Collapse by Global Emissions", disaster=True),
        Ending(name="critical_events", label="Collapse by Critical Events", disaster=True),
        Ending(name="automa", label="Automa deck ran out"),
    ),
    rules=Rules,
    state=State,
    hidden=Hidden,
    point=Point,
    tally=Tally,
    kernels=Kernels(setup, legal, apply, redeal, result, observe, watch, conclude),
    narrator=Narrator,
    readings=readings,
    prepare=prepare,
    check=check,
    used_bytes=used_bytes,
    tally_bytes=tally_bytes,
    actions=Do,
    meanings=MEANINGS,
    action_titles=ACTION_TITLES,
    move_titles=MOVE_TITLES,
    role_word="Leader",
    stand_ins="The rulebook shows few card faces, so most cards here are our stand-ins, chosen "
    "to give a game of reasonable length that is neither always won nor always lost.",
)
