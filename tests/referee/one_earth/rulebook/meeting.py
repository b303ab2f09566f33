"""Hold a UN Meeting."""

from collections import Counter

from .aid import PROMISES
from .questions import ask, ask_yes_or_no
from referee.protocol import Move


def hold_meeting(table):
    accused = yield from find_accused(table)
    if accused is None:
        return
    plea = yield from ask(accused, "plead", {Move("promise", "nothing"): None, **PROMISES})
    in_favour = 0
    for voter in table.clockwise():
        in_favour += yield from ask_yes_or_no(voter, "sanction vote")
    against = len(table.countries) - in_favour
    if in_favour > against:
        table.note("meeting: sanctioned")
        table.sanctioned = accused
        return
    table.note("meeting: tied vote" if in_favour == against else "meeting: spared")
    if plea:
        table.note("meeting: a plea stands")
        accused.promises.add(plea)


def find_accused(table):
    highest = table.highest_emitters()
    if len(highest) == 1:
        return highest[0]
    nominees = {Move("nominate", country.seat): country for country in highest}
    if table.rules.nomination_is_optional:
        nominees[Move("abstain")] = None
    votes = Counter()
    for voter in table.clockwise():
        nominee = yield from ask(voter, "nominate", nominees)
        votes[nominee] += 1
    table.note("meeting: everyone abstains", votes[None] == len(table.countries))
    most = max(votes[country] for country in highest)
    leaders = [country for country in highest if votes[country] == most]
    if len(leaders) > 1:
        table.note("meeting: nominations tied")
        return None
    table.note("meeting: one nominated")
    table.note("meeting: nominated although most abstain", votes[None] > most)
    return leaders[0]
