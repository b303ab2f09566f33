"""A game's table as plain data, for a person who watches it or sits down at it."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple, Protocol

from .phrases import player

Tone = Literal["plain", "good", "bad"]


class Offer(NamedTuple):
    """A legal action, as in "Fund Coal Plant". `tile` names the tile of the map that it is on."""

    text: str
    detail: str = ""
    tile: str = ""


class Track(NamedTuple):
    """A marker. With `most`, it is drawn as a bar of that length."""

    label: str
    value: int | str
    most: int | None = None
    tone: Tone = "plain"


class Face(NamedTuple):
    name: str
    detail: str = ""
    tone: Tone = "plain"


class Spread(NamedTuple):
    """Cards that lie face up together."""

    label: str
    cards: Sequence[Face]


class Area(NamedTuple):
    """A part of the table. One with a `seat`, counted from 0, is that player's."""

    title: str
    tracks: Sequence[Track] = ()
    spreads: Sequence[Spread] = ()
    note: str = ""
    seat: int | None = None


class Tile(NamedTuple):
    """A tile of a map. One that no `seat` holds is coloured by its `tone`."""

    name: str
    seat: int | None = None
    tone: Tone = "plain"
    mark: str = ""


@dataclass(frozen=True)
class Scene:
    """All that lies on the table. The first of the `areas` is its middle.

    `tiles` are the rows of a map, with None for a hole; where they are `staggered`, every second
    row sits half a tile to the right. `picture` is text to show in a fixed-width font, and stands
    in for the map where that cannot be drawn.
    """

    areas: Sequence[Area]
    tiles: Sequence[Sequence[Tile | None]] = ()
    staggered: bool = False
    picture: str = ""


class Presenter(Protocol):
    """The part of a narrator that a person at the table needs."""

    def scene(self, state: Any) -> Scene: ...

    def question(self, state: Any) -> str:
        """What the seat to move is being asked, or "" if its options speak for themselves."""
        ...

    def offer(self, state: Any, action: int) -> Offer:
        """Made without playing the action, so that it gives nothing away."""
        ...

    def step_seen_by(self, seat: int, before: Any, action: int, after: Any) -> str:
        """What happened, without anything that `seat` may not know."""
        ...


def scene_of(snapshot: Mapping[str, Any], per_seat: Iterable[str], players: int) -> Scene:
    """For a game that draws no table of its own. The fields `per_seat` have an item a seat."""
    own = [name for name in snapshot if name in set(per_seat)]
    shared = {name: value for name, value in snapshot.items() if name not in own}
    seats = [
        _area(player(seat), {name: snapshot[name][seat] for name in own}, seat)
        for seat in range(players)
    ]
    return Scene([_area("The table", shared, None), *seats])


def _area(title: str, fields: Mapping[str, Any], seat: int | None) -> Area:
    tracks, spreads = [], []
    for name, value in fields.items():
        label = name.replace("_", " ").strip().capitalize()
        if isinstance(value, list) and all(isinstance(each, str) for each in value):
            spreads.append(Spread(label, [Face(each) for each in value]))
        else:
            tracks.append(Track(label, value if type(value) is int else _as_text(value)))
    return Area(title, tracks, spreads, seat=seat)


def _as_text(value: object) -> str:
    if isinstance(value, Mapping):
        return ", ".join(f"{name} {_as_text(each)}" for name, each in value.items())
    if isinstance(value, list):
        is_nested = any(isinstance(each, list | Mapping) for each in value)
        return (" / " if is_nested else " ").join(map(_as_text, value))
    if isinstance(value, bool):
        return "yes" if value else "no"
    return f"{value:g}" if isinstance(value, float) else str(value)
