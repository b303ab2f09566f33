"""What a Climatic Crisis player cares about. Scores are in dollars of their own money.

A player's care is what they would pay to be rid of one black tile. Weights that are "in black
tiles" are multiplied by it.
"""

from ...simcore.compiled.records import Record
from ..heuristic import Preset, weight


class Weights(Record):
    planet: float = weight("Care at any time, as a multiple of the price of purifying.", 2.0)
    danger: float = weight("Further care when the players are close to being outnumbered.", 0.0)
    stake: float = weight("Further care for each $1,000 of lead over the richest rival.", 0.0)
    greed: float = weight("Share of a tile's net worth that counts in buying or selling it.", 0.3)
    finish: float = weight("Worth of purifying the last black tiles, in black tiles.", 2.0)
    ambition: float = weight("Further worth of that to a player who would then be first.", 0.0)

    containment: float = weight(
        "Worth of one tile fewer for a crisis to take, in black tiles.", 0.3
    )
    remoteness: float = weight("Worth of spending a free pick out of reach, in black tiles.", 0.2)
    reach: float = weight("Worth of bringing a black tile into reach, in black tiles.", 0.2)
    approach: float = weight("Worth of a step towards black tiles, in black tiles.", 0.8)
    land: float = weight("Worth of a tile when close to being outnumbered, in black tiles.", 0.8)
    caution: float = weight("How small a lead in tiles, after the next crisis, is close.", 5.0)
    alarm: float = weight(
        "Further worth of a tile or purification when outnumbered, likewise.", 2.0
    )
    charity: float = weight("Share of an event's purifying that counts against its money.", 0.8)
    trees: float = weight("Worth of a tree, in black tiles.", 0.5)
    perks: float = weight("Share of a perk's worth that counts in saving up for it.", 0.2)

    generosity: float = weight("Worth of $1 to an opponent who spends what they have.", 1.0)
    suspicion: float = weight("How fast that fades as the opponent's hoard grows.", 0.5)
    prudence: float = weight("Further worth of each $1 that would meet a Boss Event's bill.", 0.5)
    trust: float = weight("Belief that opponents will not punish, where they need not.", 0.0)
    severity: float = weight("Readiness to punish, as a multiple of a red token's money.", -0.5)
    rivalry: float = weight("Worth of each $1 of net worth that a richer rival loses.", 0.0)


PRESETS = {
    "balanced": Preset("Plays for the shared win and to be richest in it."),
    "cooperator": Preset("Spends everything on reaching and purifying black tiles."),
    "free-rider": Preset(
        "Hoards, buys only tiles that add to its net worth, and purifies only to finish first.",
        dict.fromkeys(
            ["planet", "danger", "stake", "generosity", "perks", "trust", "severity"], 0.0
        )
        | {"greed": 1.0, "ambition": 5.0, "rivalry": 1.0},
    ),
}
