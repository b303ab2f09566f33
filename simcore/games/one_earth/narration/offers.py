"""What a player is asked, and their options, in words."""

from ....contract.actions import card_row, kind_of, number_of, target_row
from ....contract.phrases import player
from ....contract.scene import Offer
from ..preview import preview
from ..state import ACTION_TITLES, Do, Phase, Promise, State
from .words import PROMISES, Words

_NO_AND_YES = {
    Phase.ASK_AID: ("Ask nobody", ""),
    Phase.AID_ANSWER: ("Refuse", "Give the aid"),
    Phase.SANCTION_VOTE: ("Vote against the Sanction", "Vote for the Sanction"),
    Phase.ACCEPT_TECHNOLOGY: ("Decline it", ""),
    Phase.IMMUNITY: ("Hold it back", "Use immunity"),
    Phase.PROPOSE: ("Propose nothing", ""),
    Phase.RESOLUTION_VOTE: ("Vote no", "Vote yes"),
    Phase.BID_SIDE: ("Bid against it", "Bid for it"),
    Phase.VETO: ("Let it pass", "Veto it"),
}


def question(words: Words, state: State) -> str:
    turn, meeting = state.turn, state.meeting
    match Phase(state.phase):
        case Phase.SPEND:
            return f"You have ${state.currency[state.seat]} to spend."
        case Phase.ASK_AID:
            return "Will you ask for Foreign Aid?"
        case Phase.AID_AMOUNT:
            return f"How much do you ask of {player(turn.donor)}?"
        case Phase.AID_PROMISE:
            return f"What do you promise {player(turn.donor)} for ${turn.amount}?"
        case Phase.AID_ANSWER:
            promise = PROMISES[Promise(turn.promise)]
            return f"{player(state.active)} asks you for ${turn.amount}, and promises {promise}."
        case Phase.PLACE_TECHNOLOGY | Phase.SECOND_USE | Phase.ACCEPT_TECHNOLOGY:
            return f"Where does this use of {words.technologies[turn.technology]} go?"
        case Phase.REUSE_TECHNOLOGY | Phase.APPLY_SAVED:
            return "Will you use your Technology now?"
        case Phase.DISCARD_DIRTIEST:
            return "Which Project do you give up to lift the Sanction?"
        case Phase.NOMINATE:
            return "Whom do you name for the Sanction?"
        case Phase.PLEAD:
            return "You face a Sanction. What do you promise the meeting?"
        case Phase.SANCTION_VOTE:
            plea = PROMISES.get(Promise(meeting.plea), "nothing")
            return f"{player(meeting.accused)} faces a Sanction, and promises {plea}."
        case Phase.IMMUNITY:
            return "Will you use your Leader's immunity against this event?"
        case Phase.PROPOSE:
            return "Which Resolution do you put to the meeting?"
        case Phase.RESOLUTION_VOTE | Phase.BID_SIDE | Phase.VETO:
            return f"The Resolution is {words.resolutions[state.motion.resolution]}."
        case Phase.BID_AMOUNT:
            return "How much is your sealed bid?"
        case Phase.CONTRIBUTE:
            return f"How much do you put towards {words.resolutions[state.motion.resolution]}?"
        case _:
            return ""


def offer(words: Words, state: State, action: int) -> Offer:
    cost, prosperity, emissions = preview(state, words.rules, action)
    effects = {f"${cost}": cost, f"Prosperity {prosperity:+}": prosperity}
    effects[f"Emissions {emissions:+}"] = emissions
    return Offer(_label(words, state, action), ", ".join(text for text in effects if effects[text]))


def _label(words: Words, state: State, action: int) -> str:
    row, target, number = card_row(action), target_row(action), number_of(action)
    match kind := Do(kind_of(action)):
        case Do.FUND_PROJECT:
            has_twin = words.market_rows(state).count(row) > 1
            return f"Fund {words.projects[row]}" + (f" (copy {number + 1})" if has_twin else "")
        case Do.FUND_TECHNOLOGY:
            return f"Fund the Technology {words.technologies[row]}"
        case Do.FUND_POLICY:
            return f"Fund the Climate Policy {words.policies[row]}"
        case Do.UPGRADE:
            return f"Put {words.technology_for(target)} on {words.projects[target]}"
        case Do.DISCARD:
            upgrade = f" with {words.technology_for(target)}" if number else ""
            return f"Give up {words.projects[target]}{upgrade}"
        case Do.ASK | Do.NOMINATE | Do.PAY:
            verb = {Do.ASK: "Ask", Do.NOMINATE: "Name", Do.PAY: "Start by paying"}[kind]
            return f"{verb} {player(number)}"
        case Do.SHARE:
            return f"Offer it to {player(number)}"
        case Do.AMOUNT:
            return f"${number}"
        case Do.MORE:
            return "A larger amount"
        case Do.PROMISE:
            return f"Promise {PROMISES.get(Promise(number), 'nothing')}"
        case Do.NO | Do.YES:
            return _NO_AND_YES.get(Phase(state.phase), ("Keep it for later", ""))[kind == Do.YES]
        case Do.JOIN:
            return f"Join {words.resolutions[target]}"
        case Do.PROPOSE:
            return f"Propose {words.resolutions[row]}"
        case Do.NAME:
            return f"Name {words.technologies[target]} to be shared"
        case Do.ABSTAIN:
            return "Abstain"
        case _:
            return ACTION_TITLES[kind][0].upper() + ACTION_TITLES[kind][1:]
