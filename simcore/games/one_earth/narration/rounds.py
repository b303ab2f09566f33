"""Telling the start of a round: the audit, the event and the UN Meeting."""

from ....contract.actions import card_row, kind_of, number_of, target_row
from ....contract.phrases import player, sentences
from ....contract.records import NOBODY, PLAYING
from ....errors import listed
from ..state import NO_EVENT, Do, Phase, Promise, Standing, State
from .words import PROMISES, Words, those


def audit(before: State, after: State) -> str:
    if before.sanctioned == NOBODY:
        return ""
    holder, level = player(before.sanctioned), before.global_emissions
    if after.phase == Phase.DISCARD_DIRTIEST:
        return (
            f"Audit: Global Emissions are {level} and nobody emits more than {holder}, who must "
            "give up their dirtiest Project to lift the Sanction."
        )
    return (
        f"Audit: with Global Emissions at {level} and their own at "
        f"{before.emissions[before.sanctioned]}, {holder} is freed and discards nothing."
    )


def new_round(words: Words, before: State, after: State) -> str:
    if after.end != PLAYING:
        return f"Round {before.round} closes with Global Emissions at {after.global_emissions}."
    return f"The first-player token passes to {player(after.first_player)}." * (
        len(words.seats) > 1
    )


def _income_changes(words: Words, state: State) -> str:
    changes = state.income_change[: len(words.seats)]
    income = listed(f"{change:+} for {player(seat)}" for seat, change in enumerate(changes))
    if len(set(changes)) == 1:
        income = f"{changes[0]:+} for everyone"
    return f"Income this round is {income}." * any(changes)


def event(words: Words, before: State, after: State) -> str:
    level = f"Global Emissions are {before.global_emissions}"
    if after.event == NO_EVENT:
        return f"{level}: no event."
    if before.global_emissions >= words.rules.critical_from:
        drawn = f"{level}: the Critical Event is {words.criticals[after.event]}."
    else:
        drawn = f"{level}: the Warning is {words.warnings[after.event]}."
    return sentences(drawn, _income_changes(words, after))


def immunity(words: Words, before: State, action: int, after: State) -> str:
    choice = "uses" if kind_of(action) == Do.YES else "holds back"
    return sentences(
        f"{words.leader(before, before.seat)} {choice} immunity.", _income_changes(words, after)
    )


def opening(after: State) -> str:
    if after.meeting.accused == NOBODY:
        return "A UN Meeting is held. Several tie as highest emitter, so all vote on whom to name."
    return f"A UN Meeting is held. {player(after.meeting.accused)} is the highest emitter."


def sanction(words: Words, before: State, action: int, after: State) -> str:
    who, accused = player(before.seat), after.meeting.accused
    if before.phase == Phase.PLEAD:
        return f"{who} promises {PROMISES.get(Promise(number_of(action)), 'nothing')}."
    is_over = after.phase != before.phase
    if before.phase == Phase.NOMINATE:
        named = (
            "The vote is tied: no Sanction."
            if accused == NOBODY
            else f"{player(accused)} is named."
        )
        vote = "abstains" if kind_of(action) == Do.ABSTAIN else f"names {player(number_of(action))}"
        return sentences(f"{who} {vote}.", named if is_over else "")
    verdict = (
        f"With {after.meeting.votes_for[accused]} of {len(words.seats)} votes for it, "
        f"{player(accused)} is {'sanctioned' if after.sanctioned == accused else 'spared'}."
    )
    side = "for" if kind_of(action) == Do.YES else "against"
    return sentences(f"{who} votes {side} the Sanction.", verdict * is_over)


def _bids(words: Words, state: State) -> str:
    bids, yes = state.motion.bids[: len(words.seats)], sum(words.flagged(state.motion.backers))
    made = listed(
        f"{player(seat)} bid ${abs(bid)} {'for' if bid > 0 else 'against'}"
        for seat, bid in enumerate(bids)
        if bid
    )
    extra = "is not cast" if not sum(bids) else f"is {'yes' if sum(bids) > 0 else 'no'}"
    count = f"The players vote {yes} to {len(bids) - yes}."
    return f"{count} {made or 'Nobody bid'}: the extra vote {extra}."


def _move(words: Words, before: State, action: int, after: State) -> str:
    who, kind = player(before.seat), kind_of(action)
    if kind == Do.REVEAL_BIDS:
        return _bids(words, after)
    match Phase(before.phase):
        case Phase.PROPOSE:
            motion = "no Resolution" if kind == Do.NO else words.resolutions[card_row(action)]
            return f"{who} proposes {motion}."
        case Phase.NAME_TECHNOLOGY:
            return f"{who} names {words.technologies[target_row(action)]}."
        case Phase.RESOLUTION_VOTE:
            return f"{who} votes {'yes' if kind == Do.YES else 'no'}."
        case Phase.VETO:
            return f"{words.leader(before, before.seat)} vetoes it." * (kind == Do.YES)
        case Phase.CONTRIBUTE if kind == Do.AMOUNT:
            return f"{who} contributes ${number_of(action)}."
        case _:
            return ""


def resolution(words: Words, before: State, action: int, after: State) -> str:
    row, move = after.motion.resolution, _move(words, before, action, after)
    if after.standing[row] == before.standing[row]:
        return move
    if after.standing[row] == Standing.FAILED:
        return sentences(move, f"{words.resolutions[row]} fails.")
    gifts = [new > old for old, new in zip(before.spare_uses, after.spare_uses, strict=True)]
    return sentences(
        move,
        f"{words.resolutions[row]} passes.",
        words.turned_up(before, after),
        f"{those(gifts, 'has', 'have')} a Technology to place." * any(gifts),
    )
