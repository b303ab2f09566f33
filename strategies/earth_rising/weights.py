"""What an Earth Rising team cares about. Scores are roughly in Strain tokens.

A weight named `_early` holds on the first turn and gives way evenly to its `_late` twin.
"""

from ...simcore.compiled.records import Record
from ..heuristic import Preset, weight
from ..ranges import EITHER_SIGN, SHARE


class Weights(Record):
    building: float = weight("Multiplies the worth of changing a Practice.", 1.0)
    cleaning: float = weight("Multiplies the worth of a Clean Up, and of a flip.", 1.0)

    strain_early: float = weight(
        "Cost of each Strain left after this turn.", 0.34, {"quickplay": 3.0}
    )
    strain_late: float = weight("The same, on the last turn.", 0.24, {"quickplay": 0.25})
    danger: float = weight(
        "Cost of the square of a sector's Strain as it nears full.", 0.12, {"quickplay": 0.018}
    )
    forecast: float = weight("Cost of each Strain that a sector is heading for.", 2.0)
    horizon: float = weight("How many turns ahead that forecast looks.", 8.1, {"quickplay": 12.0})
    trend_early: float = weight(
        "Cost of each Strain a turn from Practices.", 0.15, {"quickplay": 0.086}
    )
    trend_late: float = weight(
        "The same, on the last turn.", 0.32, {"quickplay": -2.2}, within=EITHER_SIGN
    )
    growth_early: float = weight(
        "Further cost of each Strain a turn by which a sector worsens.", 8.0, {"quickplay": 1.9}
    )
    growth_late: float = weight("The same, on the last turn.", 16.0, {"quickplay": 0.095})
    people_early: float = weight(
        "Worth of lifting one of the People out of poverty.", 0.89, {"quickplay": 1.8}
    )
    people_late: float = weight("The same, on the last turn.", 0.25, {"quickplay": 0.006})
    people_relief: float = weight(
        "Further worth, as far as that slows worsening sectors.", 14.0, {"quickplay": 1.7}
    )
    major_early: float = weight(
        "Worth of a flipped Major Burden that survives the turn.", 1.5, {"quickplay": 0.81}
    )
    major_late: float = weight("The same, on the last turn.", 32.0, {"quickplay": 35.0})
    minor_early: float = weight("Worth of a flipped Minor Burden, if the goal needs it.", 1.5)
    minor_late: float = weight("The same, on the last turn.", 8.0)
    finishing: float = weight(
        "Worth of the flip that meets the goal, where that wins at once.", 1000.0, formerly=0.0
    )
    follow_up: float = weight(
        "Share of a flip's worth given to the cleaning that allows it.",
        0.23,
        {"quickplay": 0.13},
        within=SHARE,
    )
    progress: float = weight(
        "Share of that given to cleaning which gets only part of the way.", 0.65, {"quickplay": 1.1}
    )
    readiness: float = weight(
        "Share of it given to leaving a sector clear for the next turn.",
        0.11,
        {"quickplay": 0.0033},
        within=SHARE,
    )
    room: float = weight(
        "Worth of making room in a full sector.", 0.97, {"quickplay": -1.8}, within=EITHER_SIGN
    )
    disbanding: float = weight(
        "Further worth of disbanding any Practice.", -1.6, {"quickplay": 0.76}, within=EITHER_SIGN
    )

    ecologist: float = weight(
        "Worth, at the start, of raising the Ecologist's allowance.", 1.6, {"quickplay": 4.9}
    )
    investor: float = weight("The same for the Eco Investor.", 0.29, {"quickplay": 0.15})
    activist: float = weight("The same for the Activist.", 1.7, {"quickplay": 0.079})
    politician: float = weight("The same for the Politician.", 0.95, {"quickplay": 0.88})
    climatologist: float = weight("The same for the Climatologist.", 1.0, {"quickplay": 0.07})
    innovator: float = weight("The same for the Innovator.", 0.42, {"quickplay": 0.0019})
    protest: float = weight(
        "Share of a flip's worth given to a Protest that can be used.",
        0.76,
        {"quickplay": 0.07},
        within=SHARE,
    )
    blind_protest: float = weight(
        "The same, when nobody holds the cards for it.", 0.25, {"quickplay": 0.12}, within=SHARE
    )
    peek: float = weight(
        "Worth to the Politician of each card newly seen.", 2.6, {"quickplay": 0.035}
    )
    look: float = weight(
        "Worth to the Eco Investor of each extra card.", 0.41, {"quickplay": 0.067}
    )
    burying: float = weight(
        "Worth to the Eco Investor of putting a card underneath.",
        0.087,
        {"quickplay": 0.01},
        formerly={"quickplay": 1.2},
    )

    thrift: float = weight(
        "Cost of each card paid beside the one that takes effect.", 0.29, {"quickplay": 0.018}
    )
    home_card: float = weight(
        "Share of a card's use that counts in its own sector's hand.",
        0.65,
        {"quickplay": 0.36},
        within=SHARE,
    )
    paired_card: float = weight(
        "The same in another hand that can pay for it.", 0.46, {"quickplay": 0.19}, within=SHARE
    )
    lone_card: float = weight(
        "The same in a hand that cannot.", 0.1, {"quickplay": 0.029}, within=SHARE
    )
    blocked_card: float = weight(
        "Share of its use that counts while its sector is full.",
        0.6,
        {"quickplay": 0.31},
        within=SHARE,
    )
    key_card: float = weight(
        "Share of a flip's worth given to a card that can pay for it.",
        0.74,
        {"quickplay": 0.26},
        within=SHARE,
    )
    spare_key: float = weight(
        "The same, in a sector whose own character is in play.",
        0.14,
        {"quickplay": 0.0014},
        within=SHARE,
    )
    key_distance: float = weight(
        "How fast both fall with the sector's Strain.", 3.1, {"quickplay": 1.1}
    )
    last_key: float = weight(
        "Share of that worth lost by spending such a card on a Practice.",
        0.11,
        {"quickplay": 0.092},
        within=SHARE,
    )
    patience: float = weight(
        "How much a card's worth falls for each turn that it must wait.",
        0.63,
        {"quickplay": 1.0},
        formerly={"quickplay": 24.0},
    )
    crowding: float = weight(
        "Cost of giving to a hand that will be over the limit.",
        0.57,
        {"quickplay": 0.1},
        formerly={"quickplay": 2.4},
    )
    giving: float = weight(
        "Further worth of any gift.", 0.0, {"quickplay": -0.16}, within=EITHER_SIGN
    )
    draw_early: float = weight(
        "Worth of a Draw action.", -0.87, {"quickplay": -1.5}, within=EITHER_SIGN
    )
    draw_late: float = weight(
        "The same, on the last turn.", 0.32, {"quickplay": -1.9}, within=EITHER_SIGN
    )
    draw_first: float = weight(
        "Further worth for each action left in which to use the card.", 0.85, {"quickplay": 0.17}
    )
    search: float = weight(
        "Hope that a Draw finds the card for a flip this turn.", 0.15, within=SHARE
    )
    strike_early: float = weight("Cost of a Status Quo Strike.", 2.8, {"quickplay": 4.6})
    strike_late: float = weight("The same, on the last turn.", 16.0, {"quickplay": 0.4})
    refresh: float = weight(
        "Worth of a Refresh, apart from the Strikes that it moves.",
        -0.3,
        {"quickplay": -1.5},
        within=EITHER_SIGN,
        formerly={"standard": 0.11, "solo": 0.11},
    )
    recycling: float = weight(
        "Further worth for each discard that it brings back.",
        0.067,
        {"quickplay": -0.19},
        within=EITHER_SIGN,
    )


PRESETS = {
    "balanced": Preset("Plays to win: builds early, cleans late, and steers round Strikes."),
    "builder": Preset(
        "Changes Practices whenever it can, and is slow to Clean Up.",
        {"building": 1.5, "cleaning": 0.6},
    ),
    "cleaner": Preset(
        "Cleans Up first, and changes only the Practices that matter most.",
        {"building": 0.9, "cleaning": 1.3},
    ),
}
