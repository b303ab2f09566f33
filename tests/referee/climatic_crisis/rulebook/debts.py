"""Payments, forced sales, the rescue and elimination."""

from .questions import ask, for_each
from referee.protocol import Move

RESCUE, GIVE_UP = Move("rescue"), Move("give up")


def can_raise(table, player, money):
    return player.money + len(player.tiles) * table.rules.sale_price >= money


def can_be_rescued(table, player):
    if player.tiles:
        return False
    at_the_limit = player.red_tokens >= table.rules.red_token_limit
    table.note("no rescue under a ban", player.banned_turns)
    table.note("no rescue at the red limit", at_the_limit)
    return not player.banned_turns and not at_the_limit


def charge(table, payers, money):
    for payer in payers:
        yield from pay(table, payer, money)


def pay(table, payer, money):
    """Returns how much of it was found."""
    rules = table.rules
    yield from ask(table, payer, "payment", [Move("pay")], owed=money)
    in_cash = min(payer.money, money)
    payer.money -= in_cash
    owed, rescued = money - in_cash, False

    while owed > 0 and payer.tiles:
        sale = yield from ask(table, payer, "forced sale", for_each("sell", payer.tiles), owed=owed)
        table.note("a forced sale under a ban" if payer.banned_turns else "a forced sale")
        table.board.turn_green(sale.what)
        owed -= rules.sale_price

    while owed > 0:
        moves = [RESCUE, GIVE_UP] if not rescued and can_be_rescued(table, payer) else [GIVE_UP]
        if (yield from ask(table, payer, "last chance", moves, owed=owed)) == GIVE_UP:
            table.note("eliminated in spite of a rescue" if rescued else "eliminated")
            payer.eliminated = True
            return money - owed
        table.note("a rescue from debt")
        payer.red_tokens += 1
        owed, rescued = owed - rules.rescue_money, True

    table.note("change from a debt", owed < 0)
    table.gain(payer, -owed)
    return money
