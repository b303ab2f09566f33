"""Resolutions: what may be proposed, and the way from proposal to law."""

from .colony import raise_funds
from .endings import check_endings
from .measures import enact
from .questions import NO, ask
from .technology import offer_reuse
from .voting import put_to_the_vote
from referee.protocol import Move


def propose(table):
    proposer = table.first_player
    moves = {
        Move("propose", card.name): card
        for card in table.resolutions
        if card.standing == "in deck" and may_propose(table, card)
    }
    resolution = yield from ask(proposer, "propose", {NO: None, **moves})
    if resolution is None:
        table.note("proposal: none made" if moves else "proposal: none possible")
        return
    technology = None
    if resolution.kind == "share-technology":
        names = {Move("name", name): name for name in sorted(table.technology_names)}
        technology = yield from ask(proposer, "name technology", names)

    passes = yield from decide(table, resolution)
    resolution.standing = "passed" if passes else "failed"
    table.note(f"{resolution.standing}: {resolution.name}")
    if passes:
        gainers = enact(table, resolution, technology)
        check_endings(table, "a Resolution", table.highest_emitters())
        yield from offer_reuse(table, gainers)


def may_propose(table, resolution):
    if resolution.kind == "mandatory-aid":
        return any(country.prosperity >= resolution.threshold for country in table.countries)
    if resolution.kind == "share-technology" and not table.technology_names:
        table.note("proposal: no Technology to share")
        return False
    needs_token = resolution.is_voted_on and not table.rules.proposer_may_vote_no
    if needs_token and not table.first_player.tokens:
        table.note("proposal: barred without a token")
        return False
    return True


def decide(table, resolution):
    if resolution.is_voted_on:
        return (yield from put_to_the_vote(table, resolution))
    if resolution.kind == "colony":
        return (yield from raise_funds(table, resolution))
    return True
