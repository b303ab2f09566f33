"""Desert: a dice race to an oasis, which a sandstorm can end for everybody.

As it stands, it is pure luck. With `thirst`, drinking uses up the water, and a caravan with none
left may be lost in any round. That is the cause that an explanation should find.
"""

from enum import IntEnum

from tippingpoint.simcore import kit


class Rules(kit.Rules):
    distance: int = kit.number("Miles to the oasis.", 30, within=(1, 100))
    storm_at: int = kit.number("Sand that buries the caravan.", 27, within=(1, 1000))
    barrels: int = kit.number("Water at the start.", 8, within=(1, 100))
    thirst: int = kit.number("Water that a drink uses.", 0, within=(0, 1))
    lottery: bool = kit.switch("A choice changes the die, in a way that nobody can foresee.", False)


class State(kit.State):
    miles: list[int] = kit.array(3)
    sixes: list[int] = kit.array(3)
    songs: list[int] = kit.array(3)
    sand: int
    gust: int
    water: int


class Move(IntEnum):
    SING = 0
    DRINK = 1
    REST = 2


class Ending(IntEnum):
    ARRIVED = 0
    BURIED = 1


def setup(state, hidden, rules):
    state.water = rules.barrels


def legal(state, rules, options):
    kit.offer(options, Move.SING)
    kit.offer(options, Move.DRINK)
    kit.offer(options, Move.REST)


def apply(state, hidden, rules, action):
    seat, die = state.seat, kit.roll(hidden, 6)
    if rules.lottery:
        die = (die + action) % 6 + 1
    state.miles[seat] += die
    state.sixes[seat] += die == 6
    state.songs[seat] += action == Move.SING
    if action == Move.DRINK:
        state.water = max(state.water - rules.thirst, 0)
    is_parched = False
    if seat == rules.players - 1:
        state.gust = kit.roll(hidden, 6)
        state.sand += state.gust
        is_parched = kit.roll(hidden, 2) == 1 and state.water == 0
    if state.miles[seat] >= rules.distance:
        kit.end_game(state, seat, Ending.ARRIVED)
    elif state.sand >= rules.storm_at or is_parched:
        kit.end_game(state, kit.NOBODY, Ending.BURIED)
    else:
        kit.end_turn(state, rules)


GAME = kit.Game(
    players=3,
    rules=Rules,
    state=State,
    actions=Move,
    endings=Ending,
    disasters=[Ending.BURIED],
    setup=setup,
    legal=legal,
    apply=apply,
)
