"""Telling a game under house rules: the game's own story, and what each rule did, by its name."""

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
from .consulting import card_in
from .reading import HouseRule, first_paragraph
from .records import (
    DELAY,
    FIRST_ADDED,
    FIRST_KIND,
    FIRST_VALUE,
    FORBID,
    MAX_DEEDS,
    REORDER,
    RESCORE,
    ROLL,
    Deed,
    Kind,
    Patch,
)
from .steps import LAY_AMOUNTS

if TYPE_CHECKING:
    from ..rules.ruleset import RuleSet
    from .building import House


def _deeds(state: Any) -> list[Deed]:
    return state.house.deeds[: min(state.house.deed_count, MAX_DEEDS)]  # type: ignore[no-any-return]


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
        return "\n".join([*lines, *self._lines(_deeds(state), state)])

    def step(self, before: Any, action: int, after: Any) -> str:
        return self._step(self._usual.step, before, action, after)

    def step_seen_by(self, seat: int, before: Any, action: int, after: Any) -> str:
        return self._step(partial(self._usual.step_seen_by, seat), before, action, after)

    def _step(self, tell: Callable[..., str], before: Any, action: int, after: Any) -> str:
        # What a rule forbids or delays holds for many steps, and is told at the first.
        known = {bytes(deed) for deed in _deeds(before) if deed.verb in (FORBID, DELAY)}  # type: ignore[call-overload]
        deeds = [deed for deed in _deeds(after) if bytes(deed) not in known]  # type: ignore[call-overload]
        lines = list(self._lines(deeds, after))
        if kind_of(action) >= FIRST_KIND:
            moved = self._hooks.markers(self._usual, before, _with_ending(after))
            return sentences(self._choice(before, action), *lines, moved)
        ended = _with_ending(after)
        ended.end = (
            PLAYING if ended.end >= FIRST_ENDING + len(self._house.base.endings) else ended.end
        )
        with self._amounts_of(before):
            usual = tell(before, action, ended)
        return "\n".join(
            filter(None, [*dict.fromkeys(self._amounts(before, action, after)), usual, *lines])
        )

    def ending(self, state: Any, outcome: Outcome) -> str:
        if state.end < FIRST_ENDING + len(self._house.base.endings):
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
        if kind >= FIRST_KIND:
            return Offer("Go on" if kind == Kind.HOUSE_RULE else self._answer(action))
        with self._amounts_of(state):
            return self._usual.offer(state, action)

    def _scores(self, outcome: Outcome) -> str:
        return f"The scores are {listed(outcome.score[: self._record.players])}."

    @contextmanager
    def _amounts_of(self, state: Any) -> Iterator[None]:
        LAY_AMOUNTS(state, self._record, True)
        try:
            yield
        finally:
            LAY_AMOUNTS(state, self._record, False)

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
        return (
            f"Asked by the house rule {asker}, {who} {answer or f'chooses {self._answer(action)}'}."
        )

    def _answer(self, action: int) -> str:
        kind, number = kind_of(action), number_of(action)
        if kind == Kind.CHOOSE_CARD:
            return self._cards[target_of(action)]
        if kind == Kind.CHOOSE_PLAYER:
            return self._word("player", number)
        return str(number) if kind == Kind.CHOOSE_NUMBER else "Yes" if kind == Kind.AGREE else "No"

    def _lines(self, deeds: list[Deed], state: Any) -> Iterator[str]:
        for place, name in enumerate(self._house.names):
            own = [deed for deed in deeds if deed.rule == place]
            told = [self._told(deed, state) for deed in own if deed.verb != FORBID]
            told += dict.fromkeys(self._told(deed, state) for deed in own if deed.verb == FORBID)
            if told:
                yield f"House rule {name}: {'; '.join(told)}."
        if state.house.deed_count > MAX_DEEDS:
            yield f"The house rules did {state.house.deed_count - MAX_DEEDS} more such things."

    def _told(self, deed: Deed, state: Any) -> str:
        if deed.verb == ROLL:
            return f"a die of {deed.amount} sides shows {deed.done}"
        if deed.verb == FORBID:
            card = f" ({self._cards[card_in(deed.amount)]})" if card_in(deed.amount) else ""
            return f"the player may not {self._game.action_title(kind_of(deed.amount))}{card}"
        if deed.verb == DELAY:
            return f"this ending must wait: {self._game.all_endings[deed.amount - 1].label}"
        if deed.verb == RESCORE:
            return f"{self._word('player', deed.player)} scores {deed.done}, not {deed.amount}"
        if deed.verb == REORDER:
            order = state.house.order[: state.house.order_size]
            return f"the order of play is {listed(self._word('player', who) for who in order)}"
        verb = self._hooks.verbs[deed.verb]
        words: dict[str, Any] = {"amount": deed.amount, "done": deed.done}
        for name in set(verb.arguments) - {"amount", "card"}:
            words[name] = self._word("player" if name == "other" else name, getattr(deed, name))
        card_id = deed.card if "card" in verb.arguments else deed.done
        return verb.told.format(**words, card=self._cards.get(card_id))
