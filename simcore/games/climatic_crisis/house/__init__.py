"""The moments, amounts and verbs that Climatic Crisis offers to house rules."""

from ....contract.phrases import player
from ....house.hooks import Hooks, Steps
from ....house.records import Moment
from .. import GAME
from ..board import tile_name
from ..state import Do, End, Phase
from . import steps
from .records import Action, Amount, Own, State, Table, tile_at
from .verbs import VERBS, choose_tile

HOOKS = Hooks(
    game=GAME,
    state=State,
    table=Table,
    action=Action,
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
        steps.describe,
    ),
    moments={
        Moment.SETUP: ("Once the board is laid out. `me` is Player 1.",),
        Moment.START_OF_ROUND: ("Before the first turn of every rotation.",),
        Moment.START_OF_TURN: ("Before the income of `me`, even in a turn that is skipped.",),
        Own.AFTER_INCOME: ("After that income, in a turn that is not skipped.",),
        Moment.AFTER_ACTION: (
            "After each action of the Buy/Sell phase, `done` too, and after taking a token.",
            "action",
        ),
        Own.AFTER_EVENT: ("After `me` carries out an option of a Player Event.", "action", "card"),
        Moment.END_OF_TURN: ("After the turn of `me`, and before any vote to punish them.",),
        Own.AFTER_PUNISHMENT: ("After `me` is punished.",),
        Moment.END_OF_ROUND: ("After the last turn, and before the count and the Boss Event.",),
        Own.AFTER_BOSS_EVENT: ("After a Boss Event.", "card"),
        Own.AFTER_CRISIS: ("After a Climate Crisis that was not prevented.",),
        Moment.END_OF_GAME: ("Once the game has ended, before it is scored.",),
    },
    amounts={
        Amount.EVENT_EFFECT: (
            "The money or tiles of each option of the Player Event that `me` has drawn.",
            "action",
            "card",
            "amount",
        ),
        Amount.BOSS_EFFECT: ("The money, tiles or steps of a Boss Event.", "card", "amount"),
        Moment.TURN_ORDER: ("The place of `me` in this rotation, lowest first.", "amount"),
    },
    values={
        "income": Do.START_TURN,
        "first_turn_income": Do.START_TURN,
        "tiles_per_turn": Do.BUY,
        "tile_price": Do.BUY,
        "tile_price_rise": Do.BUY,
        "sale_price": Do.SELL,
        "purify_price": Do.PURIFY,
        "purifications_per_turn": Do.PURIFY,
        "green_token_price": Do.GREEN_TOKEN,
        "green_token_limit": Do.GREEN_TOKEN,
        "perk_tokens": Do.PERK,
        "convert_perk_tiles": Do.PERK,
        "convert_perk_above": Do.PERK,
        "red_token_money": Do.RED_TOKEN,
        "red_token_limit": Do.RED_TOKEN,
        "rescue_money": Do.RESCUE,
        "tax": Do.SENTENCE,
        "forfeited_tiles": Do.SENTENCE,
        "money_ban_turns": Do.SENTENCE,
        "blackened_tiles": Do.SENTENCE,
        "skipped_turns": Do.SENTENCE,
        "counter_per_rotation": Do.ADVANCE_COUNTER,
        "crisis_at": Do.ADVANCE_COUNTER,
        "spread_distance": Do.ADVANCE_COUNTER,
    },
    verbs=VERBS,
    choose_place=choose_tile,
    resting=(Phase.AUTOMATIC, Phase.BUY_SELL, Phase.END),
    described=(Phase.BUY_SELL, Phase.END, Phase.EVENT),
    main_phase=Phase.BUY_SELL,
    delayable=(End.PURIFIED, End.MAJORITY, End.DRAW, End.OUTNUMBERED),
    score="The final net worth of `me`, which decides the competitive win.",
    fields={
        "state.counter": "The crisis counter.",
        "state.tiles_bought": "Tiles bought so far in this turn.",
        "state.tiles_purified": "Tiles purified for money so far in this turn.",
        "state.board_size": "Tiles are numbered from 0 to this less 1, row by row, holes too.",
        "state.board_width": "Tiles in a row.",
        "action.place": "The number of the tile that the action is about, or -1.",
    },
    words={
        "player": lambda rules, seat: player(seat),
        "tile": lambda rules, place: tile_name(tile_at(rules, place)),
    },
    markers=lambda narrator, before, after: narrator.markers(before, after),
)
