"""The narrator of a game under house rules, which adds what each rule did to the game's own."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import TYPE_CHECKING, Any

from ..compiled.records import copy_of
from ..contract.actions import NO_CARD, kind_of, number_of, target_of
from ..contract.phrases import player, sentences
from ..contract.records import FIRST_ENDING, PLAYING, Outcome
from ..contract.scene import Offer, Scene
from ..contract.views import card_names
from ..errors import listed
from ..rules.values import in_words
from ..usercode.plugins import first_paragraph
from .reading import HouseRule
from .records import (
    DELAY,
    FIRST_ADDED,
    FIRST_KIND,
    FIRST_VALUE,
    FORBID,
    MAX_LOGGED,
    REORDER,
    RESCORE,
    ROLL,
    Kind,
    Patch,
    VerbCall,
)
from .steps import SET_AMOUNTS
from .workspace import card_in

if TYPE_CHECKING:
    from ..rules.ruleset import RuleSet
    from .building import House


def _log(state: Any) -> list[VerbCall]:
    return state.house.log[: min(state.house.log_count, MAX_LOGGED)]  # type: ignore[no-any-return]


def _with_ending(state: Any) -> Any:
    """As the game itself left it, before its ending was held back for the rules."""
    state = copy_of(state)
    state.end = state.end or state.house.ending
    return state


class Narrator:
    def __init__(self, house: "House", rules: "RuleSet") -> None:
        self._house, self._hooks, self._game = house, house.hooks, rules.game
        self._record, self._usual = rules.record, house.base.narrator(rules)
        self._cards = card_names(rules, list(rules.game.decks))
        self._names = {hook.number: name for name, hook in house.hooks.by_name.items()}

    def setup(self, state: Any) -> str:
        rules = (f"House rule {each.name}: {each.description}" for each in self._house.rules)
        lines = [*(line.rstrip(": ") for line in rules), self._usual.setup(state)]
        return "\n".join([*lines, *self._lines(_log(state), state)])

    def step(self, before: Any, action: int, after: Any) -> str:
        return self._step(self._usual.step, before, action, after)

    def step_seen_by(self, seat: int, before: Any, action: int, after: Any) -> str:
        return self._step(partial(self._usual.step_seen_by, seat), before, action, after)

    def _step(self, tell: Callable[..., str], before: Any, action: int, after: Any) -> str:
        # What a rule forbids or delays holds for many steps, and is told at the first.
        known = {bytes(call) for call in _log(before) if call.verb in (FORBID, DELAY)}  # type: ignore[call-overload]
        calls = [call for call in _log(after) if bytes(call) not in known]  # type: ignore[call-overload]
        lines = list(self._lines(calls, after))
        if kind_of(action) >= FIRST_KIND:
            moved = self._hooks.markers(self._usual, before, _with_ending(after))
            return sentences(self._choice(before, action), *lines, moved)
        ended = _with_ending(after)
        if self._is_added(ended.end):
            ended.end = PLAYING
        with self._amounts_of(before):
            usual = tell(before, action, ended)
        return "\n".join(
            filter(None, [*dict.fromkeys(self._amounts(before, action, after)), usual, *lines])
        )

    def ending(self, state: Any, outcome: Outcome) -> str:
        if not self._is_added(state.end):
            with self._amounts_of(state):
                usual = self._usual.ending(state, outcome)
            return sentences(usual, self._scores(outcome) if state.house.has_new_scores else "")
        ending = self._game.all_endings[state.end - 1]
        rule = next(rule for rule in self._house.rules if ending.name in rule.endings)
        winners = [player(seat) for seat, has_won in enumerate(outcome.win) if has_won]
        verdict = f"The win goes to {listed(winners)}." if winners else "Nobody wins."
        cause = f"House rule {rule.name} ends the game: {ending.label}."
        return sentences(cause, verdict, self._scores(outcome))

    def snapshot(self, state: Any) -> dict[str, Any]:
        words = state.house.counters.words
        counters = {
            name: words[at.start : at.stop] if self._house.counters[name].per_seat else words[at[0]]
            for name, at in self._house.counter_words.items()
        }
        return self._usual.snapshot(state) | ({"counters": counters} if counters else {})

    def scene(self, state: Any) -> Scene:
        with self._amounts_of(state):
            return self._usual.scene(state)

    def question(self, state: Any) -> str:
        if state.house.question.count:
            rule = self._house.rules[state.house.rule]
            return sentences(f"The house rule {rule.name} asks you to choose.", rule.description)
        with self._amounts_of(state):
            return "" if state.house.ready else self._usual.question(state)

    def offer(self, state: Any, action: int) -> Offer:
        kind = kind_of(action)
        if kind >= FIRST_ADDED:
            name, added = list(self._house.actions.items())[kind - FIRST_ADDED]
            return Offer(in_words(name).capitalize(), first_paragraph(added.effect))
        if kind == Kind.HOUSE_RULE:
            return Offer("Go on")
        if kind >= FIRST_KIND:
            answer = self._answer(state, action)
            return Offer(answer, tile=answer if state.house.question.is_for_place else "")
        with self._amounts_of(state):
            return self._usual.offer(state, action)

    def _is_added(self, end: int) -> bool:
        return end >= FIRST_ENDING + len(self._house.base.endings)

    def _scores(self, outcome: Outcome) -> str:
        return f"The scores are {listed(outcome.score[: self._record.players])}."

    @contextmanager
    def _amounts_of(self, state: Any) -> Iterator[None]:
        SET_AMOUNTS(state, self._record, True)
        try:
            yield
        finally:
            SET_AMOUNTS(state, self._record, False)

    def _word(self, kind: str, number: int) -> str:
        return self._hooks.words[kind](self._record, number)

    def _amounts(self, before: Any, action: int, after: Any) -> Iterator[str]:
        for patch in before.house.patches.items[: before.house.patches.count]:
            if self._is_used(patch, before, action, after):
                rules = listed(n for at, n in enumerate(self._house.names) if patch.rules >> at & 1)
                of_card = f" of {self._cards[patch.card]}" if patch.card else ""
                yield (
                    f"House rule {rules}: {self._names[patch.hook]}{of_card} is "
                    f"{patch.printed + patch.change}, not {patch.printed}."
                )

    def _is_used(self, patch: Patch, before: Any, action: int, after: Any) -> bool:
        if patch.hook < FIRST_VALUE:
            return patch.card in (NO_CARD, card_in(action), after.house.last_card)
        cue = self._hooks.values[self._names[patch.hook]]
        is_a_kind = type(cue) is self._house.base.actions
        return bool(cue == (kind_of(action) if is_a_kind else before.phase))

    def _rule_of(self, added: str) -> HouseRule:
        return next(rule for rule in self._house.rules if added in rule.actions)

    def _choice(self, before: Any, action: int) -> str:
        kind, who = kind_of(action), player(before.seat)
        if kind == Kind.HOUSE_RULE:
            return ""
        if kind >= FIRST_ADDED:
            name = list(self._house.actions)[kind - FIRST_ADDED]
            return f"{who} takes the action {name}, from the house rule {self._rule_of(name).name}."
        answer = {Kind.AGREE: "agrees", Kind.DECLINE: "declines"}.get(Kind(kind))
        asker = self._house.names[before.house.rule]
        answer = answer or f"chooses {self._answer(before, action)}"
        return f"Asked by the house rule {asker}, {who} {answer}."

    def _answer(self, state: Any, action: int) -> str:
        kind, number = kind_of(action), number_of(action)
        if kind == Kind.CHOOSE_CARD:
            return self._cards[target_of(action)]
        if kind == Kind.CHOOSE_PLAYER:
            return self._word("player", number)
        if kind != Kind.CHOOSE_NUMBER:
            return "Yes" if kind == Kind.AGREE else "No"
        if self._hooks.choose_place and state.house.question.is_for_place:
            return self._word(self._hooks.choose_place.__name__.removeprefix("choose_"), number)
        return str(number)

    def _lines(self, calls: list[VerbCall], state: Any) -> Iterator[str]:
        for place, name in enumerate(self._house.names):
            own = [call for call in calls if call.rule == place]
            told = [self._call_text(call, state) for call in own if call.verb != FORBID]
            bans = (self._call_text(call, state) for call in own if call.verb == FORBID)
            told += dict.fromkeys(bans)
            if told:
                yield f"House rule {name}: {'; '.join(told)}."
        if state.house.log_count > MAX_LOGGED:
            yield f"The house rules did {state.house.log_count - MAX_LOGGED} more such things."

    def _call_text(self, call: VerbCall, state: Any) -> str:
        if call.verb == ROLL:
            return f"a die of {call.amount} sides shows {call.done}"
        if call.verb == FORBID:
            card = f" ({self._cards[card_in(call.amount)]})" if card_in(call.amount) else ""
            return f"the player may not {self._game.action_title(kind_of(call.amount))}{card}"
        if call.verb == DELAY:
            return f"this ending must wait: {self._game.all_endings[call.amount - 1].label}"
        if call.verb == RESCORE:
            return f"{self._word('player', call.player)} scores {call.done}, not {call.amount}"
        if call.verb == REORDER:
            order = state.house.order[: state.house.order_size]
            return f"the order of play is {listed(self._word('player', who) for who in order)}"
        verb = self._hooks.verbs[call.verb]
        words: dict[str, Any] = {"amount": call.amount, "done": call.done}
        for name in set(verb.arguments) - {"amount", "card"}:
            words[name] = self._word("player" if name == "other" else name, getattr(call, name))
        card_id = call.card if "card" in verb.arguments else call.done
        return verb.replay_text.format(**words, card=self._cards.get(card_id))
