"""Climatic Crisis: players purify a spreading blight together, and the richest of them wins."""

from pathlib import Path

from ...contract.game import Game, Kernels, Mode
from ...contract.outline import Ending
from .endings import result
from .flow import apply, legal
from .meanings import MEANINGS
from .narration import Narrator
from .readings import readings
from .rules import Rules, check, prepare
from .setup import redeal, setup
from .state import ACTION_TITLES, Do, Hidden, State, used_bytes
from .tally import Point, Tally, conclude, observe, tally_bytes, watch

GAME = Game(
    name="climatic-crisis",
    title="Climatic Crisis",
    description="Players buy land and purify spreading black tiles; the richest winner is first.",
    behaviour=1,
    folder=Path(__file__).parent,
    modes=(
        Mode("standard", "A shared win, then a winner by net worth.", range(2, 5), 4, pace=2_200),
    ),
    endings=(
        Ending(name="purified", label="Every black tile purified"),
        Ending(name="majority", label="More player tiles than black at the agreed end"),
        Ending(name="draw", label="Drawn at the agreed end"),
        Ending(name="outnumbered", label="Outnumbered by black tiles", disaster=True),
        Ending(name="overrun", label="The whole board black", disaster=True),
        Ending(name="landless", label="Every player landless", disaster=True),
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
    stand_ins="The rulebook gives no board and neither deck. The built-in map, Player Events and "
    "Boss Events are ours, chosen so that players who co-operate usually win and free riding is "
    "tempting, and every result depends heavily on them.",
    default_games=20_000,
)
