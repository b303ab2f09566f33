"""Which measures a change bears on directly, going by the names that they share with it."""

import re
from collections.abc import Iterable, Sequence

from ....simcore.rules.paths import split_path
from ....simcore.rules.titles import Titles
from ...statistics.effects import Effect

_MOST = 2
_STEM_LETTERS = 5
_COMMON_WORDS = "that", "which", "each", "with", "game", "games", "player", "players", "number"


def touched_by(paths: Iterable[str], effects: Sequence[Effect], titles: Titles) -> list[Effect]:
    """At most one of `effects` for each path and each family, those that matter first.

    A card's or a seat's own measure counts whatever its verdict. A rule value has none of its own,
    so it is given the one that moved and whose title is most like its own.
    """
    found = []
    for path in paths:
        name, *rest = (part.text for part in split_path(path)[0])
        if name in titles.decks or rest:
            label = rest[0] if name in titles.decks else " ".join(rest[-2:])
            own = [e for e in effects if e.arm.reference.label_of(e.metric) == label]
            own = [effect for effect in own if effect.verdict != "undefined"]
            found += sorted(own, key=_rank)[:1]
        else:
            stems = _stems(f"{name} {titles.of(path)}")
            shared = {e: len(stems & _stems(e.title)) for e in effects if e.verdict == "matters"}
            alike = [effect for effect in shared if shared[effect]]
            found += sorted(alike, key=lambda effect: (-shared[effect], -effect.size))[:1]
    by_family: dict[str, Effect] = {}
    for effect in sorted(found, key=_rank):
        by_family.setdefault(effect.family.name, effect)
    return list(by_family.values())[:_MOST]


def _rank(effect: Effect) -> tuple[bool, bool, float]:
    return effect.verdict != "matters", effect.family.section is None, -effect.size


def _stems(text: str) -> set[str]:
    words = re.findall(r"[^\W_]{4,}", text.casefold())
    return {word.removesuffix("s")[:_STEM_LETTERS] for word in words if word not in _COMMON_WORDS}
