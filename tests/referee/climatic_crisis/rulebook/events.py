"""Player Events and Boss Events."""

from . import picks
from .debts import can_raise, charge
from .questions import ask
from referee.protocol import Move

SKIP = Move("skip event")


def options_on(name, face):
    return {
        Move("option", (name, side)): [
            face[f"{side}_{column}"] for column in ("effect", "money", "tiles")
        ]
        for side in ("first", "second")
    }


def player_event(table):
    face = table.player_deck.draw()
    options = options_on(table.player_deck.last, face) if face else {}
    moves = []
    for move, (effect, money, tiles) in options.items():
        if is_possible(table, effect, money, tiles):
            moves.append(move)
        else:
            table.note(f"option barred: {effect}")
    move = yield from ask(table, table.active, "event", moves or [SKIP])
    if move == SKIP:
        table.note("an event is skipped")
    else:
        yield from carry_out(table, *options[move])


def is_possible(table, effect, money, tiles):
    player = table.active
    match effect:
        case "gain":
            return not player.banned_turns
        case "pay" | "everyone-pays":
            return can_raise(table, player, money)
        case "plant-trees":
            return len(picks.plantable(table)) >= tiles
        case "steal" | "blacken-rival":
            return len(picks.exposed_rival_tiles(table)) >= tiles
    return True


def carry_out(table, effect, money, tiles):
    table.note(f"option: {effect}")
    match effect:
        case "gain":
            table.gain(table.active, money)
        case "everyone-gains":
            hand_out(table, table.clockwise(), money)
        case "opponents-gain":
            hand_out(table, table.opponents(), money)
        case "pay":
            yield from charge(table, [table.active], money)
        case "everyone-pays":
            yield from charge(table, table.clockwise(), money)
        case "opponents-pay":
            yield from charge(table, table.opponents(), money)
        case "purify":
            yield from picks.purify_anywhere(table, tiles)
        case "plant-trees":
            yield from picks.plant_trees(table, tiles)
        case "steal":
            yield from picks.steal(table, tiles)
        case "blacken-rival":
            yield from picks.blacken_rival(table, tiles)
        case "skip-boss":
            table.boss_is_skipped = True
        case _:
            raise NotImplementedError(effect)


def boss_event(table):
    if table.boss_is_skipped:
        table.note("the Boss is skipped")
        table.boss_is_skipped = False
        return
    face = table.boss_deck.draw()
    if face is None:
        return
    table.note(f"boss: {face['effect']}")
    match face["effect"]:
        case "everyone-gains":
            hand_out(table, table.clockwise(), face["money"])
        case "everyone-pays":
            yield from charge(table, table.clockwise(), face["money"])
        case "blacken":
            yield from picks.blacken_for_the_boss(table, face["tiles"])
        case "raise-counter":
            table.counter += face["steps"]
        case "lower-counter":
            table.note("the counter stops at 0", face["steps"] > table.counter)
            table.counter = max(0, table.counter - face["steps"])
        case effect:
            raise NotImplementedError(effect)


def hand_out(table, players, money):
    for player in players:
        table.gain(player, money)
