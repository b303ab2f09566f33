"""Earn Money, and what is paid out of it."""

from .questions import ask
from referee.protocol import Move


def earn(table, country):
    if table.rules.mode == "solo":
        suffer_solo_penalty(table, country)
    income = country.prosperity + country.income_change
    table.note("income: held at 0", income < 0)
    income = max(0, income) + leaders_income(table, country)
    if country is table.sanctioned:
        income = under_sanction(table, country, income)
    country.currency += income
    country.income_change = 0
    pay_levies(table, country, income)
    yield from pay_mandatory_aid(table, country)


def suffer_solo_penalty(table, country):
    rules = table.rules
    if country.emissions > rules.solo_heavy_penalty_above:
        table.note("solo penalty: heavy")
        table.move_prosperity(country, -rules.solo_heavy_penalty)
    elif country.emissions > rules.solo_penalty_above:
        table.note("solo penalty: light")
        table.move_prosperity(country, -rules.solo_penalty)


def leaders_income(table, country):
    leader = country.leader
    if leader.power != "technology-income":
        return 0
    earned, cap = (leader.income or 0) * len(country.funded_technologies), leader.income_cap or 0
    table.note("power: technology-income", earned)
    table.note("income: the Leader's is capped", earned > cap)
    table.note("income: the Leader's under a sanction", earned and country is table.sanctioned)
    return min(earned, cap)


def under_sanction(table, country, income):
    rules = table.rules
    table.note("income: sanction with an event", country.income_change)
    if income > rules.sanctioned_income:
        table.note("income: capped")
        return rules.sanctioned_income
    if income < rules.sanctioned_income and rules.sanctioned_income_is_flat:
        table.note("income: raised to the flat rate")
        return rules.sanctioned_income
    table.note("income: within the cap")
    return income


def pay_levies(table, country, income):
    levies = table.passed("emissions-levy")
    dues = [levy.amount * max(0, country.emissions - levy.threshold) for levy in levies]
    due = sum(dues)
    table.note("levy: paid", due)
    table.note("levy: several at once", due > max(dues, default=0))
    table.note("levy: paid from savings", income < due <= country.currency)
    table.note("levy: more than the country has", due > country.currency)
    country.currency = max(0, country.currency - due)


def pay_mandatory_aid(table, donor):
    owed = donor.aid_owed
    while owed:
        is_short = donor.currency < sum(owed.values())
        table.note("mandatory aid: short" if is_short else "mandatory aid: paid in full")
        recipient = next(iter(owed))
        if is_short and donor.currency > 0 and len(owed) > 1:
            table.note("mandatory aid: a choice of whom to pay")
            moves = {Move("pay", country.seat): country for country in owed}
            recipient = yield from ask(donor, "pay aid", moves)
        paid = min(donor.currency, owed.pop(recipient))
        donor.currency -= paid
        recipient.currency += paid
