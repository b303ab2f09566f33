"""What a One Earth player cares about. Scores are in points of Prosperity.

The defaults are `balanced`'s; docs/one-earth.md says how they were tuned.
"""

from ...simcore.compiled.records import Record
from ..heuristic import Preset, weight
from ..ranges import EITHER_SIGN, NOT_NEGATIVE, SHARE, UNIT


class Weights(Record):
    prosperity: float = weight("Worth of 1 Prosperity.", 1.0, within=UNIT)
    thrift: float = weight(
        "Worth of $1 to a player with none; it falls as they get richer.",
        0.27,
        {"advanced": 0.23, "two-player": 1.52, "solo": 0.28},
    )
    own_emissions: float = weight(
        "Cost of 1 Emission of one's own.",
        0.4,
        {"advanced": 0.52, "two-player": 0.76, "solo": 0.83},
        within=EITHER_SIGN,
    )
    spotlight: float = weight(
        "Cost of being the highest emitter near the critical level.",
        1.94,
        {"advanced": 2.15, "two-player": 0.23},
    )
    audit: float = weight("Further cost of that while under Sanction.", 0.95, {"advanced": 2.64})
    planet: float = weight(
        "Cost of 1 Global Emission at any level.",
        0.07,
        {"advanced": 0.2, "two-player": 0.08, "solo": 0.0},
        within=EITHER_SIGN,
    )
    danger: float = weight(
        "Further cost of each one near or past the critical level.",
        0.11,
        {"advanced": 0.08, "two-player": 1.37, "solo": 0.02},
    )
    last_chance: float = weight(
        "Further cost of each of those once no Critical Event is left.", 0.32, {"advanced": 0.45}
    )
    doom: float = weight(
        "Further cost of each one on the brink of collapse.",
        0.45,
        {"advanced": 0.09, "two-player": 1.52, "solo": 0.05},
    )
    caution: float = weight(
        "How far below the critical level counts as near it.",
        1.62,
        {"advanced": 1.83, "two-player": 5.52, "solo": -4.51},
        within=EITHER_SIGN,
    )
    stake: float = weight(
        "How much more a player who is ahead cares for the planet.",
        1.21,
        {"advanced": 1.96, "two-player": 2.73},
    )
    blocking: float = weight(
        "Worth of each Emission while a rival is about to win.",
        0.22,
        {"advanced": 0.03, "two-player": 0.21},
    )
    foresight: float = weight("Worth of ending the game in a win, and cost of a loss.", 100.0)
    refresh: float = weight(
        "Hope placed in a fresh market, per Project still to fund.",
        0.36,
        {"advanced": 1.42, "two-player": 0.23, "solo": 0.42},
    )
    severity: float = weight(
        "Readiness to vote for a Sanction.", 1.39, {"advanced": 3.04}, within=EITHER_SIGN
    )
    rivalry: float = weight(
        "Hostility, in votes and aid, for each point that a rival is ahead.",
        0.12,
        {"advanced": 0.24},
    )
    trust: float = weight(
        "Belief in a promise from someone who has broken none.", 0.5, within=SHARE
    )
    honesty: float = weight("Cost of breaking one's own promise.", 0.5)
    begging: float = weight("How far below the critical level to start asking for aid.", 0.0)
    generosity: float = weight(
        "Weight on what aid or a shared Technology does for the planet.", 1.0
    )
    modesty: float = weight(
        "Share of one's own currency that is counted before asking for aid.",
        1.0,
        within=SHARE,
        formerly=0.0,
    )
    means_test: float = weight(
        "How much less a request is worth from a player who could pay for a Policy alone.",
        1.0,
        within=SHARE,
        formerly=0.0,
    )

    # Tastes, which let training single out a bargain that the weights above undervalue.
    education: float = weight("Further worth of a Project in the education sector.", 0.0)
    health: float = weight("Further worth of a Project in the health sector.", 0.0)
    entertainment: float = weight("Further worth of a Project in the entertainment sector.", 0.0)
    manufacturing: float = weight("Further worth of a Project in the manufacturing sector.", 0.0)
    food: float = weight("Further worth of a Project in the food sector.", 0.0)
    transport: float = weight("Further worth of a Project in the transport sector.", 0.0)
    fossil_fuel: float = weight("Further worth of a Project in the fossil-fuel sector.", 0.0)
    renewable_energy: float = weight(
        "Further worth of a Project in the renewable-energy sector.", 0.0
    )
    technology: float = weight("Further worth of funding any Technology.", 0.0)
    policy: float = weight("Further worth of funding any Policy.", 0.0)

    # The rest count only in the modes with victory points.
    points: float = weight(
        "Worth of 1 victory point from anything but Prosperity.",
        0.68,
        {"two-player": 0.72, "solo": 0.88},
    )
    growth: float = weight(
        "Further worth of 1 Prosperity at the start, for its income.",
        0.32,
        {"two-player": 5.6, "solo": 2.18},
    )
    purity: float = weight(
        "Worth of 1 point of a Leader's bonus for low Emissions.", 0.15, {"solo": 0.25}
    )
    headroom: float = weight("Emissions that each rival is expected to add, from the start.", 6.0)
    variety: float = weight(
        "Further worth of a new sector at the start.", 3.75, {"two-player": 2.9, "solo": 1.31}
    )
    upkeep: float = weight(
        "Rounds of income or levy expected at the start.", 4.95, {"two-player": 1.31, "solo": 2.45}
    )
    saving: float = weight(
        "Worth of a saved Technology use at the start.", 2.07, {"two-player": 0.86, "solo": 0.83}
    )
    patience: float = weight(
        "Cost of spending a once-a-game power at the start.",
        4.67,
        {"two-player": 3.6, "solo": 2.01},
    )
    closing: float = weight(
        "Worth of starting the final round ahead, and cost behind.",
        10.77,
        {"two-player": 4.99, "solo": 3.15},
    )
    haste: float = weight("Further worth of starting it, for each round played.", 0.3)
    wariness: float = weight(
        "Points that a rival's last turn adds, for each of their Prosperity.",
        0.38,
        {"two-player": 2.01},
    )
    envy: float = weight("Cost of what rivals gain from a Resolution or a gift.", 0.69)
    cynicism: float = weight("How much rivals are thought to want the payment for a no.", 1.2)
    initiative: float = weight("Readiness to propose a Resolution.", 0.47, within=EITHER_SIGN)
    token: float = weight("Cost of spending a voting token at the start.", 0.19)
    bidding: float = weight(
        "Share of what is at stake that goes into a decisive bid.", 0.3, within=SHARE
    )
    insurance: float = weight(
        "Worth of a place in a colony. It can bring only a Pyrrhic victory.",
        0.0,
        within=NOT_NEGATIVE,
    )
    sincerity: float = weight(
        "Cost of proposing a Resolution that one would not back, or a colony that would fail.",
        5.0,
        formerly=0.0,
    )
    nerve: float = weight(
        "Share of what is at stake that must be worth $1 for a bid that would turn the vote.",
        1.0,
        within=SHARE,
        formerly=0.0,
    )
    vigilance: float = weight(
        "Share of patience that is set aside when deciding on a veto.",
        1.0,
        within=SHARE,
        formerly=0.0,
    )
    sharing: float = weight(
        "Further worth of sharing a Technology's use.", 0.0, within=NOT_NEGATIVE, formerly=0.0
    )
    rewards: float = weight(
        "Share that counts of the backers' reward on a ban, a levy or a sharing of Technology.",
        1.0,
        within=UNIT,
        formerly=0.0,
    )


def _ignoring(*names: str) -> dict[str, float]:
    return dict.fromkeys(names, 0.0)


PRESETS = {
    "balanced": Preset("Plays to win: grows fast, and guards the planet as far as that pays."),
    "greedy": Preset(
        "Buys the most Prosperity it can, and never looks at the planet.",
        _ignoring("own_emissions", "spotlight", "audit", "planet", "danger", "last_chance", "doom")
        | _ignoring("blocking", "foresight", "generosity", "honesty")
        | {"begging": -1000.0},
    ),
    "green": Preset(
        "Buys clean, funds Policies, gives aid and keeps its word.",
        _ignoring("stake", "blocking")
        | {"planet": 0.4, "danger": 1.0, "doom": 2.0, "caution": 4.0, "generosity": 2.0}
        | {"honesty": 5.0, "trust": 0.9, "insurance": 2.0, "sharing": 3.0},
    ),
    "free-rider": Preset(
        "Leaves the planet to the others, asks for aid and breaks its promises.",
        _ignoring("own_emissions", "planet", "danger", "last_chance", "blocking", "generosity")
        | {"honesty": 0.0, "doom": 0.1, "begging": 10.0, "modesty": 0.0},
    ),
}
