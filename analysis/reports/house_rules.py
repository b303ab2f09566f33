"""What a reader must know about the house rules, and the unread columns, of some games."""

from collections.abc import Iterable, Iterator, Sequence

from ...simcore.errors import listed
from ...simcore.house.building import FIRED
from ...simcore.rules.book import UNREAD
from ...simcore.runs.manifest import StoredPlayer, StoredRules
from ...strategies import learned, search
from ...strategies.lineup import RANDOM
from ..statistics.estimates import Estimates


def house_rules_in(games: Estimates) -> dict[str, bool]:
    """For each house rule, whether it changed anything in any of the games."""
    if FIRED not in games.families:
        return {}
    names, moments = games.families[FIRED].labels or (), games.totals.moments[FIRED]
    return {name: sums[0] > 0 for name, sums in zip(names, moments, strict=True)}


def never_fired(played: Iterable[Estimates]) -> list[str]:
    fired: dict[str, bool] = {}
    for games in played:
        fired |= {
            name: has or fired.get(name, False) for name, has in house_rules_in(games).items()
        }
    return [name for name, has in fired.items() if not has]


def house_warnings(played: Sequence[Estimates], players: Iterable[StoredPlayer]) -> list[str]:
    warnings = [
        f"The house rule {name} never fired: none of its functions changed anything in any game, "
        "so these results say nothing about it. Either its conditions were never met in this mode, "
        "or these players never chose the action that it adds or is about. To make them, see "
        '"Reading the results" in docs/house-rules.md.'
        for name in never_fired(played)
    ]
    fired = {name for games in played for name, has in house_rules_in(games).items() if has}
    unaware = [each.base for each in players if is_heuristic(each)]
    if fired and unaware:
        warnings.append(
            f"The {listed(dict.fromkeys(unaware))} players do not know the house "
            f"rule{'s' if len(fired) > 1 else ''} {listed(sorted(fired))}. They see changed prices "
            "and amounts, and judge a new choice by what it does at once, but they do not plan for "
            "it. So even a large effect may be their mistake, above all if a rule changes the "
            "score or an ending. `compare --retrain` lets them adapt, and `-s search` and "
            "`-s learned` play the changed game as it is."
        )
    return warnings


def is_heuristic(player: StoredPlayer) -> bool:
    return not player.plugin and player.base not in (RANDOM, search.NAME, learned.NAME)


def unread_columns(baseline: StoredRules, variant: StoredRules) -> Iterator[str]:
    """The columns of numbers that are new or different in a variant, and that nothing reads."""
    for deck, columns in variant.book.get(UNREAD, {}).items():
        for column, cells in columns.items():
            before = baseline.book.get(UNREAD, {}).get(deck, {}).get(column)
            if before is None or any(
                before.get(card, cell) != cell for card, cell in cells.items()
            ):
                yield (
                    f"In {variant.origin}, {deck} has a column of numbers, {column}, that nothing "
                    "reads, so the cards were played without it. If it is a new effect, give it a "
                    "house rule: see docs/house-rules.md."
                )
