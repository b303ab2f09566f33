"""The table of Earth Rising to be drawn, and what a player is asked at it."""

from ...contract.actions import kind_of, number_of
from ...contract.scene import Area, Face, Offer, Scene, Spread, Track
from .calendar import burdens_flipped
from .characters import token_debtor
from .deck import target_card
from .rules import CHARACTERS, INNOVATOR, NEITHER, POLITICIAN, SECTOR_NAMES, SECTORS, Variant
from .state import ACTION_TITLES, Do, Phase, State
from .wording import TOKENS, Words, team


def scene(words: Words, state: State) -> Scene:
    rules = words.rules
    tracks = [
        Track("Burdens flipped", burdens_flipped(state), SECTORS * rules.goal, "good"),
        Track("Turn", state.round, rules.turns),
        Track("Collapses", state.collapses, rules.collapses_to_lose, "bad"),
        Track("People in poverty", state.poverty),
        Track("Temperature", state.temperature),
        Track("Start-Ups", state.tokens[INNOVATOR]),
        Track("Cards in the deck", state.deck_size),
    ]
    sectors = [_sector(words, state, sector) for sector in range(SECTORS)]
    hands = [_hand(words, state, character) for character in sorted(team(state))]
    return Scene([Area("The world", tracks), *sectors, *hands])


def _sector(words: Words, state: State, sector: int) -> Area:
    seen = words.sector(state, sector)
    tracks = [Track("Strain", seen["strain"], words.rules.tolerance[NEITHER], "bad")]
    if seen["collapse_tokens"]:
        tracks.append(Track("Collapse tokens", seen["collapse_tokens"]))
    good = [Face(name, seen["tokens"].get(name, ""), "good") for name in seen["sustainable"]]
    bad = [Face(name, seen["tokens"].get(name, ""), "bad") for name in seen["unsustainable"]]
    note = ("", "Major flipped", "both Burdens flipped")[seen["burdens_flipped"]]
    spreads = [Spread("Sustainable", good), Spread("Unsustainable", bad)]
    return Area(SECTOR_NAMES[sector], tracks, spreads, note)


def _hand(words: Words, state: State, character: int) -> Area:
    cards = [Face(words.names[card], _home(words, card)) for card in words.hand(state, character)]
    seat = 0 if words.rules.mode == Variant.SOLO else state.seat_of[character]
    note = "to play" if character == state.active else ""
    return Area(words.character(state, character), (), [Spread("Hand", cards)], note, seat)


def _home(words: Words, card: int) -> str:
    return SECTOR_NAMES[words.rules.sector_of[card]]


def question(words: Words, state: State) -> str:
    turn = state.turn
    match Phase(state.phase):
        case Phase.ACT:
            return f"The {CHARACTERS[state.active]} has {turn.actions_left} of their actions left."
        case Phase.PAY:
            return f"Pay with cards of {SECTOR_NAMES[turn.sector]}: {turn.left} to go."
        case Phase.CLEAN:
            return f"Remove Strain: {turn.left} to go."
        case Phase.RECIPIENT:
            return f"Who gets {words.names[turn.card]}?"
        case Phase.DISCARD:
            return "You are over the hand limit."
        case Phase.INVEST:
            return f"The top card is {words.names[state.known[state.deck_size - 1]]}."
        case Phase.PLACE_TOKEN:
            return f"Where does a {TOKENS[state.active]} token go?"
        case Phase.LOSE_TOKEN:
            return f"Which Practice loses its {TOKENS[token_debtor(state)]} token?"
        case Phase.ORDER:
            return f"Which card will be number {turn.ordered + 1} from the top?"
        case Phase.MOVE | Phase.LAST_MOVES:
            return "The Climatologist moves Strain."
        case _:
            return ""


def offer(words: Words, state: State, action: int) -> Offer:
    kind, (detail, sector) = Do(kind_of(action)), divmod(number_of(action), SECTORS)
    on_cards = {
        Do.CREATE: "Create",
        Do.DISBAND: "Disband",
        Do.FLIP: "Flip the protested",
        Do.GIVE: "Give away",
        Do.DISCARD: "Pay with" if state.phase == Phase.PAY else "Discard",
        Do.PLACE_TOKEN: "Put it on",
        Do.LOSE_TOKEN: "Take it off",
        Do.PUT_NEXT: "Choose",
    }
    if kind in on_cards:
        card = target_card(action)
        return Offer(f"{on_cards[kind]} {words.names[card]}", _home(words, card))
    match kind:
        case Do.TRANSFORM:
            return Offer(f"Flip a Burden of {SECTOR_NAMES[sector]}")
        case Do.REMOVE_STRAIN:
            return Offer(f"Remove {detail} from {SECTOR_NAMES[sector]}")
        case Do.MOVE_STRAIN:
            return Offer(f"Move 1 from {SECTOR_NAMES[sector]} to {SECTOR_NAMES[detail]}")
        case Do.HAND_TO:
            return Offer(f"Give it to the {CHARACTERS[number_of(action)]}")
        case Do.ABILITY:
            tokens = f"Places {TOKENS.get(state.active)} tokens"
            effect = "Reorders the top of the deck" if state.active == POLITICIAN else tokens
            return Offer(f"Use the {CHARACTERS[state.active]}'s ability", effect)
        case _:
            return Offer(ACTION_TITLES[kind][0].upper() + ACTION_TITLES[kind][1:])
