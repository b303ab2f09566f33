"""What an Earth Rising team cares about. Scores are roughly in Strain tokens.

A weight named `_early` holds on the first turn and gives way evenly to its `_late` twin.
"""

from ...simcore.compiled.records import Record
from ..heuristic import Preset, weight


class Weights(Record):
    building: float = weight("Multiplies the worth of changing a Practice.", 1.0)
    cleaning: float = weight("Multiplies the worth of a Clean Up.", 1.0)

    strain_early: float = weight("Cost of each Strain left after this turn.", 0.4)
    strain_late: float = weight("The same, on the last turn.", 1.0)
    focus: float = weight("Cost of the square root of a sector's Strain: finish one first.", 0.5)
    danger: float = weight("Cost of the square of a sector's Strain as it nears full.", 0.1)
    forecast: float = weight("Cost of each Strain that a sector is heading for.", 0.2)
    horizon: float = weight("How many turns ahead that forecast looks.", 3.0)
    trend_early: float = weight("Cost of each Strain a turn from Practices.", 4.0)
    trend_late: float = weight("The same, on the last turn.", 0.5)
    growth: float = weight("Further cost of each Strain a turn by which a sector worsens.", 1.0)
    people_early: float = weight("Worth of lifting one of the People out of poverty.", 1.5)
    people_late: float = weight("The same, on the last turn.", 0.5)
    major_early: float = weight("Worth of a flipped Major Burden that survives the turn.", 3.0)
    major_late: float = weight("The same, on the last turn.", 10.0)
    minor_early: float = weight("Worth of a flipped Minor Burden, if the goal needs it.", 2.0)
    minor_late: float = weight("The same, on the last turn.", 10.0)
    follow_up: float = weight("Share of a flip's worth given to the cleaning that allows it.", 0.7)
    readiness: float = weight("Share of it given to leaving a sector clear for the next turn.", 0.2)
    room: float = weight("Worth of making room in a full sector.", 1.0)
    disbanding: float = weight("Further worth of disbanding any Practice.", 0.5)

    ecologist: float = weight("Worth, at the start, of raising the Ecologist's allowance.", 2.0)
    investor: float = weight("The same for the Eco Investor.", 1.0)
    activist: float = weight("The same for the Activist.", 1.0)
    politician: float = weight("The same for the Politician.", 0.3)
    climatologist: float = weight("The same for the Climatologist.", 1.0)
    innovator: float = weight("The same for the Innovator.", 1.0)
    protest: float = weight("Share of a flip's worth given to a Protest that can be used.", 0.6)
    blind_protest: float = weight("The same, when nobody holds the cards for it.", 0.2)
    peek: float = weight("Worth to the Politician of each card newly seen.", 0.7)
    look: float = weight("Worth to the Eco Investor of each extra card.", 1.0)
    burying: float = weight("Worth to the Eco Investor of putting a card underneath.", -0.5)

    thrift: float = weight("Cost of each card paid beside the one that takes effect.", 1.0)
    home_card: float = weight("Share of a card's use that counts in its own sector's hand.", 0.7)
    paired_card: float = weight("The same in another hand that can pay for it.", 0.5)
    lone_card: float = weight("The same in a hand that cannot.", 0.1)
    blocked_card: float = weight("Share of its use that counts while its sector is full.", 0.4)
    key_card: float = weight("Worth of a card that can pay for a flip which is nearly due.", 2.0)
    patience: float = weight("How much a card's worth falls for each turn that it must wait.", 0.1)
    crowding: float = weight("Cost of giving to a hand that will be over the limit.", 0.5)
    giving: float = weight("Further worth of any gift.", 0.0)
    draw_early: float = weight("Worth of a Draw action.", 1.0)
    draw_late: float = weight("The same, on the last turn.", 0.5)
    draw_first: float = weight("Further worth for each action left in which to use the card.", 0.3)
    strike_early: float = weight("Cost of a Status Quo Strike.", 5.0)
    strike_late: float = weight("The same, on the last turn.", 10.0)
    refresh: float = weight("Worth of a Refresh, apart from the Strikes that it moves.", 0.0)
    recycling: float = weight("Further worth for each discard that it brings back.", 0.0)


PRESETS = {
    "balanced": Preset("Plays to win: builds early, cleans late, and steers round Strikes."),
    "builder": Preset(
        "Changes Practices whenever it can, and is slow to Clean Up.",
        {"building": 2.0, "cleaning": 0.5},
    ),
    "cleaner": Preset(
        "Cleans Up first, and changes only the Practices that matter most.",
        {"building": 0.7, "cleaning": 1.5},
    ),
}
