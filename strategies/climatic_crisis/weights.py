"""What a Climatic Crisis player cares about. Scores are in dollars of their own money.

A player's care is what they would pay to be rid of one black tile, and a weight that is "in black
tiles" is multiplied by it.
"""

from ...simcore.compiled.records import Record
from ..heuristic import Preset, weight
from ..ranges import EITHER_SIGN, NOT_NEGATIVE, SHARE


class Weights(Record):
    planet: float = weight("Care at any time, times the greater of income and purify_price.", 0.92)
    danger: float = weight("Further care when the players are close to being outnumbered.", 0.2)
    stake: float = weight(
        "Further care for each $1,000 of lead over the richest rival.", 0.0, within=NOT_NEGATIVE
    )
    greed: float = weight("Share of a tile's net worth that counts in buying or selling it.", 0.97)
    expansion: float = weight("Least worth of a tile, as a multiple of the first's price.", 1.45)
    scorekeeping: float = weight(
        "How far a tile is valued by tile_worth, and not as 1.5 times the first's price.",
        1.0,
        within=SHARE,
        formerly=1.0,
    )
    reserve: float = weight(
        "Multiplies the loss expected on land that a purchase would force one to sell.",
        8.0,
        within=NOT_NEGATIVE,
        formerly=0.0,
    )
    boldness: float = weight(
        "Share of that loss which is ignored for a tile on the way to black.",
        0.97,
        within=SHARE,
        formerly=0.0,
    )
    finish: float = weight("Worth of each purification that ends the game, in black tiles.", 3.0)
    ambition: float = weight(
        "Its further worth to one who would be first, times its price.", 0.0, within=NOT_NEGATIVE
    )

    containment: float = weight("Worth of a tile fewer for a crisis to take, in black tiles.", 0.78)
    remoteness: float = weight("Worth of spending a free pick out of reach, in black tiles.", 0.85)
    approach: float = weight(
        "Worth of a tile on the way to black, in black tiles.", 0.0, within=NOT_NEGATIVE
    )
    reach: float = weight("Worth of bringing a black tile into reach, in black tiles.", 0.13)
    land: float = weight("Worth of a tile when close to being outnumbered, in black tiles.", 0.18)
    caution: float = weight("How small a lead in tiles, after the next crisis, is close.", 1.0)
    alarm: float = weight("Worth of one more tile's lead when there is none, in black tiles.", 4.5)

    charity: float = weight("How much an event's purifying counts against its other option.", 1.35)
    trees: float = weight("Worth of a tree, in black tiles.", 0.44)
    perks: float = weight(
        "Share of a perk's worth that counts in saving up for it.", 0.5, within=SHARE
    )
    impatience: float = weight("How fast that fades with each turn of saving still to come.", 0.2)
    generosity: float = weight(
        "Worth of $1 to an opponent who spends what they have.", 0.79, within=EITHER_SIGN
    )
    suspicion: float = weight("How fast that fades as the opponent's hoard grows.", 1.76)
    prudence: float = weight("Further worth of each $1 that would meet a Boss Event's bill.", 0.66)
    trust: float = weight(
        "Belief that opponents will not punish, where they need not.", 0.67, within=SHARE
    )
    severity: float = weight(
        "Readiness to punish, as a multiple of a red token's money.", 0.08, within=EITHER_SIGN
    )
    rivalry: float = weight("Worth of each $1 of net worth that a richer rival loses.", 0.05)


PRESETS = {
    "balanced": Preset("Plays for the shared win and to be richest in it."),
    "cooperator": Preset(
        "Spends all it has on reaching and purifying black tiles, shares, and seldom punishes.",
        {
            "planet": 2.0,
            "greed": 0.4,
            "scorekeeping": 0.0,
            "boldness": 0.0,
            "expansion": 0.6,
            "containment": 0.3,
            "remoteness": 0.2,
            "approach": 0.8,
            "land": 0.8,
            "caution": 5.0,
            "charity": 1.0,
            "perks": 0.4,
            "generosity": 1.0,
            "suspicion": 0.5,
            "trust": 1.0,
            "severity": -0.5,
            "rivalry": 0.0,
        },
    ),
    "free-rider": Preset(
        "Takes every selfish option, and helps only with what it can spare while far richest.",
        dict.fromkeys(["planet", "danger", "expansion", "generosity", "trust"], 0.0)
        | {"stake": 1.0, "greed": 1.0, "ambition": 5.0, "rivalry": 1.0},
    ),
}
