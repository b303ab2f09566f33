"""Masquerade: end the ball in the finest mask, and know who wears the Fox.

Each player has a mask face down, and sees it only at the start. On your turn, peek at any mask or
swap yours with a rival's, unseen. At the end, everyone names at once who they think wears the Fox.
The cards are in masks.csv.
"""

from enum import IntEnum

from tippingpoint.simcore import kit


class Mask(kit.Card):
    points: int = kit.number("Points for wearing it at the end.", within=(0, 12))


class Rules(kit.Rules):
    length: int = kit.number("Rounds before the masks come off.", 3, within=(1, 10))
    reward: int = kit.number("Points for finding the Fox.", 4, within=(0, 12))
    masks: list[Mask] = kit.deck("The masks.")


class State(kit.State):
    score: list[int] = kit.per_seat()
    swaps: int
    chest: kit.Pile = kit.pile(kit.NOBODY, ordered=True, holds="masks")
    mask: list[kit.Pile] = kit.pile(kit.NOBODY)


class Move(IntEnum):
    PEEK_AT = 0
    SWAP_WITH = 1
    ACCUSE = 2
    NAME_THE_CHEST = 3


def check(rules):
    if sum(mask.copies for mask in rules.masks) < rules.players:
        return "There are too few masks to go round."
    return None


def setup(state, rules):
    for seat in range(rules.players):
        kit.show(kit.move_top(state.chest, state.mask[seat]), seat)


def turn(state, rules):
    me = state.seat
    for seat in range(rules.players):
        kit.offer(state.options, Move.PEEK_AT, seat)
    for rival in rules.rivals[me]:
        kit.offer(state.options, Move.SWAP_WITH, rival)
    action = kit.ask(state, me)
    mask = state.mask[kit.number_of(action)]
    if kit.kind_of(action) == Move.PEEK_AT:
        kit.look(mask, me)
    else:
        kit.swap_piles(state.mask[me], mask)
        state.swaps += 1
    if state.round == rules.length and me == rules.players - 1:
        unmask(state, rules)


def accusation(state, rules, seat):
    return kit.choose_player(state, seat, Move.ACCUSE, range(rules.players), Move.NAME_THE_CHEST)


def unmask(state, rules):
    for seat, named in kit.together(
        accusation(state, rules, seat) for seat in range(rules.players)
    ):
        place = state.chest if named == kit.NOBODY else state.mask[named]
        state.score[seat] = state.mask[seat][0].points + rules.reward * ("Fox" in place)
    for mask in state.mask:
        kit.look(mask, kit.EVERYONE)
    kit.end_game(state, kit.HIGHEST_SCORE)


def worth(state, rules, seat):
    """The points of a seat's mask if it is known, or else the mean of all."""
    mask = state.mask[seat][0]
    if mask:
        return float(mask.points)
    return sum(each.points * each.copies for each in rules.masks) / sum(
        each.copies for each in rules.masks
    )


def sleuth(state, rules, action, greed=1.0):
    """Swaps for a mask that it takes to be better, or else peeks at one that it has not seen."""
    me, kind, seat = state.seat, kit.kind_of(action), kit.number_of(action)
    if kind == Move.NAME_THE_CHEST:
        return 0.0 if all(mask[0] is not None for mask in state.mask) else -0.5
    if kind == Move.ACCUSE:
        return 1.0 if "Fox" in state.mask[seat] else -1.0 if state.mask[seat][0] else 0.0
    if kind == Move.PEEK_AT:
        return 0.0 if state.mask[seat][0] else 0.5
    return greed * (worth(state, rules, seat) - worth(state, rules, me))


GAME = kit.Game(
    players=(3, 5),
    rules=Rules,
    state=State,
    actions=Move,
    check=check,
    setup=setup,
    turn=turn,
    strategies=[sleuth],
    meanings=kit.Meanings(seat_actions=[Move.PEEK_AT, Move.SWAP_WITH, Move.ACCUSE]),
    metrics={"swaps": "Swaps in a game"},
)
