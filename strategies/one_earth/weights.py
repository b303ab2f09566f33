"""What a One Earth player cares about. Scores are in points of Prosperity."""

from ...simcore.compiled.records import Record
from ..heuristic import Preset, weight


class Weights(Record):
    prosperity: float = weight("Worth of 1 Prosperity.", 1.0)
    thrift: float = weight("Worth of $1 to a player with none; it falls as they get richer.", 0.25)
    upgrades: float = weight("Share of a Project's possible upgrade that counts in advance.", 0.07)
    own_emissions: float = weight("Cost of 1 Emission of one's own.", 0.46)
    spotlight: float = weight("Cost of being the highest emitter near the critical level.", 3.48)
    planet: float = weight("Cost of 1 Global Emission at any level.", 0.01)
    danger: float = weight("Further cost of each one near or past the critical level.", 0.01)
    doom: float = weight("Further cost of each one past the level at which nobody wins.", 0.44)
    caution: float = weight("How far below the critical level counts as near it.", 1.45)
    stake: float = weight("How much more a leader cares for the planet, and a trailer less.", 0.02)
    impatience: float = weight("How fast care for the planet fades as a hoard grows.", 0.01)
    blocking: float = weight(
        "Worth of each Emission that keeps a rival from an imminent win.", 0.16
    )
    foresight: float = weight("Worth of ending the game in a win, and cost of a loss.", 100.0)
    refresh: float = weight("Hope placed in a fresh market, per Project still to fund.", 0.36)
    severity: float = weight("Readiness to vote for a Sanction.", 1.56)
    rivalry: float = weight(
        "Hostility, in votes and aid, for each point that a rival is ahead.", 0.21
    )
    trust: float = weight("Belief in a promise from someone who has broken none.", 0.05)
    honesty: float = weight("Cost of breaking one's own promise.", 0.46)
    begging: float = weight("How far below the critical level to start asking for aid.", 0.0)
    generosity: float = weight("Weight on what aid would do for the planet.", 1.0)


PRESETS = {
    "balanced": Preset("Plays to win: grows fast, and guards the planet as far as that pays."),
    "greedy": Preset(
        "Buys the most Prosperity it can, and never looks at Emissions.",
        dict.fromkeys(
            [
                "own_emissions",
                "spotlight",
                "planet",
                "danger",
                "doom",
                "blocking",
                "foresight",
                "generosity",
            ],
            0.0,
        )
        | {"honesty": 0.0, "begging": -1000.0},
    ),
    "green": Preset(
        "Buys clean, funds Policies, gives aid and keeps its word.",
        {
            "planet": 0.9,
            "danger": 1.0,
            "doom": 2.0,
            "caution": 5.0,
            "stake": 0.0,
            "blocking": 0.0,
            "generosity": 2.0,
            "honesty": 5.0,
            "severity": 2.0,
        },
    ),
    "free-rider": Preset(
        "Leaves the planet to the others, asks for aid and breaks its promises.",
        dict.fromkeys(
            ["own_emissions", "planet", "danger", "blocking", "generosity", "honesty"], 0.0
        )
        | {"doom": 0.2, "begging": 10.0},
    ),
}
