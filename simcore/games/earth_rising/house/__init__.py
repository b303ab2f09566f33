"""The moments, amounts and verbs that Earth Rising offers to house rules."""

from ....compiled.records import offset_of
from ....house.hooks import Hooks, Steps
from ....house.records import Moment
from .. import GAME, view
from ..rules import ALLOWANCES, CHARACTERS, SECTOR_NAMES, Rules
from ..state import Do, End, Phase
from . import steps
from .narration import markers
from .records import Own, State, Table
from .verbs import VERBS, choose_sector, held

HOOKS = Hooks(
    game=GAME,
    state=State,
    table=Table,
    action=view.Action,
    steps=Steps(
        steps.begin,
        steps.step,
        steps.check,
        steps.resume,
        steps.reorder,
        steps.rank,
        steps.list_cells,
        steps.imagine,
        steps.show,
        view.describe,
    ),
    moments={
        Moment.SETUP: ("Once the board is laid out and the hands are dealt.",),
        Moment.START_OF_TURN: ("Before `me` draws.",),
        Own.AFTER_STRIKE: ("After the game resolves a Status Quo Strikes! card.", "card"),
        Own.AFTER_DRAW: ("After drawing and discarding, and before the first action.",),
        Moment.AFTER_ACTION: ("After each action is finished, `done` too.", "action", "card"),
        Own.BEFORE_STRAIN: ("After the last action, and before the two Strain phases.",),
        Own.AFTER_COLLAPSE: ("After a step of the game that brings any Ecological Collapse.",),
        Own.AFTER_RECESSION: ("After the Recessions of a turn that has any.",),
        Moment.END_OF_TURN: ("After the Strain phases and Recessions, before the Calendar.",),
        Own.AFTER_ELECTION: ("After an election, in a solo game.",),
        Moment.END_OF_GAME: ("Once the game has ended, before it is scored.",),
    },
    amounts={
        Moment.TURN_ORDER: ("The place of `me` in this lap of the table, lowest first.", "amount")
    },
    values={
        "cards_drawn": Phase.DRAW,
        "hand_limit": Phase.DISCARD,
        "actions": Phase.DRAW,
        "clean_up": Do.CLEAN_UP,
        "home_extra_cards": Do.CREATE,
        "away_extra_cards": Do.CREATE,
        "transform_cards": Do.TRANSFORM,
        "poverty_per_strain": Phase.PEOPLE_STRAIN,
        "unsustainable_strain": Phase.PRACTICE_STRAIN,
        "sustainable_relief": Phase.PRACTICE_STRAIN,
        "regeneration_relief": Phase.PRACTICE_STRAIN,
        "empty_sector_strain": Phase.PRACTICE_STRAIN,
        "strike_cards": Phase.END_STRIKE,
        "strike_cards_per_practice": Phase.END_STRIKE,
        "strike_strain": Phase.END_STRIKE,
        **dict.fromkeys(ALLOWANCES, Do.ABILITY),
        "investor_cards": Do.LOOK,
        "climatologist_moves": Do.MOVE_STRAIN,
    },
    offsets={name: offset_of(Rules, "allowance") + 8 * at for at, name in enumerate(ALLOWANCES)},
    verbs=VERBS,
    held=held,
    choose_place=choose_sector,
    resting=(
        Phase.DRAW,
        Phase.ACT,
        Phase.PEOPLE_STRAIN,
        Phase.PRACTICE_STRAIN,
        Phase.RECESSIONS,
        Phase.LATE_TRANSFORM,
        Phase.CALENDAR,
    ),
    mid_action=(Phase.DRAW,),
    described=(Phase.ACT, Phase.LATE_TRANSFORM),
    main_phase=Phase.ACT,
    delayable=(End.TRANSFORMED, End.CALENDAR),
    score="The Burdens flipped at the end. It does not decide who wins.",
    numbered=("sector",),
    fields={
        "state.me": "The character in question, with `seat`, `character`, `home`, `hand_size` and "
        "their Ability `tokens` on the board.",
        "state.rivals": "The other characters in play, clockwise from that one.",
        "state.players": "All the characters in play. In a solo game they share seat 0.",
        "state.unused_actions": "The actions left when this turn's player stopped.",
        "state.deck_size": "Cards left in the deck.",
        "state.last_collapse": "The sector that caused the last Ecological Collapse, or -1.",
    },
    words={
        "player": lambda rules, character: f"the {CHARACTERS[character]}",
        "sector": lambda rules, sector: SECTOR_NAMES[sector],
    },
    markers=markers,
)
