"""The set-ups that an experiment plays side by side."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from ...simcore.contract.actions import NO_CARD
from ...simcore.contract.chance import key_of
from ...simcore.contract.outline import Outline
from ...simcore.engine.loop import Plan
from ...simcore.engine.match import LARGEST_SEED, Match
from ...simcore.errors import InputError
from ...simcore.house.building import FIRED
from ...simcore.totals.ratios import SEAT_PAIRS, Ratio, outline_of, ratios_of
from ..statistics.arm_totals import ArmTotals
from ..statistics.measured import Measured

BASELINE = "the current rules"
_ALWAYS_KEPT = ("win_rate", "end", "rounds.mean", "margin.mean", "win_rate.seat", SEAT_PAIRS, FIRED)


@dataclass(frozen=True, eq=False)
class Arm:
    """One match of an experiment, paired game by game with the earlier arm `against`.

    With `only`, it keeps just the outcomes and those metrics, and no curves. `tags` say what it
    stands for in its experiment, as plain JSON values. The metric `by_game` is also kept game by
    game, for the first games, so that any two arms on the same deals can be paired afterwards.
    """

    label: str
    match: Match
    against: "Arm | None" = None
    only: Collection[str] | None = None
    tags: Mapping[str, Any] = field(default_factory=dict)
    by_game: str | None = None

    @cached_property
    def ratios(self) -> list[Ratio]:
        return [
            ratio
            for ratio in ratios_of(self.match)
            if self.only is None
            or ratio.family.name in _ALWAYS_KEPT
            or not set(self.only).isdisjoint(ratio.family.metrics)
        ]

    @cached_property
    def outline(self) -> Outline:
        whole = outline_of(self.match)
        kept = tuple(ratio.family for ratio in self.ratios)
        curves = whole.curves if self.only is None else ()
        return whole.model_copy(update={"families": kept, "curves": curves, "companions": ()})

    @property
    def is_identical(self) -> bool:
        """Whether every game is certain to go just as it does in `against`."""
        return self.against is not None and _as_played(self.match) == _as_played(self.against.match)

    @cached_property
    def only_forbids(self) -> int:
        """The card, if it differs from `against` only in forbidding it to the first player.

        A player that looks ahead also avoids the card in the games that it imagines.
        """
        first, *others = players = self.match.players
        if not self.against or not first.forbidden_card or any(each.lookahead for each in players):
            return NO_CARD
        allowed = replace(self.match, players=[replace(first, forbidden_card=NO_CARD), *others])
        is_alike = _as_played(allowed) == _as_played(self.against.match)
        return first.forbidden_card if is_alike else NO_CARD


def _as_played(match: Match) -> list[object]:
    plan: Any = match.plan
    return [match.rules.signature, bytes(plan), *(each.checksum for each in match.players)]


@dataclass(frozen=True)
class WithoutRole(Match):
    """A match in which the role `absent` is never dealt."""

    absent: str = ""

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.absent in self.roles:
            raise InputError("--role puts it in every game.")
        if len(self.rules.roles) <= self.rules.players:
            raise InputError(f"Without it, there are too few for {self.rules.players} players.")

    @cached_property
    def plan(self) -> Plan:
        plan = Match(self.rules, self.players, self.seed, self.roles, self.player_seed).plan
        absent = self.rules.roles.index(self.absent)
        left = [role for role in plan.roles[: plan.role_count] if role != absent]
        plan.role_count, plan.roles[: len(left)] = len(left), left
        return plan


@dataclass(frozen=True)
class WithForcedCard(Match):
    """A match in which the line-up's first player takes `card` once a game, as soon as it can."""

    card: int = NO_CARD

    @cached_property
    def plan(self) -> Plan:
        plan = Match(self.rules, self.players, self.seed, self.roles, self.player_seed).plan
        plan.forced_card = self.card
        return plan


def fresh_seed(seed: int, purpose: str) -> int:
    """A seed whose games have nothing to do with those of `seed`."""
    return key_of(f"{seed} {purpose}") & LARGEST_SEED


def measured(arms: Sequence[Arm], totals: Sequence[ArmTotals]) -> list[Measured]:
    found: dict[Arm, Measured] = {}
    for arm, each in zip(arms, totals, strict=True):
        reference = found[arm.against] if arm.against else None
        found[arm] = Measured(
            len(found), arm.label, arm.tags, arm.outline, each, reference, arm.is_identical
        )
    return list(found.values())
