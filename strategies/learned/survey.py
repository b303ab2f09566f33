"""Fitting a network's inputs to what comes up in its games.

Better play reaches new positions, so this is done more than once, and what was learned is kept.
"""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...simcore.compiled.records import record_in, size_of
from ...simcore.compiled.vectors import LANES
from ...simcore.contract.game import Objective
from ...simcore.engine.match import Match, Playthrough
from ...simcore.errors import InputError
from .encoding import AMOUNTS, ENDING, LARGEST_ORIGIN, Encoding, Feature, declare_numbers, padded
from .fields import Number, numbers_of
from .layers import MOST_ROWS, MOVERS
from .network import Network, network_of
from .reading import MOST_ACTION_KEYS, MOST_BYTES, NO_KEY, Meaning
from .watching import FIRST_FIELD, MOST_FIELDS, MOST_POSITIONS, OF_THE_ENDING, WATCH, Sightings

_MOST_POSITION_BYTES = 2**26
# Luck decides a field if two guesses disagree in more than this share of its changes.
_LUCKY = 0.15
# Scores and rounds are scaled to vary by about as much as the worth of a win or a loss does.
_SPREAD_OF_WINS = 0.45
# A number that nobody has described is taken for a set of bits if it ever gets this large.
_LARGEST_AMOUNT = 2**31


def refitted(network: Network, match: Match, learners: int, decisions: int) -> Network:
    """`network`, which has so many seats in `match`, with inputs for all that it meets there."""
    game, players, old = match.rules.game, match.rules.players, network.header.encoding
    numbers = numbers_of(game, players)
    fields = list(dict.fromkeys(number.field for number in numbers.values()))
    codes = {ENDING: OF_THE_ENDING} | dict(
        zip(fields, range(FIRST_FIELD, MOST_FIELDS), strict=False)
    )
    seen, positions = _watched(match, numbers, codes, decisions)
    if not seen.decisions:
        raise InputError(f"No player of {game.title} ever has a choice, so there is none to learn.")
    slots = np.array(seen.actions.keys)
    keys = list(dict.fromkeys([*old.action_keys, *sorted(slots[slots != NO_KEY].tolist())]))
    encoding = Encoding(
        players=players,
        features=_features(old, numbers, positions),
        action_keys=tuple(keys[:MOST_ACTION_KEYS]),
        luck=_luck(old, seen, codes),
    )
    found: dict[str, Any] = {
        "encoding": encoding,
        "decisions": seen.decisions / seen.games / learners,
        "rounds": seen.rounds / seen.games,
    }
    usual, is_new = seen.worth / seen.games, not old.action_keys
    if game.objective != Objective.WINNING:
        spread = math.sqrt(max(seen.squares / seen.games - usual * usual, 0.0))
        factor = _SPREAD_OF_WINS / max(spread, abs(usual) / 100, 0.01)
        found |= {"worth_scale": network.header.worth_scale * factor, "usual_worth": usual * factor}
    elif is_new:
        found["usual_worth"] = usual
    if is_new and (gaps := sorted(seen.gaps[: seen.gap_count])):
        found["shortfall_scale"] = 2 / max(gaps[len(gaps) // 2], 1e-9)
    return network_of(network.header.model_copy(update=found), _carried(network, encoding))


def _watched(
    match: Match, numbers: dict[str, Number], codes: dict[str, int], decisions: int
) -> tuple[Sightings, NDArray[np.uint8]]:
    game, state_bytes = match.rules.game, padded(match.plan.state_bytes)
    size = min(state_bytes, MOST_BYTES)
    positions = np.zeros((min(MOST_POSITIONS, _MOST_POSITION_BYTES // size), size), np.uint8)
    seen = record_in(np.zeros(size_of(Sightings), np.uint8), Sightings)
    seen.decisions_wanted, seen.positions_at = decisions, positions.ctypes.data
    seen.most_positions, seen.position_bytes = positions.shape
    for number in numbers.values():
        for offset in number.offsets:
            seen.field_at[offset : offset + number.size] = [
                codes.get(number.field, 0)
            ] * number.size
    declare_numbers(seen.actions, game)
    played, spare = Playthrough(match, 0), np.zeros(state_bytes, np.uint8)
    played.run(WATCH, seen, spare.ctypes.data)
    return seen, positions[: seen.positions]


def _luck(old: Encoding, seen: Sightings, codes: dict[str, int]) -> dict[int, tuple[str, ...]]:
    is_lucky = np.array(seen.by_luck) > _LUCKY * np.array(seen.changes)
    luck = dict(old.luck)
    for kind in np.flatnonzero(is_lucky.any(axis=1)).tolist():
        names = {name for name, code in codes.items() if is_lucky[kind, code]}
        luck[kind] = tuple(sorted(names.union(luck.get(kind, ()))))
    return luck


def _features(
    old: Encoding, numbers: dict[str, Number], positions: NDArray[np.uint8]
) -> dict[str, Feature]:
    """For every number that varies, or that the network already reads, while there are rows."""
    features, rows_left = {}, MOST_ROWS - MOST_ACTION_KEYS - Encoding(players=1).rows
    varies = (positions != positions[0]).any(axis=0)
    players = len(numbers["role[seat]"].offsets)
    for path, number in numbers.items():
        feature, offsets, size = old.features.get(path), number.offsets, number.size
        if offsets[-1] < len(varies) and any(varies[at : at + size].any() for at in offsets):
            kind = "f8" if number.meaning == Meaning.FRACTION else f"i{size}"
            values = positions.view(kind)[:, [at // size for at in offsets]]
            feature = _feature(number, values.ravel(), players, feature)
        if feature and (rows_left := rows_left - feature.width * len(offsets)) >= 0:
            features[path] = feature
    return features


def _feature(number: Number, values: NDArray[Any], players: int, old: Feature | None) -> Feature:
    meaning = number.meaning
    if meaning in (Meaning.SEAT, Meaning.SEAT_SET):
        return Feature(meaning=meaning, width=players)
    if meaning == Meaning.FRACTION:
        values = np.nan_to_num(values).clip(-LARGEST_ORIGIN, LARGEST_ORIGIN)
    distinct, counts = (each.tolist() for each in np.unique(values, return_counts=True))
    low, high = distinct[0], distinct[-1]
    if meaning == Meaning.BIT_SET or (meaning is None and high >= _LARGEST_AMOUNT):
        width = 8 * number.size if low < 0 else high.bit_length()
        return Feature(meaning=Meaning.BIT_SET, width=max(width, old.width if old else 1))
    if meaning == Meaning.LABEL and old and old.meaning == meaning:
        low, high = min(low, old.origin), max(high, old.origin + old.width - 1)
    if meaning == Meaning.LABEL and high - low < 64 and abs(low) <= LARGEST_ORIGIN:
        return Feature(meaning=meaning, width=high - low + 1, origin=low)
    pairs = list(zip(distinct, counts, strict=True))
    if 2 * max(counts) > len(values):
        centre = distinct[counts.index(max(counts))]
    else:
        centre = math.fsum(value * count for value, count in pairs) / len(values)
    origin = max(min(round(centre), LARGEST_ORIGIN), -LARGEST_ORIGIN)
    others = [(value - origin, count) for value, count in pairs if value != origin]
    squares = math.fsum(distance * distance * count for distance, count in others)
    spread = math.sqrt(squares / max(sum(count for _, count in others), 1))
    meaning = Meaning.FRACTION if meaning == Meaning.FRACTION else Meaning.AMOUNT
    return Feature(meaning=meaning, origin=origin, scale=1 / (spread or 1.0))


def _carried(network: Network, new: Encoding) -> NDArray[np.float32]:
    """Its weights for the `new` inputs, such that it values positions as it did."""
    old = network.header.encoding
    known = dict(zip(old.row_names(), network.weights, strict=True))
    weights = np.zeros((new.rows, LANES), np.float32)
    for row, name in enumerate(new.row_names()):
        was, now = old.features.get(name[0]), new.features.get(name[0])
        if name not in known or (was and now and was.meaning != now.meaning):
            continue
        weights[row] = known[name]
        if was and now and now.meaning in AMOUNTS:
            shift = max(min((now.origin - was.origin) * was.scale, 5.0), -5.0)
            weights[MOVERS : MOVERS + new.players] += known[name] * shift
            weights[row] *= min(was.scale / now.scale, 5.0)
    return weights
