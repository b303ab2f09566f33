"""Earth Rising: a team has twenty years to make six sectors of society sustainable."""

from pathlib import Path

from ...contract.game import Game, Kernels, Mode
from ...contract.outline import Ending
from .calendar import result
from .flow import apply, legal
from .meanings import MEANINGS
from .narration import Narrator
from .readings import readings
from .rules import CHARACTERS, Rules, check, prepare
from .setup import redeal, setup
from .state import ACTION_TITLES, MOVE_TITLES, Do, Hidden, State
from .tally import Point, Tally, conclude, observe, watch

GAME = Game(
    name="earth-rising",
    title="Earth Rising",
    description="A team builds Sustainable Practices to lift the Strain from the planet's Burdens.",
    behaviour=1,
    folder=Path(__file__).parent,
    modes=(
        Mode(
            "standard",
            "Flip every Burden before the Calendar runs out.",
            range(1, 7),
            4,
            roles=CHARACTERS,
            competitive=False,
            pace=3_600,
        ),
        Mode(
            "solo",
            "One player leads advisors whom elections replace.",
            range(1, 2),
            1,
            competitive=False,
            pace=4_000,
        ),
        Mode(
            "quickplay",
            "Flip the Major Burdens, in fewer turns and with more cards.",
            range(2, 7),
            4,
            roles=CHARACTERS,
            competitive=False,
            pace=6_800,
        ),
    ),
    endings=(
        Ending(name="transformed", label="World transformed"),
        Ending(name="calendar", label="Calendar ran out"),
        Ending(name="collapse", label="Final Ecological Collapse", disaster=True),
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
    actions=Do,
    meanings=MEANINGS,
    action_titles=ACTION_TITLES,
    move_titles=MOVE_TITLES,
    role_word="character",
    stand_ins="The rulebook's text shows neither the board nor the standard game's goal. We "
    "inferred the board from its examples, and take the goal to be flipping every Burden.",
    default_games=5_000,
)
