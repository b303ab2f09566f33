"""What can be counted in a game by the end of a round: choices, cards, supplies and amounts."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property, partial

import numpy as np

from .....simcore.contract.actions import CARD_IDS, MAX_ROWS
from .....simcore.rules.headers import COPIES
from .....simcore.rules.values import in_words
from .....simcore.totals.choices import move_titles, phase_and_kind
from .....simcore.totals.played import Numbers
from .....simcore.totals.steps import CARD, GAME, IS_CHOICE, MOVE, ROUND, SEAT, TARGET, kinds_of
from .....strategies.learned.fields import is_per_seat
from .sample import Sample
from .stored import Subject

# Stands for the end of the game, where a round is asked for.
END = 10**9
# To take both copies of a card is just to take it twice.
_SMALLEST_PILE = 5


@dataclass(frozen=True)
class Quantity:
    """One thing that can be counted in a game.

    `after(round)` has a row for each game, and a column for each seat if it is `per_seat`.
    """

    subject: Subject
    per_seat: bool
    after: Callable[[int], Numbers]

    @cached_property
    def is_an_event(self) -> bool:
        """Whether it says that something happened, as a switch does and a total does not."""
        return self.subject.kind != "amount" or bool(np.isin(self.after(END), (0, 1)).all())

    def of_table(self, round_number: int) -> Numbers:
        total: Numbers = self.after(round_number).sum(axis=1, keepdims=True)
        return total


def quantities_of(sample: Sample) -> list[Quantity]:
    return [*_deck_supplies(sample), *_amounts(sample), *_moves(sample), *_cards(sample)]


def _grouped(steps: Numbers, keys: Numbers) -> Iterator[tuple[int, Numbers]]:
    order = np.argsort(keys, kind="stable")
    distinct, starts = np.unique(keys[order], return_index=True)
    return zip(distinct.tolist(), np.split(steps[order], starts[1:]), strict=False)


def _counting(sample: Sample, steps: Numbers) -> Callable[[int], Numbers]:
    seats, rounds = sample.played.players, steps[:, ROUND].copy()
    cells = steps[:, GAME] * seats + steps[:, SEAT]

    def after(round_number: int) -> Numbers:
        counts = np.bincount(cells[rounds <= round_number], minlength=sample.games * seats)
        return counts.reshape(-1, seats)

    return after


def _moves(sample: Sample) -> Iterator[Quantity]:
    choices = sample.steps[sample.steps[:, IS_CHOICE] > 0]
    moves = {key: own for key, own in _grouped(choices, choices[:, MOVE]) if key}
    titles = move_titles(sample.match.rules.game, moves)
    for key, own in moves.items():
        topic = f"action {phase_and_kind(key)[1]}"
        subject = Subject(key=f"move {key}", kind="action", title=titles[key], topic=topic)
        yield Quantity(subject, True, _counting(sample, own))


def _cards(sample: Sample) -> Iterator[Quantity]:
    rules, steps = sample.match.rules, sample.steps
    cards = np.where(steps[:, CARD] > 0, steps[:, CARD], steps[:, TARGET])
    named = (cards > 0) & (steps[:, MOVE] > 0)
    kinds = kinds_of(steps[named])
    decks = list(rules.game.decks)
    for key, own in _grouped(steps[named], kinds * CARD_IDS + cards[named]):
        kind, card = divmod(key, CARD_IDS)
        if card in rules.card_ids:
            deck = decks[card // MAX_ROWS - 1]
            name = rules.names(deck)[card % MAX_ROWS]
            # A bare verb takes the card as its object; "fund a Project" has one already.
            does = rules.game.action_title(kind)
            subject = Subject(
                key=f"card {key}",
                kind="action",
                title=f"{does} ({name})" if " " in does else f"{does} {name}",
                topic=f"action {kind}",
                deck=deck,
                card=name if own[0, CARD] else "",
            )
            yield Quantity(subject, True, _counting(sample, own))


def _deck_supplies(sample: Sample) -> Iterator[Quantity]:
    """Decks, and piles of one card, whose cards are taken and never come back."""
    rules, steps = sample.match.rules, sample.steps[sample.steps[:, CARD] > 0]
    kinds, decks = kinds_of(steps), dict(enumerate(rules.game.decks, start=1))
    for key, taken in _grouped(steps, kinds * CARD_IDS + steps[:, CARD] // MAX_ROWS):
        kind, place = divmod(key, CARD_IDS)
        if kind < 0 or place not in decks:
            continue
        deck = decks[place]
        copies = {name: int(card[COPIES] or 0) for name, card in rules.book.decks[deck].items()}
        supplies = {"": (taken, sum(copies.values()))}
        for row, (name, count) in enumerate(copies.items()):
            if _SMALLEST_PILE <= count < supplies[""][1]:
                supplies[name] = taken[taken[:, CARD] % MAX_ROWS == row], count
        for name, (own, count) in supplies.items():
            if len(own) and np.bincount(own[:, GAME]).max() == count:
                subject = Subject(
                    key=f"supply {key} {name}",
                    kind="supply",
                    title=name or in_words(deck),
                    topic=f"action {kind}",
                    deck=deck,
                    card=name,
                    copies=count,
                    taken_by=rules.game.action_title(kind),
                )
                yield Quantity(subject, False, partial(_all_taken, _counting(sample, own), count))


def _all_taken(taken: Callable[[int], Numbers], copies: int, round_number: int) -> Numbers:
    is_gone: Numbers = taken(round_number).sum(axis=1, keepdims=True) >= copies
    return is_gone


def _amounts(sample: Sample) -> Iterator[Quantity]:
    readings = sample.match.rules.readings
    sources: dict[str, tuple[str, bool, Callable[[int], Numbers]]] = {
        curve.name: (curve.title, curve.per_seat, partial(sample.curve, curve.name, curve.per_seat))
        for curve in readings.curves
    }
    for path, number in sample.fields.items():
        title = (readings.amounts or {}).get(number.field) or _in_words(path)
        history = sample.history(path)
        if history.min() == history.max():
            continue
        sources[path] = title, is_per_seat(path), partial(sample.rows_after, history)
        gone = sample.first_round_of(history[:, 0] <= 0)[:, None]
        if not is_per_seat(path) and gone.min() > 0 and np.isfinite(gone).any():
            subject = Subject(key=f"supply {path}", kind="supply", title=title, topic=path)
            yield Quantity(subject, False, partial(np.less_equal, gone))
    for key, (title, per_seat, after) in sources.items():
        has_total = per_seat and sample.played.players > 1
        subject = Subject(key=key, kind="amount", title=title, topic=key, per_seat=has_total)
        yield Quantity(subject, per_seat, after)


def _in_words(path: str) -> str:
    """As in "goods no. 2" for "goods[seat][1]", and "cards in the market" for a pile's size."""
    path = re.sub(r"(.+)\.size$", r"cards in the \1", path)
    spelt = in_words(path.replace("[seat]", "").replace(".", " "))
    return re.sub(r"\[(\d+)]", lambda item: f" no. {int(item[1]) + 1}", spelt)
