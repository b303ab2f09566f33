"""A game of Earth Rising in plain words."""

from collections.abc import Iterable
from typing import Any

from ...contract.actions import kind_of, number_of
from ...contract.phrases import sentences
from ...contract.records import PLAYING, STALLED, Outcome
from ...contract.scene import Offer, Scene
from ...errors import listed
from ...rules.ruleset import RuleSet
from . import presenting
from .calendar import burdens_flipped
from .characters import token_debtor
from .deck import is_strike, target_card
from .rules import CHARACTERS, INNOVATOR, MAJOR, POLITICIAN, SECTOR_NAMES, SECTORS
from .state import OFF_BOARD, SUSTAINABLE, Do, End, Phase, State
from .strain import people_strain, practice_strain
from .strikes import finds_no_room
from .wording import TOKENS, Words, clockwise_from, team


class Narrator:
    def __init__(self, rules: RuleSet) -> None:
        self.words = Words(rules)
        self.rules = self.words.rules

    def setup(self, state: State) -> str:
        words, deck = self.words, state.known[: state.deck_size][::-1]
        sectors = [
            f"{name} has {state.areas[sector].strain} Strain and, Unsustainable, "
            f"{words.cards(words.practices(state, sector))}."
            for sector, name in enumerate(SECTOR_NAMES)
        ]
        strikes = listed(str(place + 1) for place, known in enumerate(deck) if is_strike(known))
        return "\n".join(
            [
                *sectors,
                self.hands(state),
                f"{state.poverty} People are in poverty. The deck has {len(deck)} cards"
                f"{strikes and f', with Strikes at {strikes} from the top'}.",
            ]
        )

    def step(self, before: State, action: int, after: State) -> str:
        if before.phase < Phase.ACT:
            text = self.automatic(before, after)
        elif before.phase in (Phase.ACT, Phase.LATE_TRANSFORM):
            text = self.action(before, action, after)
        else:
            text = self.choice(before, action, after)
        is_reshuffled = after.history.shuffles > before.history.shuffles
        if is_reshuffled and before.phase not in (Phase.ACT, Phase.END_STRIKE):
            text = f"{text} (The deck ran out in this step, and the discards were shuffled in.)"
        return sentences(
            text, *self.words.upheavals(before, after), self.words.changes(before, after)
        )

    def ending(self, state: State, outcome: Outcome) -> str:
        if state.end == STALLED:
            return f"The game is stopped after {state.round} turns as stalled. Nobody wins."
        flipped = f"{burdens_flipped(state)} Burdens flipped and {state.poverty} People in poverty"
        return {
            End.TRANSFORMED: f"The team wins on turn {state.round}, with {flipped}.",
            End.CALENDAR: f"The Calendar has run out, with {flipped}. The team loses.",
            End.COLLAPSE: f"That was Ecological Collapse number {state.collapses}. The team loses.",
        }[End(state.end)]

    def step_seen_by(self, seat: int, before: State, action: int, after: State) -> str:
        return self.step(before, action, after)

    def scene(self, state: State) -> Scene:
        return presenting.scene(self.words, state)

    def question(self, state: State) -> str:
        return presenting.question(self.words, state)

    def offer(self, state: State, action: int) -> Offer:
        return presenting.offer(self.words, state, action)

    def snapshot(self, state: State) -> dict[str, Any]:
        return self.words.snapshot(state)

    def hands(self, state: State) -> str:
        return " ".join(
            f"The {self.words.character(state, character)} holds "
            f"{self.words.cards(self.words.hand(state, character))}."
            for character in team(state)
        )

    def automatic(self, before: State, after: State) -> str:
        if before.phase == Phase.DRAW:
            return self.draw(before, after)
        if before.phase == Phase.STRIKE:
            return self.strike(before, after)
        if before.phase == Phase.END_STRIKE:
            nested = " A second Strike was among them, so the discards are shuffled into the deck."
            is_nested = after.history.shuffles > before.history.shuffles
            return f"The Strike's cards are discarded.{nested * is_nested}"
        if before.phase == Phase.PEOPLE_STRAIN:
            heat = f" and Temperature +{before.temperature}" if before.temperature else ""
            return (
                f"People: {before.poverty} in poverty{heat} make "
                f"{people_strain(self.rules, before.poverty, before.temperature)} Strain, dealt "
                f"clockwise from {SECTOR_NAMES[before.active]}."
            )
        if before.phase == Phase.PRACTICE_STRAIN:
            nets = (
                f"{SECTOR_NAMES[sector]} {self.net_strain(before, sector):+}"
                for sector in clockwise_from(before.active)
            )
            opening = " as the phase opens" * (after.collapses > before.collapses)
            return f"Practices{opening}: {', '.join(nets)}."
        if before.phase == Phase.RECESSIONS:
            return sentences(*self.recessions(before, after))
        if after.end != PLAYING:
            return ""
        turn = f"Turn {after.round}: the {self.words.character(after, after.active)} plays."
        if after.history.elections == before.history.elections:
            return turn
        elected = listed(CHARACTERS[rolled] for rolled in after.rolled[: self.rules.advisors])
        return f"An election returns the {elected}. {self.hands(after)} {turn}"

    def net_strain(self, state: State, sector: int) -> int:
        area = state.areas[sector]
        return practice_strain(self.rules, area.unsustainable, area.sustainable, area.regenerated)

    def draw(self, before: State, after: State) -> str:
        who, drawn = CHARACTERS[before.active], after.drawn[: after.drawn_count]
        if not drawn:
            return f"The {who} has no card to draw."
        text = f"The {who} draws {self.words.names[drawn[0]]}"
        if not is_strike(drawn[0]):
            return f"{text}."
        sector = self.rules.sector_of[drawn[0]]
        ignored = " A further Strike is ignored." * any(map(is_strike, drawn[1:]))
        return (
            f"{text}: the Status Quo Strikes! With {before.areas[sector].sustainable} Sustainable "
            f"in {SECTOR_NAMES[sector]}, it reveals {self.words.cards(drawn[1:])}.{ignored}"
        )

    def strike(self, before: State, after: State) -> str:
        face_up, names = after.face_up, self.words.names
        told = []
        for card in (
            face_up.cards[before.face_up.next],
            *face_up.cards[before.face_up.size : face_up.size],
        ):
            if is_strike(card):
                outcome = "is ignored, so another card is drawn"
            elif finds_no_room(before, self.rules, card):
                outcome = "finds no room, so another card is drawn"
            elif before.side[card] == OFF_BOARD:
                outcome = "comes into play, Unsustainable"
            elif before.side[card] == SUSTAINABLE:
                outcome = "was Sustainable, and is removed"
            else:
                outcome = f"is already Unsustainable, and adds {self.rules.strike_strain} Strain"
            told.append(f"{names[card]} {outcome}.")
        return f"Strike: {sentences(*told)}"

    def recessions(self, before: State, after: State) -> Iterable[str]:
        for sector in clockwise_from(before.active):
            old, new = before.areas[sector], after.areas[sector]
            if new.flipped < old.flipped:
                burdens = listed(["Major", "Minor"][new.flipped : old.flipped])
                is_toppled = old.strain <= self.rules.tolerance[old.flipped]
                cause = "has lost its support" if is_toppled else f"has {old.strain} Strain"
                yield f"Recession: {SECTOR_NAMES[sector]} {cause}, and flips back its {burdens}."

    def action(self, before: State, action: int, after: State) -> str:
        kind, left = kind_of(action), before.turn.actions_left
        who = f"The {CHARACTERS[before.active]}"
        if kind == Do.DONE:
            return f"{who} leaves {left} of {self.rules.actions} actions unused." if left else ""
        if kind == Do.CALL_CLIMATOLOGIST:
            return ""
        is_free = after.turn.actions_left == left
        count = "Free action" if is_free else f"Action {self.rules.actions - left + 1}"
        return f"{count}: {who} {self.deed(before, action, after)}."

    def deed(self, before: State, action: int, after: State) -> str:
        kind = Do(kind_of(action))
        if kind == Do.TRANSFORM:
            sector = number_of(action)
            burden = "Major" if after.areas[sector].flipped == MAJOR else "Minor"
            return f"flips the {burden} Burden of {SECTOR_NAMES[sector]}"
        if kind == Do.ABILITY and before.active == POLITICIAN:
            seen = after.known[after.deck_size - after.turn.left : after.deck_size][::-1]
            return f"looks at the top of the deck, and sees {self.words.cards(seen)}"
        if kind == Do.ABILITY and before.active == INNOVATOR:
            return "places Start-Ups"
        if kind == Do.ABILITY:
            return f"sets out {TOKENS[before.active]} tokens afresh"
        card = self.words.names.get(target_card(action))
        return {
            Do.CREATE: f"creates {card}, Sustainable",
            Do.DISBAND: f"disbands {card}",
            Do.FLIP: f"flips the protested {card} to Sustainable",
            Do.DRAW: "takes another card",
            Do.CLEAN_UP: "cleans up",
            Do.GIVE: f"gives away {card}",
            Do.REFRESH: "refreshes the deck",
        }[kind]

    def choice(self, before: State, action: int, after: State) -> str:
        kind, names = Do(kind_of(action)), self.words.names
        who, card = f"The {CHARACTERS[before.active]}", names.get(target_card(action))
        detail, sector = divmod(number_of(action), SECTORS)
        if kind == Do.DISCARD and before.phase == Phase.PAY:
            return f"{who} pays with {card}."
        if kind == Do.REMOVE_STRAIN:
            return f"{who} removes {detail} Strain from {SECTOR_NAMES[sector]}."
        if kind == Do.MOVE_STRAIN:
            route = f"from {SECTOR_NAMES[sector]} to {SECTOR_NAMES[detail]}"
            return f"The Climatologist moves 1 Strain {route}."
        if kind == Do.HAND_TO:
            given = after.drawn[0] if before.phase == Phase.INVEST else before.turn.card
            return f"The {CHARACTERS[number_of(action)]} receives {names[given]}."
        if kind == Do.LOOK:
            return f"{who} looks at an extra card: {names[after.known[after.deck_size - 1]]}."
        if kind == Do.PLACE_TOKEN:
            return f"A {TOKENS[before.active]} token goes on {card}."
        if kind == Do.LOSE_TOKEN:
            home = SECTOR_NAMES[token_debtor(before)]
            token = TOKENS[token_debtor(before)]
            return f"{home} has lost a Sustainable Practice, so {card} loses its {token} token."
        return {
            Do.DISCARD: f"{who} is over the hand limit, and discards {card}.",
            Do.BURY: "It goes under the deck.",
            Do.PUT_NEXT: f"{card} will be card {after.turn.ordered} from the top.",
            Do.DONE: "",
        }[kind]
