"""From arms to their stored form."""

from collections.abc import Sequence
from typing import Any, TypeVar

from ...simcore.contract.actions import NO_CARD
from ...simcore.contract.outline import Outline
from ...simcore.rules.book import HOUSE_FILES, RuleBook
from ...simcore.rules.ruleset import RuleSet
from ...simcore.runs.manifest import StoredPlayer, StoredRules
from ..storage.experiment import StoredArm, book_changes
from .arms import Arm, WithForcedCard, WithoutRole

T = TypeVar("T")


def describe(rules: RuleSet, arms: Sequence[Arm]) -> dict[str, Any]:
    """The fields of a `Design` that say what was played."""
    base, books = rules.book.as_json(), dict[RuleSet, dict[str, Any]]()
    outlines, lineups = list[Outline](), list[tuple[StoredPlayer, ...]]()
    numbers, stored = {arm: number for number, arm in enumerate(arms)}, []
    for arm in arms:
        match, forbidden = arm.match, arm.match.players[0].forbidden_card
        if match.rules not in books:
            books[match.rules] = _book_changes(rules, base, match.rules.book)
        stored.append(
            StoredArm(
                label=arm.label,
                against=numbers[arm.against] if arm.against else None,
                identical=arm.is_identical,
                tags=dict(arm.tags),
                outline=_place(arm.outline, outlines),
                lineup=_place(StoredPlayer.lineup_of(match), lineups),
                seed=match.seed,
                player_seed=match.player_seed,
                mode=match.rules.mode,
                players=match.rules.players,
                book=books[match.rules],
                forbidden=None if forbidden == NO_CARD else match.rules.card_ids[forbidden],
                forced=match.rules.card_ids[match.card]
                if isinstance(match, WithForcedCard)
                else None,
                absent_role=match.absent if isinstance(match, WithoutRole) else None,
            )
        )
    by_origin = {rules.origin: rules}
    for played in books:
        by_origin.setdefault(played.origin, played)
    own, *others = map(StoredRules.of, by_origin.values())
    return {
        "rules": own,
        "other_rules": others,
        "lineups": lineups,
        "outlines": outlines,
        "arms": stored,
    }


def _book_changes(rules: RuleSet, base: dict[str, Any], book: RuleBook) -> dict[str, Any]:
    # Writing out a value is slow, and among thousands of arms nearly all are as they were.
    values = {
        name: base["values"][name] if table == rules.book.values.get(name) else book.written(name)
        for name, table in book.values.items()
    }
    return book_changes(
        base, {"values": values, "decks": book.decks, HOUSE_FILES: book.house_files}
    )


def _place(item: T, known: list[T]) -> int:
    if item not in known:
        known.append(item)
    return known.index(item)
