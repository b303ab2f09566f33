"""1 and 2-Player Games: the General's turn."""

from .endings import check_endings, start_final_round
from referee.protocol import FoulError, automatic


def take_generals_turn(table):
    yield from automatic("generals turn")
    general, rules = table.general, table.rules
    general.card = card = draw_automa(table)
    if card:
        discard_projects(table, card)
        discard_at_random(table, "technologies", table.technologies, card.technologies)
        discard_at_random(table, "policies", table.policies, card.policies)
        if rules.mode == "solo":
            table.move_global_emissions(card.solo_emissions)
            general.prosperity += card.solo_prosperity
        else:
            table.move_global_emissions(card.two_player_emissions)
        check_endings(table, "the General", [])
    if not general.face_down and rules.automa_exhausted == "game-ends":
        start_final_round(table, "automa", "the General")


def draw_automa(table):
    general = table.general
    if not general.face_down and table.rules.automa_exhausted == "reshuffle-last-tier":
        last_tier = max((card.tier for card in general.played), default=None)
        general.face_down = [card for card in general.played if card.tier == last_tier]
        table.note("general: last tier reshuffled", general.face_down)
    if not general.face_down:
        table.note("general: no card to play")
        return None
    top_tier = min(card.tier for card in general.face_down)
    drawn = table.dealer.automa_drawn()
    for card in general.face_down:
        if card.tier == top_tier and (card.name, card.copy) in drawn:
            general.face_down.remove(card)
            if card not in general.played:
                general.played.append(card)
            return card
    raise FoulError(f"a face-down Automa card of tier {top_tier} was due, but none was drawn")


def discard_projects(table, card):
    table.note("general: one slot named twice", card.first_slot == (card.second_slot or 0))
    for number in dict.fromkeys(filter(None, (card.first_slot, card.second_slot))):
        slot = number - 1
        if slot >= len(table.market):
            table.note("general: a slot beyond the market")
        elif table.market[slot] is None:
            table.note("general: an empty slot")
        else:
            table.note("general: discards a Project")
            table.general.projects.append(table.market[slot])
            table.box.append(table.market[slot])
            table.refill(slot)


def discard_at_random(table, deck, cards, count):
    table.note(f"general: too few {deck}", count > len(cards))
    for _ in range(min(count, len(cards))):
        table.note(f"general: discards {deck}")
        name = table.dealer.missing_from(deck, [card.name for card in cards])
        cards.remove(next(card for card in cards if card.name == name))
