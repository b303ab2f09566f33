"""The rule sets that the referee is tried on: the printed game, and some that bend it."""

from collections.abc import Callable
from typing import NamedTuple

from . import maps


class Variant(NamedTuple):
    """`board` is a map, or makes one from a seed. None keeps the built-in ones."""

    changes: tuple = ()
    board: str | Callable | None = None


def event(card, first, second):
    """Each option is (effect, column, amount)."""
    for side, (effect, column, amount) in {"first": first, "second": second}.items():
        path = f"player_events.{card}.{side}"
        yield from (f"{path}_effect={effect}", f"{path}_money=", f"{path}_tiles=")
        yield f"{path}_{column}={amount}"


PLAY_ON = ("outnumbered_every_rotation=false", "max_rounds=8")
CHEAP_PERKS = (
    *PLAY_ON,
    "token_phase=buy-sell",
    "tokens_per_turn=3",
    "green_token_price=50",
    "green_token_limit=3",
    "perk_tokens=2",
    "convert_perk_above=4",
    "convert_perk_tiles=2",
    "die_sides=2",
)
QUICK_HEARINGS = (*PLAY_ON, "punishment_tokens=1", "blackened_tiles=2", "forfeited_tiles=1")
HOSTILE_CARDS = (
    "player_events.*.copies=1",
    *event("Windfall", ("steal", "tiles", 2), ("blacken-rival", "tiles", 1)),
    *event("Research Grant", ("everyone-pays", "money", 450), ("pay", "money", 700)),
    *event("Trade Deal", ("plant-trees", "tiles", 4), ("steal", "tiles", 1)),
    *event("Clean-up Fund", ("blacken-rival", "tiles", 3), ("plant-trees", "tiles", 2)),
)
DEBTS = (
    *PLAY_ON,
    "income=100",
    "starting_money.seat.1=0",
    "starting_money.seat.2=1500",
    "sale_price=70",
    "rescue_money=150",
    "boss_events.Hurricane.money=450",
    "boss_events.Drought.money=0",
    "purify_price=2000",
    "crisis_at=9",
)
SWIFT_JUSTICE = (
    *CHEAP_PERKS,
    *QUICK_HEARINGS,
    "automatic_punishment=true",
    "green_token_price=0",
    "perk_tokens=1",
    "tokens_per_turn=5",
    "tiles_per_turn=1",
    "purify_price=5000",
    "tax=50",
    "die_sides=1",
    "convert_perk_above=99",
    "max_rounds=4",
)

VARIANTS = {
    "printed": Variant(),
    "to the bitter end": Variant(("outnumbered_every_rotation=false", "max_rounds=15")),
    "other readings": Variant(
        (
            "new_tiles_extend_reach=false",
            "token_phase=buy-sell",
            "automatic_punishment=true",
            "spread_takes_owned=false",
            "count_after_boss=true",
            "red_token_limit=3",
            "purifications_per_turn=1",
            "max_rounds=8",
        ),
        maps.HOLES,
    ),
    "other prices": Variant(
        (
            "first_turn_income=350",
            "income=450",
            "tiles_per_turn=5",
            "tile_price=30",
            "tile_price_rise=15",
            "purify_price=90",
            "red_token_money=275",
            "tile_worth=35",
            "max_rounds=6",
        ),
        maps.any_size,
    ),
    "perks": Variant(CHEAP_PERKS, maps.HOLES),
    "perks without reach": Variant(
        (*CHEAP_PERKS, "new_tiles_extend_reach=false", "tree_perk_rotations=12", "max_rounds=5"),
        maps.any_size,
    ),
    "perks and hearings": Variant(
        (*CHEAP_PERKS, *QUICK_HEARINGS, "tokens_per_turn=2", "perk_tokens=1", "max_rounds=5"),
        maps.HOLES,
    ),
    "swift justice": Variant(SWIFT_JUSTICE, maps.HOLES),
    "hearings": Variant((*QUICK_HEARINGS, "tax=175", "sale_price=35", "crisis_at=9"), maps.HOLES),
    "hostile cards": Variant((*PLAY_ON, *HOSTILE_CARDS), maps.CROWDED),
    "kind cards": Variant(
        (
            *PLAY_ON,
            "trees_anywhere=true",
            *event("Windfall", ("skip-boss", "tiles", ""), ("plant-trees", "tiles", 3)),
        ),
        maps.CROWDED,
    ),
    "hostile cards without reach": Variant(
        (*QUICK_HEARINGS, *HOSTILE_CARDS, "new_tiles_extend_reach=false"), maps.any_size
    ),
    "debts": Variant((*DEBTS, "red_token_limit=1", "punishment_tokens=2"), maps.SMALL),
    "debts in a row": Variant((*DEBTS, "punishment_tokens=1"), maps.ROW),
    "debts in a column": Variant((*DEBTS, "agreed_rotations=4"), maps.COLUMN),
    "timed": Variant((*PLAY_ON, "agreed_rotations=1", "tiles_per_turn=0"), maps.ROW),
    "timed to the cap": Variant(
        ("agreed_rotations=3", "max_rounds=3", "count_after_boss=true"), maps.any_size
    ),
    "fast crises": Variant(
        (
            *CHEAP_PERKS,
            "perk_tokens=1",
            "tokens_per_turn=1",
            "tree_perk_rotations=1",
            "counter_per_rotation=2",
            "spread_distance=2",
            "boss_events.Heat Wave.effect=lower-counter",
            "boss_events.Oil Spill.copies=6",
        ),
        maps.any_size,
    ),
    "overrun": Variant(
        (*PLAY_ON, "crisis_at=1", "spread_distance=9", "purify_price=2000"), maps.SMALL
    ),
    "nothing counts": Variant(
        (
            *CHEAP_PERKS,
            *QUICK_HEARINGS,
            *(f"{name}=0" for name in ("tax", "forfeited_tiles", "blackened_tiles", "sale_price")),
            *(f"{name}=0" for name in ("money_ban_turns", "skipped_turns", "rescue_money")),
            *(f"{name}=0" for name in ("convert_perk_tiles", "spread_distance", "tile_worth")),
            "max_rounds=4",
        ),
        maps.HOLES,
    ),
    "no cards": Variant(
        ("player_events.*.copies=0", "boss_events.*.copies=0", "max_rounds=4"), maps.HOLES
    ),
    "thin decks": Variant(
        (
            *PLAY_ON,
            *HOSTILE_CARDS,
            "player_events.*.copies=0",
            "player_events.Clean-up Fund.copies=1",
            "boss_events.*.copies=0",
            "boss_events.Oil Spill.copies=2",
            "purify_price=2000",
        ),
        maps.CROWDED,
    ),
    "thick decks": Variant(
        ("player_events.*.copies=42", "boss_events.*.copies=20", "max_rounds=6"), maps.HOLES
    ),
    "largest": Variant((*PLAY_ON, "crisis_at=1", "max_rounds=3", "income=900"), maps.largest),
}
