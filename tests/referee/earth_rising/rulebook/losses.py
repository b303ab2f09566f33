"""Taking a Practice off the board, and the tokens that this costs."""

from .components import INNOVATOR, TOKENS
from .questions import pick


def remove_practice(table, counter):
    sector = table.sectors[counter.card.sector]
    owner = sector.character
    sector.lift(counter)
    cost = table.bonus(owner) if counter.is_sustainable else 0
    if counter.token:
        table.note(f"{TOKENS[counter.token]}: leaves with its Practice")
    if owner == INNOVATOR:
        table.note("Start-Up: lost", cost and table.start_ups)
        table.start_ups = max(0, table.start_ups - cost)
    elif owner in table.tokens_owed and cost:
        paid = counter.token == owner
        table.note("Regeneration: pays for its own Practice", paid)
        table.tokens_owed[owner] += cost - paid


def give_up_tokens(table):
    for owner, owed in table.tokens_owed.items():
        for _ in range(min(owed, len(table.marked_by(owner)))):
            marked = [counter.card for counter in table.marked_by(owner)]
            card = yield from pick(table, "lose token", "lose token", marked, owner)
            table.counter_of(card).token = None
            table.note(f"{TOKENS[owner]}: lost")
        table.tokens_owed[owner] = 0
