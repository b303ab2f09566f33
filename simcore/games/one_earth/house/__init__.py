"""The moments, amounts and verbs that One Earth offers to house rules."""

from ....compiled.records import offset_of
from ....contract.phrases import player
from ....house.hooks import Hooks, Steps
from ....house.records import Moment
from .. import GAME, view
from ..rules import Rules
from ..state import Do, End, Phase
from . import steps
from .amounts import list_cells
from .records import Amount, Own, State, Table
from .verbs import VERBS, held

_ON_SALE = "action", "card", "amount"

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
        list_cells,
        steps.imagine,
        steps.show,
        view.describe,
    ),
    moments={
        Moment.SETUP: ("Once the cards are dealt. `me` is Player 1.",),
        Moment.START_OF_ROUND: ("In every round, before its event and its meeting.",),
        Own.AFTER_EVENT: ("After a Warning or a Critical Event.", "card"),
        Own.AFTER_SANCTION: ("After a vote that sanctions `me`.",),
        Own.AFTER_RESOLUTION: ("After a Resolution passes or fails. `me` proposed it.", "card"),
        Moment.START_OF_TURN: ("Before `me` earns.",),
        Own.AFTER_INCOME: ("After `me` earns, and before Foreign Aid.",),
        Own.AFTER_AID: ("After `me` gives `action.amount` in aid to `action.seat`.", "action"),
        Moment.AFTER_ACTION: ("After each spending action, `end-turn` too.", "action", "card"),
        Moment.END_OF_TURN: ("After `me` ends a turn.",),
        Moment.END_OF_ROUND: ("After the last turn, or the General's, and before the audit.",),
        Own.AFTER_AUDIT: ("After `me` gives up a Project in an audit.", "card"),
        Moment.END_OF_GAME: ("Once the game has ended, before it is scored.",),
    },
    amounts={
        Amount.INCOME: ("What `me` earns, after the Sanction and before any levy.", "amount"),
        Amount.COST: (
            "What `me` would pay for a Project, Technology or Climate Policy.",
            *_ON_SALE,
        ),
        Amount.PROSPERITY: (
            "What funding a Project gives `me`. Discarding it takes back the printed number.",
            *_ON_SALE,
        ),
        Amount.EMISSIONS: (
            "What funding a Project adds to Emissions. Discarding it takes off the printed number.",
            *_ON_SALE,
        ),
        Amount.CUT: ("What funding a Climate Policy takes off Emissions.", *_ON_SALE),
        Amount.EVENT_EFFECT: (
            "Each number on a Warning or a Critical Event. A loss is below 0.",
            "card",
            "amount",
        ),
        Moment.TURN_ORDER: (
            "The place of `me` in this round, lowest first. The first takes the token.",
            "amount",
        ),
    },
    values={
        "projects_per_turn": Do.FUND_PROJECT,
        "technologies_per_turn": Do.FUND_TECHNOLOGY,
        "technology_uses": Do.FUND_TECHNOLOGY,
        "policies_per_turn": Do.FUND_POLICY,
        "refresh_cost": Do.REFRESH,
        "refreshes_per_turn": Do.REFRESH,
        "warning_from": Do.CHECK_EMISSIONS,
        "critical_from": Do.CHECK_EMISSIONS,
        "meeting_from": Do.CHECK_EMISSIONS,
        "compensation_shortfall": Do.DISCARD,
        "failure_payment": Do.REVEAL_BIDS,
        "prosperity_target": Do.END_TURN,
        "win_below": Do.END_TURN,
        "collapse_at": Do.END_TURN,
    },
    offsets={"prosperity_target": offset_of(Rules, "target")},
    verbs=VERBS,
    held=held,
    resting=(Phase.AUTOMATIC, Phase.SPEND, Phase.ASK_AID, Phase.PROPOSE, Phase.BEFORE_INCOME),
    described=(Phase.SPEND, Phase.AID_ANSWER, Phase.BEFORE_INCOME),
    main_phase=Phase.SPEND,
    delayable=tuple(End),
    score="The final victory points of `me`, or in standard mode their Prosperity. Once this "
    "changes a score, a game that is won goes to the highest.",
    fields={
        "state.first_player": "The seat that holds the first-player token.",
        "state.is_final_round": "Whether the final round has been triggered.",
        "state.projects_funded": "Projects funded so far in this turn.",
        "state.technologies_funded": "Technologies funded so far in this turn.",
        "state.policies_funded": "Climate Policies funded so far in this turn.",
        "state.refreshes": "Refreshes of the market so far in this turn.",
    },
    words={"player": lambda rules, seat: player(seat)},
    markers=lambda narrator, before, after: narrator.words.markers(before, after),
)
