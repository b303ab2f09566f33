"""The records that house rules add to a game, and the numbers by which their functions go.

They come after the game's own fields, so the game's compiled code serves unchanged.
"""

from enum import IntEnum

from ..compiled.kernels import kernel
from ..compiled.records import Int8, Int16, Int32, Record, array
from ..contract.actions import MAX_OPTIONS, Options, Scores
from ..contract.records import MAX_SEATS, NOBODY, Outcome
from ..contract.views import MAX_TOTALS

MAX_RULES = 8
MAX_ADDED = 16
MAX_ENDINGS = 8
MAX_COUNTERS = 64
MAX_PATCHES = 256
MAX_LOGGED = 24
MAX_ANSWERS = 1024
MAX_VALUED = 1024
MAX_PHASES = 32
MAX_DECKS = 16
LARGEST_AMOUNT = 10_000
# The answer of a player who picks nothing.
DECLINED = -1


class Moment(IntEnum):
    """The points at which a rule can act, in order. A game's own come after AFTER_ACTION."""

    SETUP = 0
    AFTER_ACTION = 1
    END_OF_TURN = 10
    END_OF_ROUND = 11
    START_OF_ROUND = 12
    TURN_ORDER = 13
    START_OF_TURN = 14
    END_OF_GAME = 15


MOMENTS = 16
FIRST_OWN_MOMENT = 2
EVERY_MOMENT = (1 << MOMENTS) - 1
BEFORE_A_START = (1 << Moment.START_OF_ROUND) - 1

# Every function of a house rule is a hook with a number. The moments come first.
ALLOW, ALLOW_ENDING, SCORE, FIRST_AMOUNT = range(MOMENTS, MOMENTS + 4)
FIRST_VALUE = FIRST_AMOUNT + 8
FIRST_CONDITION = 63
FIRST_EFFECT = FIRST_CONDITION + MAX_ADDED
FIRST_ENDING_TEST = FIRST_EFFECT + MAX_ADDED
HOOKS = FIRST_ENDING_TEST + MAX_ENDINGS


class Kind(IntEnum):
    """The kinds of action that house rules bring. Those that they add follow."""

    # Lets the next rule that is due act. It is never one of several options.
    HOUSE_RULE = 64
    CHOOSE_CARD = 65  # target
    CHOOSE_PLAYER = 66  # number
    CHOOSE_NUMBER = 67  # number
    AGREE = 68
    DECLINE = 69


FIRST_KIND, FIRST_ADDED = Kind.HOUSE_RULE.value, max(Kind) + 1


class Wins(IntEnum):
    HIGHEST_SCORE = 0
    ME = 1
    NOBODY = 2


# `VerbCall.verb` for what the engine does itself. A game's verbs count from 0.
ROLL, OFFER, ASK, FORBID, DELAY, RESCORE, REORDER = range(-7, 0)


class VerbCall(Record):
    """A call of a verb, and what it came to. `done` is 0 if it changed nothing."""

    rule: int
    verb: int
    player: int
    other: int
    card: int
    sector: int
    tile: int
    amount: int
    done: int


class Patch(Record):
    """An amount that differs from the printed one for the next step.

    `offset` is where the game's rules record holds it, and `copy` a second such place, or 0.
    `rules` has a bit for each house rule that changed it.
    """

    offset: Int32
    copy: Int32
    printed: Int32
    change: Int32
    card: Int16
    hook: Int8
    rules: Int16


class Patches(Record):
    count: int
    items: list[Patch] = array(MAX_PATCHES)


class Question(Record):
    """What a rule is asking a player. It is open while `count` is not 0."""

    count: int
    kind: int
    seat: int
    # Whose move it was before.
    mover: int
    # Whether its numbers stand for places on the board.
    is_for_place: bool
    answers: list[Int16] = array(MAX_ANSWERS)


class Room(Record):
    """Space for a record whose fields depend on the game or the rule."""

    words: list[int] = array(64)


class Counters(Record):
    words: list[int] = array(MAX_COUNTERS)


class HouseState(Record):
    """What house rules add to a game's state.

    A set of moments, hooks, rules, seats or options is a number with a bit for each member.
    """

    counters: Counters
    wanted: int
    # The moments that the game's last step reached, those that rules have yet to act on, and
    # those of them that need not wait for an action to be finished.
    reached: int
    due: int
    ready: int
    who: list[Int8] = array(MOMENTS)
    card: list[Int16] = array(MOMENTS)
    # The card, such as an event, that the game's last step was about.
    last_card: int
    # By moment, the rules that have already acted on it.
    served: list[Int16] = array(MOMENTS)
    # The last action of a turn, as the rules see it.
    described: Room

    # The function that is running or waits for an answer, and its variables.
    rule: int
    hook: int
    me: int
    card_in_hand: int
    kept: Room

    order_size: int
    turns_begun: int
    order: list[Int8] = array(MAX_SEATS)

    offered: int
    uses: list[Int16] = array(MAX_ADDED)
    forbidden_count: int
    first_option: int
    forbidden: list[int] = array(MAX_OPTIONS // 32)

    # The game's ending is held here, out of the play loop's sight, while rules have yet to act.
    ending: int
    has_delayed: bool
    is_closing: bool
    has_new_scores: bool
    qualified: int
    outcome: Outcome

    rolled_in: int
    rolls: int
    fired: int
    # What the rules did in the last step, for replays. The count may pass MAX_LOGGED.
    log_count: int

    # A rule never reads the long lists from here on, so trying an option out does not copy them.
    question: Question
    patches: Patches
    log: list[VerbCall] = array(MAX_LOGGED)


class HouseTally(Record):
    fired: list[bool] = array(MAX_RULES)
    counters: list[Int32] = array(MAX_COUNTERS)


class Cell(Record):
    """An amount that house rules may change for the next step. `at` and `copy_at` are addresses."""

    hook: int
    action: int
    card: int
    printed: int
    lowest: int
    highest: int
    at: int
    copy_at: int


class Cells(Record):
    count: int
    items: list[Cell] = array(MAX_PATCHES)


class ValuedCard(Record):
    """A card with something in one of the house rules' own columns."""

    card: int
    cells: list[int] = array(MAX_TOTALS)


class Addresses(Record):
    """The game's own steps, the kernels in its `Hooks`, and its heuristic."""

    setup: int
    legal: int
    apply: int
    redeal: int
    result: int
    watch: int
    conclude: int
    begin: int
    step: int
    check: int
    resume: int
    reorder: int
    rank: int
    list_cells: int
    imagine: int
    show: int
    describe: int
    add_totals: int
    verbs: int
    perform: int
    heuristic: int
    appraise: int
    rules: list[int] = array(MAX_RULES)


class HousePlan(Record):
    """All that is fixed for a rule set. Offsets are bytes into the record named."""

    at: Addresses
    state_offset: int
    hidden_offset: int
    tally_offset: int
    phase_offset: int
    players_offset: int
    player_bytes: int
    # The parts of the state that are copied to try an option out: the game's, and what follows.
    used_bytes: int
    added_offset: int
    added_bytes: int
    hidden_bytes: int
    card_bytes: int
    # By a deck's place in a card's id, the place of its first card among all the cards.
    first_card: list[int] = array(MAX_DECKS)

    wanted: int
    # By hook, the rules that have it.
    users: list[int] = array(HOOKS)
    # Whether there are amounts, actions, endings or bans, to be worked out after every step.
    decides_every_step: bool
    # By hook, whether any of them takes `action`.
    sees_action: list[bool] = array(HOOKS)
    # By phase, the moments that must wait.
    waiting: list[int] = array(MAX_PHASES)
    described_phases: int
    main_phase: int
    delayable: int
    changing_verbs: int
    drawing_verbs: int

    added_count: int
    per_turn: list[int] = array(MAX_ADDED)
    first_ending: int
    ending_count: int
    wins: list[int] = array(MAX_ENDINGS)
    # The rule values that are changed. Their `at` is an offset into the game's rules.
    values: Cells
    valued_count: int
    valued: list[ValuedCard] = array(MAX_VALUED)


class Call(Record):
    """A call of a rule's function. `amount` is its argument, and afterwards what it returned."""

    hook: int
    amount: int
    ending: int
    answer: int


class HouseWorkspace(Record):
    """One thread's notes on the step in hand, and the addresses of the records that it is about."""

    plan_at: int
    rules_at: int
    state_at: int
    hidden_at: int
    table_at: int
    action_at: int
    values_at: int
    cards_at: int
    spare_state_at: int
    spare_hidden_at: int
    own_at: int
    perform_at: int

    # The rule whose function is running, or NOBODY.
    rule: int
    me: int
    may_act: bool
    # While a heuristic tries an option out, until a verb needs the unseen cards made up.
    needs_hidden: bool
    is_end_of_turn: bool
    is_end_of_round: bool
    call: Call
    request: VerbCall
    seats: list[int] = array(MAX_SEATS)
    players: list[int] = array(MAX_SEATS)
    keys: list[int] = array(MAX_SEATS)
    # What has been added to this thread's rules record, and so must be taken off again.
    applied: Patches
    cells: Cells
    options: Options
    scores: Scores


@kernel
def reach(house: HouseState, moment: IntEnum, who: int, card: int) -> None:
    """Record that a moment has come for `who`, or with NOBODY for the player whose turn it is."""
    house.reached |= 1 << moment.value
    house.last_card = card or house.last_card
    if house.wanted >> moment.value & 1:
        house.due |= 1 << moment.value
        house.who[moment.value], house.card[moment.value] = who, card


@kernel
def wants(house: HouseState, hook: IntEnum) -> bool:
    return house.wanted >> hook.value & 1 != 0


@kernel
def join_order(house: HouseState, who: int) -> None:
    """A game lists the usual order of play with this, before it reaches TURN_ORDER."""
    house.order[house.order_size] = who
    house.order_size += 1


@kernel
def next_in_order(house: HouseState) -> int:
    """Whose turn begins now, or NOBODY once all have had theirs."""
    if house.turns_begun == house.order_size:
        return NOBODY
    house.turns_begun += 1
    return house.order[house.turns_begun - 1]


@kernel
def list_cell(
    cells: Cells, hook: IntEnum, action: int, card: int, printed: int, at: int, lowest: int
) -> Cell:
    if cells.count == MAX_PATCHES:
        raise ValueError("house rules can change at most 256 amounts at once")
    cell = cells.items[cells.count]
    cells.count += 1
    cell.hook, cell.action, cell.card, cell.printed = hook.value, action, card, printed
    cell.at, cell.copy_at, cell.lowest, cell.highest = at, 0, lowest, LARGEST_AMOUNT
    return cell
