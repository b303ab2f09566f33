"""What One Earth's fields stand for, to a player that learns."""

from ...contract.meanings import Meanings
from .state import Do

MEANINGS = Meanings(
    per_seat=(
        *("currency", "prosperity", "emissions", "income_change", "tokens", "power_uses"),
        *("technologies_funded", "policies_funded", "resolutions_backed", "sector_projects"),
        *("promised", "promises_kept", "promises_broken", "arrival", "won", "pyrrhic", "blamed"),
        *("spare_uses", "meeting.votes_for", "motion.bids", "motion.contributions"),
    ),
    seats=("first_player", "active", "sanctioned", "turn.donor", "meeting.accused"),
    seat_sets=(
        *("waiting", "immune", "turn.asked", "motion.backers"),
        *("mandatory_aid.donors", "mandatory_aid.recipients", "mandatory_aid.owed"),
    ),
    bit_sets=("levies", "colonies", "criticals_drawn", "turn.promise", "promised"),
    labels=("final_round", "event", "turn.technology", "motion.resolution", "motion.technology"),
    ignored=(
        *("market", "holdings", "technologies", "policies_left", "starting_project", "next_step"),
        *("standing", "backers", "warnings_drawn", "turn.project"),
        *("general.drawn", "general.played", "general.card"),
    ),
    seat_actions=(Do.ASK, Do.NOMINATE, Do.SHARE, Do.PAY),
    amount_actions=(Do.AMOUNT,),
)
