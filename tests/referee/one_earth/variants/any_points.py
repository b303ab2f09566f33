"""Variants that suit every mode with victory points."""

CLEAN = ("projects.*.emissions=1", "collapse_at=99")
QUICK = ("starting_currency=12", "starting_projects=1", "prosperity_target=12")
ONE_TECHNOLOGY = (
    "projects.*.technology=Automation",
    "technologies.Automation.copies=12",
    "technologies.Automation.cost=1",
)
ACTIONS = ("leaders.*.power=action", "leaders.*.uses=2", "max_rounds=4")
WILD_ACTIONS = (
    *ACTIONS,
    "starting_projects=1",
    "leaders.*.prosperity=-3",
    "leaders.*.emissions=-4",
    "leaders.*.global_emissions=1",
    "leaders.Scientist.global_emissions=-9",
)

VARIANTS = {
    "printed": (),
    "other points": (
        *QUICK,
        "trigger_points=5",
        "emissions_allowance=2",
        "emissions_penalty=2",
        "technology_points=3",
        "policy_points=4",
        "currency_per_point=3",
        "livability_1=2",
        "livability_2+=3",
        "livability_3+=5",
        "leaders.*.bonus_points+=1",
        "leaders.*.small_games=yes",
        "leaders.Environmentalist.bonus_level=8",
        "leaders.Scientist.income=2",
        "leaders.Scientist.income_cap=3",
        "leaders.Energy Tycoon.prosperity=2",
        "starting_global_emissions=2",
    ),
    "wide tableaus": (*CLEAN, "projects.*.cost=1", "projects_per_turn=6", "starting_projects=3"),
    "small deck": (
        *CLEAN,
        "projects.*.copies=1",
        "projects.*.cost=2",
        "market_size=12",
        "projects_per_turn=4",
        "prosperity_target=16",
    ),
    "many uses": (
        *QUICK,
        *ONE_TECHNOLOGY,
        "technology_uses=3",
        "technologies_per_turn=2",
        "technologies.Automation.effect=multiply-prosperity",
        "technologies.Automation.amount=2",
        "leaders.*.power=sector-prosperity",
        "leaders.*.prosperity=1",
        "leaders.*.sector=manufacturing",
    ),
    "photo finish": ("prosperity_target=5", "collapse_at=13", "projects.*.cost=2"),
    "dead heat": (
        "projects_per_turn=0",
        "policies_per_turn=0",
        "refreshes_per_turn=0",
        "leaders.*.bonus=low-emissions",
        "leaders.*.bonus_points=2",
        "leaders.*.bonus_level=1",
        *ACTIONS,
        "leaders.*.prosperity=1",
        "leaders.*.emissions=0",
        "leaders.*.global_emissions=3",
        "prosperity_target=2",
        "collapse_at=12",
    ),
    "separate floors": WILD_ACTIONS,
    "linked floors": (*WILD_ACTIONS, "zero_floors=linked"),
    "no floors": (*WILD_ACTIONS, "zero_floors=none"),
    "big deal": ("starting_projects=4", "prosperity_target=11", "max_rounds=3"),
}
