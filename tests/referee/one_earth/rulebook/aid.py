"""Foreign Aid, and the promises made for it or against a Sanction."""

from .questions import AMOUNTS_AT_ONCE, NO, ask, ask_amount, ask_yes_or_no
from referee.protocol import Move

FUND_A_POLICY, EMIT_NO_MORE = "fund a policy", "emit no more"
PROMISES = {Move("promise", promise): promise for promise in (FUND_A_POLICY, EMIT_NO_MORE)}


def seek_aid(table, country):
    unasked = [other for other in table.countries if other is not country]
    while donors := {Move("ask", other.seat): other for other in unasked if other.currency > 0}:
        donor = yield from ask(country, "ask aid", {NO: None, **donors})
        if donor is None:
            return
        unasked.remove(donor)
        amount = yield from ask_amount(country, "aid amount", 1, donor.currency)
        table.note("aid: a large amount", amount > AMOUNTS_AT_ONCE)
        promise = yield from ask(country, "aid promise", PROMISES)
        if (yield from ask_yes_or_no(donor, "aid answer")):
            table.note("aid: given")
            donor.currency -= amount
            country.currency += amount
            country.promises.add(promise)
        else:
            table.note("aid: refused")
    table.note("aid: nobody left to ask")


def judge_promises(table, turn):
    country = turn.country
    if not country.promises:
        return
    honoured = {
        FUND_A_POLICY: turn.policies > 0,
        EMIT_NO_MORE: country.emissions <= turn.opening_emissions,
    }
    table.note("promise: both kinds in one turn", len(country.promises) > 1)
    if all(honoured[promise] for promise in country.promises):
        table.note("promise: kept")
        country.promises_kept += 1
    else:
        table.note("promise: broken")
        country.promises_broken += 1
    country.promises.clear()
