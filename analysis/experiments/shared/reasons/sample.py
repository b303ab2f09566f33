"""Some games, played again with every step written down."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from functools import cached_property, partial

import numpy as np
import polars as pl

from .....simcore.engine.executor import Executor, in_chunks, thread_count
from .....simcore.engine.match import Chunk, Match
from .....simcore.runs.rows import rows_of
from .....simcore.totals.played import Numbers, Played
from .....simcore.totals.steps import CARD, GAME, IS_CHOICE, log_steps
from .....simcore.usercode.plain import is_plain
from .....strategies.learned.fields import Number, is_per_seat, numbers_of
from .....strategies.learned.reading import Meaning
from .summaries import summaries_of

_WORD = 8
_MOST_NUMBERS = 400
# A longer list is a board or a deck, whose items mean little one by one.
_MOST_ITEMS = 8
_PILOT_GAMES = 20
# A learned player's step counts as this many of a heuristic's.
_COST_OF_LEARNED = 8
# These are in every game, and say nothing about it.
_BOOKKEEPING = "round", "end"


@dataclass(frozen=True)
class Sample:
    """Games whose every step was written down.

    `steps` are the choices, and the forced steps that take a card. `words` has the state's `fields`
    at each game's set-up and after each of its rounds.
    """

    played: Played
    steps: Numbers
    fields: dict[str, Number]
    words: Numbers

    @property
    def match(self) -> Match:
        return self.played.match

    @property
    def games(self) -> int:
        return self.played.size

    @cached_property
    def rounds(self) -> Numbers:
        return self.played.rounds[:, 0]

    @cached_property
    def summaries(self) -> pl.DataFrame:
        return summaries_of(rows_of(self.played, 0))

    @cached_property
    def _first_points(self) -> Numbers:
        first: Numbers = np.cumsum(self.rounds) - self.rounds
        return first

    def curve(self, name: str, per_seat: bool, after: int) -> Numbers:
        """A curve after a round, or at the end of a game that is over by then. It starts at 0."""
        rows = self._first_points + np.minimum(after, self.rounds) - 1
        values: Numbers = self.played.chunk.points[name][rows].reshape(self.games, -1)
        values = values[:, : self.played.players if per_seat else 1]
        return values if after else np.zeros_like(values)

    def rows_after(self, history: Numbers, after: int) -> Numbers:
        rows = self._first_points + np.arange(self.games) + np.minimum(after, self.rounds)
        values: Numbers = history[rows]
        return values

    def history(self, path: str) -> Numbers:
        """A row for each of `words`, and a column for each seat or else just one."""
        number, places = self.fields[path], self._places
        kind = "<f8" if number.meaning == Meaning.FRACTION else f"<i{number.size}"
        columns = [
            self.words.view(kind)[:, (places[at - at % _WORD] + at % _WORD) // number.size]
            for at in number.offsets
        ]
        values: Numbers = np.nan_to_num(np.stack(columns, axis=1).astype(float))
        return values

    @cached_property
    def _places(self) -> dict[int, int]:
        return {offset: _WORD * place for place, offset in enumerate(_offsets(self.fields))}

    def first_round_of(self, flags: Numbers) -> Numbers:
        """For each game, the first round whose row of `words` is flagged, or else infinity."""
        starts = self._first_points + np.arange(self.games)
        rounds = np.arange(len(flags)) - np.repeat(starts, self.rounds + 1)
        first: Numbers = np.minimum.reduceat(np.where(flags, rounds, np.inf), starts)
        return first


def sample_of(match: Match, games: range, executor: Executor) -> Sample:
    fields, executor = dict(_amounts(match)), _on_this_machine(executor)
    executor.prepare(match)
    with closing(in_chunks(partial(_watch, match, _offsets(fields)), games, executor)) as watched:
        chunks, steps, words = zip(*watched, strict=True)
    for chunk, own in zip(chunks, steps, strict=True):
        own[:, GAME] += chunk.games.start - games.start
    records = (
        _joined([vars(c)[name] for c in chunks]) for name in ("outcomes", "tallies", "points")
    )
    played = Played(match, Chunk(games, *records))
    return Sample(played, np.concatenate(steps), fields, np.concatenate(words))


def _on_this_machine(executor: Executor) -> Executor:
    """Every step of a sample is kept, which is too much to send over a network."""
    return Executor(thread_count(None)) if executor.is_remote else executor


def _watch(match: Match, offsets: list[int], games: range) -> tuple[Chunk, Numbers, Numbers]:
    chunk = match.play(games)
    steps, words = log_steps(match, chunk, offsets)
    return chunk, steps[(steps[:, IS_CHOICE] | steps[:, CARD]) > 0], words


def _joined(parts: Sequence[Numbers]) -> Numbers:
    """As bytes, since NumPy would copy records field by field."""
    kind = parts[0].dtype
    if not kind.itemsize:
        return np.zeros(sum(map(len, parts)), kind)
    joined: Numbers = np.concatenate([part.view(f"V{kind.itemsize}") for part in parts]).view(kind)
    return joined


def _offsets(fields: dict[str, Number]) -> list[int]:
    return sorted({at - at % _WORD for number in fields.values() for at in number.offsets})


def _amounts(match: Match) -> Iterator[tuple[str, Number]]:
    rules, room = match.rules, _MOST_NUMBERS
    titled, curves = rules.readings.amounts, [curve.name for curve in rules.readings.curves]
    numbers = numbers_of(rules.game, rules.players)
    items = Counter(number.field for number in numbers.values())
    of_seats = {number.field for path, number in numbers.items() if is_per_seat(path)}
    for path, number in numbers.items():
        is_plain_amount = _is_amount(number) and items[number.field] <= _MOST_ITEMS
        is_cited = is_plain_amount if titled is None else number.field in titled
        # What follows the seats in a list of seats belongs to nobody.
        is_spare = number.field in of_seats and not is_per_seat(path)
        if is_cited and not is_spare and number.field not in curves:
            room -= len(number.offsets)
            if room >= 0:
                yield path, number


def _is_amount(number: Number) -> bool:
    is_private = any(part.startswith("_") for part in number.field.split("."))
    is_named = number.field not in _BOOKKEEPING and not is_private
    return is_named and number.meaning in (None, Meaning.FRACTION)


def is_slow(match: Match) -> bool:
    return is_plain() or any(player.search for player in match.players)


def games_within(match: Match, steps: int, most: int, executor: Executor) -> int:
    """How many games take about so many steps. No clock is read, so that results repeat."""
    _on_this_machine(executor).prepare(match)
    outcomes = match.play(range(min(_PILOT_GAMES, most))).outcomes
    each = float(outcomes["decisions"].mean() + outcomes["rounds"].mean())
    if any(player.learned for player in match.players):
        each *= _COST_OF_LEARNED
    return max(min(most, int(steps / each) // 100 * 100), min(most, 100))
