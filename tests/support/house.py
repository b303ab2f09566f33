"""Positions built by hand under house rules, and played through the compiled steps."""

from pathlib import Path

from tippingpoint.simcore.compiled.records import copy_of
from tippingpoint.simcore.contract.actions import Options, card_of, kind_of, number_of, target_of
from tippingpoint.simcore.contract.views import card_names
from tippingpoint.simcore.engine.match import Match, Playthrough
from tippingpoint.simcore.rules.loading import load_rules
from tippingpoint.simcore.rules.values import spelling
from tippingpoint.simcore.usercode.plain import plain_python
from tippingpoint.strategies.lineup import line_up

EXAMPLES = Path(__file__).parents[2] / "examples" / "house_rules"


def rule_file(folder, game, source, name="rule"):
    path = folder / f"{name}.py"
    header = f"from tippingpoint.simcore.house import {game.replace('-', '_')} as game\n"
    path.write_text(header + source, "utf-8")
    return path


class Position:
    """A game as set-up leaves it. The rules run as plain Python, to save compiling each."""

    def __init__(self, game, house, *changes, strategy="balanced", roles=(), **table):
        self.rules = load_rules(game, house=house, changes=changes, **table)
        with plain_python():
            match = Match(self.rules, line_up(self.rules, strategy), 0, roles)
            self.playthrough = Playthrough(match, 0)
        self.state, self.narrator = self.playthrough.state, self.rules.game.narrator(self.rules)
        self.cards, self.told = card_names(self.rules, list(self.rules.game.decks)), []

    def set(self, **fields):
        for name, value in fields.items():
            if isinstance(value, list):
                getattr(self.state, name)[: len(value)] = value
            else:
                setattr(self.state, name, value)
        return self

    def __getattr__(self, name):
        value = getattr(self.state, name)
        return value if isinstance(value, int) else value[: self.rules.players]

    def named(self, action):
        """The kind of an action, and its card's name or else its number."""
        kind, card = self.rules.game.actions(kind_of(action)), card_of(action) or target_of(action)
        return spelling(kind), self.cards[card] if card else number_of(action)

    @property
    def legal(self):
        options = Options()
        self.rules.game.entries["legal"](self.state, self.rules.record, options)
        return {self.named(action): action for action in options.actions[: options.count]}

    def options(self, kind):
        return [detail for found, detail in self.legal if found == kind]

    def _apply(self, action):
        before = copy_of(self.state)
        self.playthrough.apply(action)
        self.told.append(self.narrator.step(before, action, self.state))

    def do(self, kind, detail=0):
        """Take an action, and let the rules do all that follows from it at once."""
        self._apply(self.legal[kind, detail])
        while not self.state.end and ("house-rule", 0) in self.legal:
            self._apply(self.legal["house-rule", 0])
        return self

    def until(self, kind, passing=()):
        """Take forced steps, and any of the kinds in `passing`, until `kind` can be chosen."""
        while not self.state.end and not self.options(kind):
            legal = self.legal
            (step,) = legal if len(legal) == 1 else [each for each in legal if each[0] in passing]
            self.do(*step)
        return self

    def choice(self):
        return self.named(self.playthrough.choose())

    @property
    def story(self):
        return "\n".join(self.told)

    @property
    def winners(self):
        return [seat for seat, has_won in enumerate(self.playthrough.outcome().win) if has_won]
