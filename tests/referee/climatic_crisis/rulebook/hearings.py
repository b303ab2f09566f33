"""The vote on a player with enough red tokens, and the six punishments."""

from .debts import pay
from .events import hand_out
from .picks import blacken_offender, take_forfeit
from .questions import ask, for_each
from referee.protocol import Move, automatic

PUNISHMENTS = ("tax", "forfeit", "money ban", "blacken", "skip", "blacken roll")
PARDON = Move("pardon")


def hold_hearings(table):
    offender = table.active
    for hearing in range(offender.red_tokens // table.rules.punishment_tokens):
        if offender.eliminated or not table.opponents():
            table.note("nobody is left to hold a hearing", not offender.eliminated)
            return
        table.note("a second hearing in one turn", hearing == 1)
        was_punished = yield from hold_hearing(table)
        yield from automatic("move on")
        if not was_punished:
            return


def hold_hearing(table):
    rules, opponents = table.rules, table.opponents()
    moves = for_each("punish", PUNISHMENTS) + ([] if rules.automatic_punishment else [PARDON])
    votes = []
    for voter in opponents:
        vote = yield from ask(table, voter, "vote", moves, votes=[*votes])
        votes.append((voter.seat, vote.what))
    yield from automatic("sentence")

    named = [punishment for _, punishment in votes if punishment]
    if len(named) <= len(opponents) / 2:
        table.note("pardoned on an even vote" if len(named) == len(opponents) / 2 else "pardoned")
        return False
    chosen = max(named, key=named.count)
    table.note("tied punishments", len(named) > 1 and named.count(chosen) == 1)
    table.note("the first punishment named is outvoted", chosen != named[0])
    proposer = next(table.players[seat] for seat, punishment in votes if punishment == chosen)
    table.active.red_tokens -= rules.punishment_tokens
    yield from punish(table, chosen, proposer)
    return True


def punish(table, punishment, proposer):
    rules, offender, opponents = table.rules, table.active, table.opponents()
    table.note(f"punishment: {punishment}")
    match punishment:
        case "tax":
            paid = yield from pay(table, offender, rules.tax * len(opponents))
            table.note("a tax is paid in part", offender.eliminated)
            table.note("a tax is rounded down", paid % len(opponents))
            hand_out(table, opponents, paid // len(opponents))
        case "forfeit":
            for opponent in opponents:
                yield from take_forfeit(table, opponent, rules.forfeited_tiles)
        case "money ban":
            table.note("a ban on top of a ban", offender.banned_turns)
            offender.banned_turns += rules.money_ban_turns
        case "skip":
            table.note("a skip on top of a skip", offender.turns_to_skip)
            offender.turns_to_skip += rules.skipped_turns
        case "blacken":
            yield from blacken_offender(table, proposer, rules.blackened_tiles)
        case "blacken roll":
            yield from blacken_offender(table, proposer, table.die.roll())
