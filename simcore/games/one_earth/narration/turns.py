"""Telling a player's turn, and the General's."""

from ....contract.actions import card_row, kind_of, number_of, target_row
from ....contract.phrases import player, sentences
from ....errors import listed
from ..aid import promises_honoured
from ..cards import NO_ROW
from ..income import levy
from ..leaders import leader_income
from ..state import Do, Phase, Promise, State
from .words import PROMISES, Words, those


def earning(words: Words, before: State, after: State) -> str:
    rules, seat, aid = words.rules, before.active, before.mandatory_aid
    penalty = before.prosperity[seat] - after.prosperity[seat]
    extra = rules.scores_points and leader_income(
        before, rules, seat, before.technologies_funded[seat]
    )
    due = levy(rules, before.levies, before.emissions[seat])
    terms = {
        f"${max(after.prosperity[seat], 0)} for Prosperity": True,
        f"{before.income_change[seat]:+} from the event": before.income_change[seat],
        f"{extra:+} from their Leader": extra,
        f"limited to ${rules.sanctioned_income} by the Sanction": before.sanctioned == seat,
        f"less a levy of ${due}": due,
    }
    owed = those(words.flagged(aid.recipients), "is", "are")
    return sentences(
        f"{player(seat)} loses {penalty} Prosperity for their Emissions." * bool(penalty),
        f"{player(seat)} earns {', '.join(term for term in terms if terms[term])}.",
        f"{owed} due ${aid.amount} from them in mandatory aid." * (aid.donors >> seat & 1),
    )


def aid(before: State, action: int, after: State) -> str:
    who, turn = player(before.seat), after.turn
    if before.phase == Phase.AID_PROMISE:
        return (
            f"{who} asks {player(turn.donor)} for ${turn.amount} in Foreign Aid, "
            f"promising {PROMISES[Promise(turn.promise)]}."
        )
    if before.phase == Phase.AID_ANSWER:
        return f"{who} {'agrees' if kind_of(action) == Do.YES else 'refuses'}."
    return ""


def _end_of_turn(state: State) -> str:
    unkept = state.promised[state.seat] & ~promises_honoured(state)
    broken = listed(text for promise, text in PROMISES.items() if unkept & promise)
    kept = ", promise kept" if state.promised[state.seat] else ""
    return f"ends the turn{f', breaking the promise {broken}' if broken else kept}."


def cards(words: Words, before: State, action: int, after: State) -> str:
    who, row, target = player(before.seat), card_row(action), target_row(action)
    match Do(kind_of(action)):
        case Do.FUND_PROJECT:
            return sentences(f"{who} funds {words.projects[row]}.", words.turned_up(before, after))
        case Do.FUND_TECHNOLOGY:
            return f"{who} funds the Technology {words.technologies[row]}."
        case Do.FUND_POLICY:
            return f"{who} funds the Climate Policy {words.policies[row]}."
        case Do.REFRESH:
            return f"{who} pays to refresh. {words.market(after)}"
        case Do.UPGRADE:
            return f"{who} puts {words.technology_for(target)} on {words.projects[target]}."
        case Do.SHARE:
            technology = words.technologies[before.turn.technology]
            return f"{who} offers a use of {technology} to {player(number_of(action))}."
        case Do.NO if before.phase == Phase.ACCEPT_TECHNOLOGY:
            return f"{who} declines, and {player(before.active)} saves the use."
        case Do.NO if before.phase == Phase.SECOND_USE:
            return f"{who} saves a use of {words.technologies[before.turn.technology]}."
        case Do.NO:
            return f"{who} keeps their Technology for later."
        case Do.USE_POWER:
            return f"{words.leader(before, before.seat)} uses their power."
        case Do.JOIN:
            return f"{who} pays to join {words.resolutions[target]}."
        case Do.PAY:
            return f"{who} cannot pay everyone, and starts with {player(number_of(action))}."
        case Do.DISCARD:
            freed = f", keeping {words.technology_for(target)}" if number_of(action) else ""
            return f"{who} discards {words.projects[target]} for compensation{freed}."
        case _:
            return f"{who} {_end_of_turn(before)}"


def generals_turn(words: Words, before: State, after: State) -> str:
    if after.general.card == NO_ROW:
        return "The General has no card to play."
    taken = []
    for row, name in enumerate(words.projects):
        taken += [name] * (after.holdings[row].boxed - before.holdings[row].boxed)
    for row, name in enumerate(words.technologies):
        taken += [name] * (before.technologies[row].left - after.technologies[row].left)
    for row, name in enumerate(words.policies):
        taken += [name] * (before.policies_left[row] - after.policies_left[row])
    played = f"The General plays {words.automa[after.general.card]}"
    return sentences(
        f"{played}, and discards {listed(taken) or 'nothing'}.", words.turned_up(before, after)
    )
