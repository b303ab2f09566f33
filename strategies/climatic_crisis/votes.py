"""Whether and how to punish."""

from ...simcore.compiled.arithmetic import bit_count
from ...simcore.compiled.kernels import kernel
from ...simcore.games.climatic_crisis.debts import could_raise
from ...simcore.games.climatic_crisis.endings import net_worth
from ...simcore.games.climatic_crisis.punishments import tax_due
from ...simcore.games.climatic_crisis.rules import Rules
from ...simcore.games.climatic_crisis.state import Punishment, State
from ...simcore.games.climatic_crisis.table import opponents
from .outlook import Outlook, worth_of_money
from .weights import Weights


@kernel
def rate_punishment(
    outlook: Outlook, state: State, rules: Rules, weights: Weights, punishment: int
) -> float:
    """Against 0 for a pardon. `loss` is what the offender's net worth would fall by."""
    seat, offender, voters = state.seat, state.active, bit_count(opponents(state, rules))
    land = state.tiles[offender]
    # Of each dollar that the offender loses, this much would have gone to the common cause.
    use = -worth_of_money(outlook, state, weights, offender, -1)
    if punishment == Punishment.TAX:
        paid = min(tax_due(state, rules), could_raise(state, rules, offender))
        sold = min(max(paid - state.money[offender], 0) / max(rules.sale_price, 1), land)
        loss = paid + sold * (outlook.tile_worth - rules.sale_price)
        share = paid / voters * (1 + weights.generosity * (voters - 1))
        worth = share - use * loss - sold * outlook.care * weights.land
    elif punishment == Punishment.FORFEIT:
        taken = min(rules.forfeited_tiles * voters, land)
        loss = float(taken * outlook.tile_worth)
        worth = taken / voters * weights.greed * outlook.tile_worth
    elif punishment == Punishment.MONEY_BAN or punishment == Punishment.SKIP:
        turns = rules.skipped_turns if punishment == Punishment.SKIP else rules.money_ban_turns
        loss = float(turns * (rules.income + rules.red_token_money))
        worth = -use * loss
    else:
        is_fixed = punishment == Punishment.BLACKEN
        tiles = min(rules.blackened_tiles if is_fixed else (rules.die_sides + 1) / 2, land)
        loss = tiles * outlook.tile_worth
        # Even a player who cares nothing for the planet cannot come first in a lost game.
        worth = -tiles * (outlook.care + rules.purify_price)
    is_richer = net_worth(state, rules, offender) > net_worth(state, rules, seat)
    return worth + weights.rivalry * loss * is_richer + weights.severity * rules.red_token_money
