"""A game of Climatic Crisis in plain words."""

from collections.abc import Iterable
from typing import Any

from ...contract.actions import kind_of, number_of
from ...contract.phrases import bracketed, grouped, moves, player, sentences
from ...contract.records import PLAYING, STALLED, Outcome
from ...contract.scene import Offer, Scene
from ...errors import listed
from ...rules.ruleset import RuleSet
from .board import BLACK, tile_name
from .cards import BossEffect, Effect, Option
from .endings import net_worth
from .events import can_complete
from .picture import LEGEND, picture, symbols, trees
from .presenting import offer, question, scene
from .rotation import is_crisis_due
from .rules import Rules
from .state import NO_EVENT, PARDONED, Do, End, Perk, Phase, Punishment, State
from .tiles import holder_of, player_tiles
from .turn import next_tile_price

_OPTIONS = {
    Effect.GAIN: "gain {money}",
    Effect.EVERYONE_GAINS: "everyone gains {money}",
    Effect.OPPONENTS_GAIN: "each opponent gains {money}",
    Effect.PAY: "pay {money}",
    Effect.EVERYONE_PAYS: "everyone pays {money}",
    Effect.OPPONENTS_PAY: "each opponent pays {money}",
    Effect.PURIFY: "purify {tiles} anywhere",
    Effect.PLANT_TREES: "plant trees on {tiles}",
    Effect.STEAL: "steal {tiles}",
    Effect.BLACKEN_RIVAL: "blacken {tiles} of opponents",
    Effect.SKIP_BOSS: "skip this rotation's Boss Event",
}
_PICKS = {
    Phase.FREE_TILE: "takes {tile} free, with a tree",
    Phase.PURIFY_ANYWHERE: "purifies {tile} free",
    Phase.PLANT_TREES: "plants a tree on {tile}",
    Phase.STEAL: "steals {tile}",
    Phase.BLACKEN_RIVAL: "turns {tile} black",
    Phase.BOSS_BLACKEN: "picks {tile} to turn black",
    Phase.FORFEIT: "takes {tile} as a forfeit",
    Phase.BLACKEN_OFFENDER: "turns {tile} black",
}
_CAUSES = {
    End.PURIFIED: "The last black tile is purified.",
    End.MAJORITY: "The agreed end has come, with more player tiles than black ones.",
    End.DRAW: "The agreed end has come, with as many player tiles as black ones: a draw.",
    End.OUTNUMBERED: "The black tiles outnumber the players'.",
    End.OVERRUN: "The whole board is black.",
    End.LANDLESS: "No player has a tile left.",
}


def _some(count: int, thing: str) -> str:
    return f"{count} {thing}{'s' * (count != 1)}"


def _those(flags: Iterable[bool]) -> str:
    return listed(player(seat) for seat, flag in enumerate(flags) if flag)


def option_text(option: Option) -> str:
    amounts = {"money": f"${option.amount}", "tiles": _some(option.amount, "tile")}
    return _OPTIONS[Effect(option.effect)].format(**amounts)


class Narrator:
    def __init__(self, rules: RuleSet) -> None:
        self.rules: Rules = rules.record
        self.names = {deck: rules.names(deck) for deck in rules.game.decks}
        self.seats = range(rules.players)

    def setup(self, state: State) -> str:
        return f"The board {LEGEND}:\n{self.table(state)}"

    def step(self, before: State, action: int, after: State) -> str:
        text = self.step_seen_by(before.seat, before, action, after)
        is_new_rotation = after.round != before.round and after.end == PLAYING
        is_told = text or before.phase == Phase.AUTOMATIC
        return f"{text}\n{self.table(after)}" if is_new_rotation and is_told else text

    def step_seen_by(self, seat: int, before: State, action: int, after: State) -> str:
        if before.phase == Phase.AUTOMATIC:
            text = self.automatic(before, Do(kind_of(action)), after)
        elif deed := self.deed(before, action, after):
            text = f"{player(before.seat)} {deed}."
        else:
            return ""
        return text and sentences(text, self.markers(before, after))

    def ending(self, state: State, outcome: Outcome) -> str:
        if state.end == STALLED:
            cause = f"The game is stopped after {_some(state.round, 'rotation')} as stalled."
        else:
            cause = _CAUSES[End(state.end)]
        verdict = "Nobody wins."
        if any(outcome.win):
            verdict = (
                f"The shared win goes to {_those(outcome.win)}, and the competitive win to "
                f"{_those(outcome.first)}, with a net worth of ${max(outcome.score)}."
            )
        return f"{cause} {verdict}\n{self.table(state)}"

    def scene(self, state: State) -> Scene:
        return scene(state, self.rules)

    def question(self, state: State) -> str:
        return question(state)

    def offer(self, state: State, action: int) -> Offer:
        kind, number = kind_of(action), number_of(action)
        if kind == Do.OPTION:
            option = self.rules.player_events[state.player_pile.row].options[number]
            return Offer(f"Option {number + 1}: {option_text(option)}")
        if kind == Do.PERK:
            return Offer(f"Redeem a perk: {self.perk(number)}")
        if kind == Do.PUNISH:
            return Offer(f"Vote to punish: {self.punishment(number)}")
        return offer(state, self.rules, action)

    def snapshot(self, state: State) -> dict[str, Any]:
        by_seat = "money", "tiles", "green_tokens", "red_tokens", "banned_turns", "turns_to_skip"
        return {
            "board": symbols(state, self.rules),
            "trees": [tile_name(tile) for tile in trees(state, self.rules)],
            "black_tiles": state.tiles[BLACK],
            "counter": state.counter,
            "crisis_prevented": state.crisis_prevented,
            **{name: getattr(state, name)[: self.rules.players] for name in by_seat},
            "net_worth": [net_worth(state, self.rules, seat) for seat in self.seats],
            "eliminated": state.eliminated[: self.rules.players],
        }

    def table(self, state: State) -> str:
        counter = f"The crisis counter is at {state.counter}."
        standings = [f"{player(seat)}: {self.standing(state, seat)}." for seat in self.seats]
        return "\n".join([picture(state, self.rules), f"{self.count(state)} {counter}", *standings])

    def count(self, state: State) -> str:
        black, owned = state.tiles[BLACK], player_tiles(state)
        return f"{_some(black, 'black tile')} against {_some(owned, 'player tile')}."

    def standing(self, state: State, seat: int) -> str:
        if state.eliminated[seat]:
            return "eliminated"
        extras = {
            _some(state.green_tokens[seat], "green token"): state.green_tokens[seat],
            _some(state.red_tokens[seat], "red token"): state.red_tokens[seat],
            f"no money for {_some(state.banned_turns[seat], 'turn')}": state.banned_turns[seat],
            f"{_some(state.turns_to_skip[seat], 'turn')} to skip": state.turns_to_skip[seat],
        }
        return (
            f"${state.money[seat]}, {_some(state.tiles[seat], 'tile')}, "
            f"net worth ${net_worth(state, self.rules, seat)}"
        ) + "".join(f", {text}" for text, count in extras.items() if count)

    def markers(self, before: State, after: State) -> str:
        """Every amount that moved, in brackets."""
        told = []
        for seat in self.seats:
            tracks = {
                "$": (before.money[seat], after.money[seat]),
                "tiles ": (before.tiles[seat], after.tiles[seat]),
                "green tokens ": (before.green_tokens[seat], after.green_tokens[seat]),
                "red tokens ": (before.red_tokens[seat], after.red_tokens[seat]),
            }
            told += grouped(player(seat), moves(tracks))
        return bracketed(told + moves({"black tiles ": (before.tiles[BLACK], after.tiles[BLACK])}))

    def automatic(self, before: State, step: Do, after: State) -> str:
        who = player(before.active)
        if step == Do.START_TURN:
            if before.turns_to_skip[before.active]:
                return f"{who} skips a turn."
            if before.banned_turns[before.active]:
                return f"{who} starts a turn under a money ban."
            earned = after.money[before.active] - before.money[before.active]
            return f"{who} starts a turn with {f'${earned} of' if earned else 'no'} income."
        if step == Do.SENTENCE:
            if before.hearing.punishment == PARDONED:
                return f"With no majority to punish, {who} keeps the red tokens."
            punishment = self.punishment(before.hearing.punishment)
            return sentences(f"{who} is punished: {punishment}.", self.die(before, after))
        if step == Do.COUNT_TILES:
            return f"The count: {self.count(before)}"
        if step == Do.BOSS_EVENT:
            return (
                "The Boss Event is skipped." if before.boss_is_skipped else self.boss_event(after)
            )
        return self.counter(before, after) if step == Do.ADVANCE_COUNTER else ""

    def die(self, before: State, after: State) -> str:
        return f"The die shows {after.die}." if after.rolls != before.rolls else ""

    def boss_event(self, after: State) -> str:
        if after.boss_pile.row == NO_EVENT:
            return "There is no Boss Event to draw."
        card = self.rules.boss_events[after.boss_pile.row]
        effect = {
            BossEffect.EVERYONE_GAINS: f"everyone gains ${card.money}",
            BossEffect.EVERYONE_PAYS: f"everyone pays ${card.money}",
            BossEffect.BLACKEN: f"black takes {_some(card.tiles, 'tile')} beside it",
            BossEffect.RAISE_COUNTER: f"the crisis counter rises to {after.counter}",
            BossEffect.LOWER_COUNTER: f"the crisis counter falls to {after.counter}",
        }[BossEffect(card.effect)]
        return f"The Boss Event is {self.names['boss_events'][after.boss_pile.row]}: {effect}."

    def counter(self, before: State, after: State) -> str:
        reaches = f"The crisis counter reaches {before.counter + self.rules.counter_per_rotation}"
        if not is_crisis_due(before, self.rules):
            return f"{reaches}."
        if before.crisis_prevented:
            return f"{reaches} and returns to 0: a perk prevents this Climate Crisis."
        felled = sorted(set(trees(before, self.rules)) - set(trees(after, self.rules)))
        saved = f"Trees are used up on {listed(map(tile_name, felled))}." if felled else ""
        return sentences(f"{reaches} and returns to 0: a Climate Crisis spreads the black.", saved)

    def punishment(self, punishment: int) -> str:
        rules = self.rules
        return {
            Punishment.TAX: f"a tax of ${rules.tax} to each opponent",
            Punishment.FORFEIT: f"{_some(rules.forfeited_tiles, 'tile')} to each opponent",
            Punishment.MONEY_BAN: f"no money for {_some(rules.money_ban_turns, 'turn')}",
            Punishment.BLACKEN: f"{_some(rules.blackened_tiles, 'tile')} turned black",
            Punishment.SKIP: f"{_some(rules.skipped_turns, 'turn')} skipped",
            Punishment.BLACKEN_ROLL: "a die roll of tiles turned black",
        }[Punishment(punishment)]

    def perk(self, perk: int) -> str:
        rotations = _some(self.rules.tree_perk_rotations, "rotation")
        return {
            Perk.TREES: f"a free tile with a tree for {rotations}",
            Perk.PREVENT_CRISIS: "the next Climate Crisis is prevented",
            Perk.CONVERT: f"{_some(self.rules.convert_perk_tiles, 'black tile')} converted",
            Perk.PURIFY_ROLL: "a die roll of tiles purified",
        }[Perk(perk)]

    def deed(self, before: State, action: int, after: State) -> str:
        """What the player to move did, after their name."""
        kind, number = Do(kind_of(action)), number_of(action)
        if kind in (Do.DRAW_EVENT, Do.OPTION, Do.SKIP_EVENT):
            return self.event(before, kind, number, after)
        if kind == Do.PERK:
            roll = f". The die shows {after.die}" if number == Perk.PURIFY_ROLL else ""
            return f"redeems a perk: {self.perk(number)}{roll}"
        if kind == Do.PUNISH:
            return f"votes to punish {player(before.active)}: {self.punishment(number)}"
        if kind == Do.PICK:
            deed = _PICKS[Phase(before.phase)].format(tile=tile_name(number))
            is_saved = before.phase == Phase.BOSS_BLACKEN and holder_of(after, number) != BLACK
            return f"{deed}, and its tree is used up instead" if is_saved else deed
        owed, cash = before.bill.owed, before.money[before.seat]
        debt = f" towards a debt of ${owed}" * (before.phase != Phase.BUY_SELL)
        return {
            Do.BUY: f"buys {tile_name(number)} for ${next_tile_price(before, self.rules)}",
            Do.SELL: f"sells {tile_name(number)}{debt}",
            Do.PURIFY: f"purifies {tile_name(number)} for ${self.rules.purify_price}",
            Do.RESCUE: f"has no land, and takes a red token and ${self.rules.rescue_money}{debt}",
            Do.GREEN_TOKEN: "buys a green token",
            Do.RED_TOKEN: "takes a red token",
            Do.PAY: f"pays ${owed}" if cash >= owed else f"owes ${owed} but has only ${cash}",
            Do.GIVE_UP: f"has no land, leaves ${owed} unpaid and is eliminated",
            Do.PARDON: f"votes not to punish {player(before.active)}",
        }.get(kind, "")

    def event(self, before: State, kind: Do, side: int, after: State) -> str:
        row = after.player_pile.row
        if row == NO_EVENT:
            return "has no Player Event to draw" if kind == Do.DRAW_EVENT else ""
        options = self.rules.player_events[row].options
        if kind == Do.DRAW_EVENT:
            face = ", or ".join(map(option_text, options))
            return f"draws {self.names['player_events'][row]}: {face}"
        if kind == Do.SKIP_EVENT:
            return "can complete neither option, and skips the event"
        is_free = can_complete(before, self.rules, options[1 - side])
        return (
            f"{'chooses' if is_free else 'has only one option open'}: {option_text(options[side])}"
        )
