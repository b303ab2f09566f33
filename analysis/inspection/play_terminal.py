"""Taking a seat in the terminal."""

from collections.abc import Iterator, Sequence

from ...simcore.contract.phrases import player
from ...simcore.contract.scene import Area
from ...simcore.rules.ruleset import RuleSet
from ..reports.terminal import print_table, say
from .play import Position, Session, new_deal, seated_match

_KEYS = "Type a number to play it, h for what the bot would do, u to undo, or q to quit."


def play_in_terminal(rules: RuleSet, seat: int, opponents: Sequence[str], seed: int | None) -> None:
    """`seat` counts from 1."""
    match = seated_match(rules, opponents, new_deal() if seed is None else seed)
    session = Session(match, 0, seat - 1)
    say(f"{match.rules.game.title}: you are {player(session.seat)}.", "bold")
    for other, strategy in enumerate(session.strategies):
        if other != session.seat:
            say(f"{player(other)}: {strategy}", indent=2)
    say(f"To play this deal again, add --seed {match.seed}. {_KEYS}")
    while True:
        position = session.position()
        _show(session, position)
        if not position.offers or not _take_turn(session, position):
            return


def _show(session: Session, position: Position) -> None:
    say()
    for told in position.log[len(position.log) - position.unseen :]:
        say(told.text, "dim")
    say()
    say(f"{session.match.rules.readings.round_word.capitalize()} {position.round}", "bold")
    # An ending draws a map itself.
    if position.scene.picture and not (position.ending and position.scene.tiles):
        say(position.scene.picture)
    for area in position.scene.areas:
        if area.tracks or area.spreads:
            heading, *spreads = _lines(area, session.seat)
            say(heading, "bold" if area.seat == session.seat else "", indent=2)
            for line in spreads:
                say(line, indent=6)
    say()
    say(position.ending or position.question or "Your move.", "bold")
    if position.offers:
        rows = [(f"{n:>3}", each.text, each.detail) for n, each in enumerate(position.offers, 1)]
        print_table(("", "", ""), rows)


def _lines(area: Area, seat: int) -> Iterator[str]:
    notes = ", ".join(filter(None, ["you" if area.seat == seat else "", area.note]))
    tracks = [
        f"{track.label} {track.value}" + (f" of {track.most}" if track.most else "")
        for track in area.tracks
    ]
    title = f"{area.title} ({notes})" if notes else area.title
    yield f"{title}: {', '.join(tracks)}" if tracks else title
    for spread in area.spreads:
        cards = [
            f"{card.name} ({card.detail})" if card.detail else card.name for card in spread.cards
        ]
        yield f"{spread.label}: {'; '.join(cards) or 'none'}"


def _take_turn(session: Session, position: Position) -> bool:
    """Ask until the position changes. False if the person leaves instead."""
    numbers = {str(place + 1): place for place in range(len(position.offers))}
    while True:
        try:
            answer = input("> ").strip().casefold()
        except EOFError:
            return False
        if answer in numbers:
            session.move(numbers[answer])
            return True
        if answer in ("q", "quit"):
            return False
        if answer in ("u", "undo"):
            if session.moves:
                session.undo()
                return True
            say("There is no move to take back.")
        elif answer in ("h", "hint", "?"):
            bot, offer = session.strategies[session.seat], position.offers[position.hint]
            say(f"{bot} would choose {position.hint + 1}: {offer.text}.")
        else:
            say(f"The options go from 1 to {len(numbers)}. {_KEYS}")
