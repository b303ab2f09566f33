"""The vote on a Resolution: tokens, sealed bids and the veto."""

from .leaders import offer_power
from .questions import AMOUNTS_AT_ONCE, NO, YES, ask, ask_amount
from referee.protocol import Move, automatic

SIDES = {YES: 1, NO: -1}


def put_to_the_vote(table, resolution):
    """Returns whether it passes."""
    backers = yield from cast_votes(table)
    margin = len(backers) - (len(table.countries) - len(backers))
    worlds_vote = yield from bid_for_the_worlds_vote(table)
    has_majority = margin + worlds_vote > 0
    table.note("vote: tied", margin + worlds_vote == 0)
    table.note("vote: carried by the bids", has_majority and margin <= 0)
    table.note("vote: sunk by the bids", not has_majority and margin > 0)

    vetoer = yield from find_vetoer(table)
    if has_majority and not vetoer:
        resolution.backers = backers
        return True
    table.note("veto: overturns a majority", has_majority)
    table.note("veto: by a backer", vetoer in backers)
    settle_failure(table, backers, vetoer)
    return False


def cast_votes(table):
    backers = []
    for voter in table.clockwise():
        moves = {NO: False, YES: True}
        if not voter.tokens:
            table.note("vote: no token left")
            del moves[YES]
        elif voter is table.first_player and not table.rules.proposer_may_vote_no:
            table.note("vote: the proposer is bound")
            del moves[NO]
        if (yield from ask(voter, "resolution vote", moves)):
            voter.tokens -= 1
            backers.append(voter)
    return backers


def bid_for_the_worlds_vote(table):
    """Returns 1 for a yes, -1 for a no, and 0 if the bids cancel out."""
    for bidder in table.clockwise():
        table.note("bid: no currency", not bidder.currency)
        moves = {Move("abstain"): 0, **(SIDES if bidder.currency else {})}
        if side := (yield from ask(bidder, "bid side", moves)):
            amount = yield from ask_amount(bidder, "bid amount", 1, bidder.currency)
            table.note("bid: a large amount", amount > AMOUNTS_AT_ONCE)
            table.sealed_bids[bidder] = side * amount

    yield from automatic("reveal bids")
    bids, table.sealed_bids = table.sealed_bids, {}
    balance, who_pays = sum(bids.values()), table.rules.bids_paid
    table.note(f"bids: tied, {who_pays} to pay", bids and not balance)
    for bidder, bid in bids.items():
        has_won = bid * balance > 0
        table.note(f"bids: {'won' if has_won else 'lost'}, {who_pays} to pay")
        if who_pays == "all" or (who_pays == "winning-side" and has_won):
            bidder.currency -= abs(bid)
    return (balance > 0) - (balance < 0)


def find_vetoer(table):
    """One veto settles the matter, so nobody is asked after it."""
    for country in table.clockwise():
        if (yield from offer_power(table, country, "veto")):
            return country
    return None


def settle_failure(table, backers, vetoer):
    rules = table.rules
    for country in table.countries:
        if country not in backers or country is vetoer:
            country.currency += rules.failure_payment
    for country in backers:
        if rules.tokens_lost_on_failure:
            table.note("vote: a token is lost")
        else:
            table.note("vote: a token comes back")
            country.tokens += 1
