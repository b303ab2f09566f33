"""Variants of the two-player and solo modes."""

from . import any_points
from .any_points import CLEAN

FEW_CARDS = (
    *CLEAN,
    "automa.*.copies=0",
    "automa.Survey.copies=1",
    "automa.M*.copies=2",
    "automa.Survey.tier=1",
    "automa.M*.tier=4",
    "automa.Manoeuvres.copies=1",
    "projects_per_turn=1",
    "projects.*.prosperity=1",
    "prosperity_target=45",
    "max_rounds=8",
)
LAST_CARDS = (
    *CLEAN,
    "projects.*.copies=1",
    "projects.*.prosperity=0",
    "market_size=12",
    "starting_projects=5",
    "projects_per_turn=1",
    "automa.*.first_slot=1",
    "automa.*.second_slot=12",
)
SHARED = {
    **any_points.VARIANTS,
    "last cards": LAST_CARDS,
    "early powers": ("power_before_income=true", "leaders.*.power=action", "leaders.*.uses=2"),
    "reshuffled": FEW_CARDS,
    "game ends": (*FEW_CARDS, "automa_exhausted=game-ends"),
    "general idles": (*FEW_CARDS, "automa_exhausted=general-idles"),
    "no automa": ("automa.*.copies=0", "max_rounds=3"),
    "no automa to end it": ("automa.*.copies=0", "automa_exhausted=game-ends", "max_rounds=3"),
    "greedy general": (
        "market_size=4",
        "automa.*.technologies=3",
        "automa.*.policies=4",
        "automa.*.first_slot=2",
        "automa.*.second_slot=5",
        "automa.S*.second_slot=2",
        "automa.Recruitment.first_slot=",
        "max_rounds=5",
    ),
}
HARD = "difficulty=hard"
DIRTY = ("projects.*.emissions=1", "collapse_at=16", "prosperity_target=9", "starting_projects=2")

TWO_PLAYER = {
    **SHARED,
    "dirty general": (*DIRTY, "automa.*.two_player_emissions=4"),
    "clean general": ("automa.*.two_player_emissions=-9", "foreign_aid=false", "max_rounds=4"),
}
SOLO = {
    **SHARED,
    "easy": ("difficulty=easy",),
    "hard": (HARD,),
    "reshuffled": (*FEW_CARDS, HARD, "automa.*.solo_prosperity=7"),
    "dirty general": (*DIRTY, "automa.*.solo_emissions=4"),
    "clean general": ("automa.*.solo_emissions=-9", "medium_emissions=7", "max_rounds=4"),
    "other penalties": (
        "difficulty=easy",
        "easy_emissions=2",
        "solo_penalty_above=1",
        "solo_penalty=2",
        "solo_heavy_penalty_above=4",
        "solo_heavy_penalty=3",
    ),
    "close race": (
        HARD,
        "hard_emissions=1",
        "prosperity_target=6",
        "general_sector=food",
        "general_sector_points=1",
        "automa.*.solo_prosperity=3",
        "automa.*.points=1",
    ),
    "last gasp": (*LAST_CARDS, "automa.*.solo_prosperity=3", "prosperity_target=9"),
    "slow general": (*LAST_CARDS, "automa.*.solo_prosperity=0"),
    "level race": (
        "difficulty=easy",
        "projects_per_turn=0",
        "policies_per_turn=0",
        "leaders.*.power=none",
        "leaders.*.bonus=none",
        "starting_currency=7",
        "automa.*.solo_prosperity=2",
        "prosperity_target=2",
    ),
}
