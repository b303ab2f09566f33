"""Feast: keep one dish from your hand and pass the rest on, until every hand is empty.

Everyone picks at once, in secret. Each round is a course, which is scored and then cleared away.
The cards are in dishes.csv.
"""

from enum import IntEnum

from tippingpoint.simcore import kit


class Dish(kit.Card):
    scoring: str = kit.text("How it scores: plain, pair, growing or most.")
    points: int = kit.number("The points that its way of scoring gives.", within=(0, 20))
    appeal: float = kit.decimal("What `gourmet` expects of a first copy.", within=(0, 20))


class Rules(kit.Rules):
    courses: int = kit.number("Rounds in a game.", 3, within=(1, 6))
    hand_size: int = kit.number("Cards dealt for each course.", 6, within=(2, 10))
    dishes: list[Dish] = kit.deck("The dishes.")


class State(kit.State):
    score: list[int] = kit.per_seat()
    cakes: list[int] = kit.per_seat()
    kitchen: kit.Pile = kit.pile(kit.NOBODY, ordered=True, holds="dishes", refill="cleared")
    cleared: kit.Pile = kit.pile(kit.EVERYONE)
    hand: list[kit.Pile] = kit.pile(kit.OWNER)
    plate: list[kit.Pile] = kit.pile(kit.EVERYONE)


class Move(IntEnum):
    KEEP = 0


def plain(state, dish, copies):
    return dish.points * copies


def pair(state, dish, copies):
    return dish.points * (copies // 2)


def growing(state, dish, copies):
    return dish.points * copies * (copies + 1) // 2


def most(state, dish, copies):
    is_beaten = any(kit.count(plate, dish.name) > copies for plate in state.plate)
    return 0 if is_beaten or not copies else dish.points


points_for = kit.effects({"plain": plain, "pair": pair, "growing": growing, "most": most})


def check(rules):
    if sum(dish.copies for dish in rules.dishes) < rules.players * rules.hand_size:
        return "There are too few dishes to deal everyone a hand."
    return None


def course(state, rules):
    for hand in state.hand:
        kit.move_top(state.kitchen, hand, rules.hand_size)
    for _ in range(rules.hand_size):
        for seat, dish in kit.together(
            kit.choose_card(state, seat, Move.KEEP, state.hand[seat])
            for seat in range(rules.players)
        ):
            kit.move(dish, state.plate[seat])
        kit.pass_piles(state.hand, 1 if state.round % 2 else -1)

    for seat, plate in enumerate(state.plate):
        state.cakes[seat] += kit.count(plate, "Cake")
        for dish in kit.different(plate):
            state.score[seat] += points_for(dish.scoring, state, dish, kit.count(plate, dish.name))
    for plate in state.plate:
        kit.move_all(plate, state.cleared)
    if state.round == rules.courses:
        kit.end_game(state, kit.HIGHEST_SCORE)
    state.round += 1


def gourmet(state, rules, action, patience=0.2):
    """Keeps what scores most at once. With more picks to come, it trusts a dish's appeal more."""
    dish = kit.card_in(rules.dishes, action)
    copies = kit.count(state.plate[state.seat], dish.name)
    gain = points_for(dish.scoring, state, dish, copies + 1)
    gain -= points_for(dish.scoring, state, dish, copies)
    return gain + patience * dish.appeal * (len(state.hand[state.seat]) - 1)


GAME = kit.Game(
    players=(2, 5),
    rules=Rules,
    state=State,
    actions=Move,
    check=check,
    turn=course,
    strategies=[gourmet],
    tie_breaks=["cakes"],
    curves={"score": "Points"},
)
