"""What happens to the table, and to each side, as free riders take the co-operators' seats."""

from collections.abc import Sequence
from functools import cached_property

from .....simcore.errors import listed
from ...findings import TOLERANCE, Finding
from ...intervals import Estimate
from ...wording import percent
from ..answer import Rows, columns
from ..measured import Measured
from .contrasts import Contrast, advice, at_most
from .tables import games_won, survival, wins_a_game, with_span

_ORDINALS = "first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth"


class Commons:
    """`tables` are in order of their number of free riders, from none to all."""

    def __init__(self, arms: Sequence[Measured], cooperator: str, free_rider: str) -> None:
        by_riders = {arm.tags["free_riders"]: arm for arm in arms}
        self.tables = [by_riders[riders] for riders in range(arms[0].players + 1)]
        self.cooperator, self.free_rider = cooperator, free_rider
        # Each switch, and the table's survival and a player's wins from one end to the other.
        self._tests = arms[0].players + 2

    @property
    def survival(self) -> list[Estimate]:
        return [survival(arm).plain for arm in self.tables]

    def wins(self, side: str) -> list[Estimate]:
        return [
            wins_a_game(arm, side).plain if side in arm.tags["seats"] else Estimate()
            for arm in self.tables
        ]

    def _turning_selfish(self, before: Measured, after: Measured) -> Contrast:
        selfish, loyal = wins_a_game(after, self.free_rider), wins_a_game(before, self.cooperator)
        return Contrast(selfish, loyal, self._tests, TOLERANCE)

    @cached_property
    def switches(self) -> list[Contrast]:
        """What a co-operator gains by becoming the first free rider, the second, and so on."""
        return list(map(self._turning_selfish, self.tables, self.tables[1:]))

    def rows(self) -> Rows:
        sides = zip(self.wins(self.cooperator), self.wins(self.free_rider), strict=True)
        return [
            {
                "variant": arm.number,
                "free_riders": riders,
                "games": arm.games,
                **columns("survival", survival(arm).plain),
                **columns("games_won", games_won(arm).plain),
                **columns("cooperator_wins", loyal),
                **columns("free_rider_wins", selfish),
                **(self.switches[riders - 1].row() if riders else {}),
            }
            for riders, (arm, (loyal, selfish)) in enumerate(zip(self.tables, sides, strict=True))
        ]

    def _those(self, verdict: str) -> str:
        """As in "the second and third"."""
        places = [_ORDINALS[at] for at, each in enumerate(self.switches) if each.verdict == verdict]
        return f"the {listed(places)}" if places else ""

    def findings(self) -> list[Finding]:
        first, found = self.switches[0], []
        if first.verdict in ("higher", "lower"):
            pays = "pays" if first.verdict == "higher" else "does not pay"
            text = (
                f"Selfishness {pays} at a table of {self.cooperator} players: one who turns "
                f"{self.free_rider} goes from coming first in {with_span(first.other.plain)} of "
                f"games to {with_span(first.own.plain)}."
            )
            found.append(Finding("commons.wins", text, abs(first.plain.value)))
        none, one, everyone = (self.tables[at] for at in (0, 1, -1))
        cost = Contrast(survival(everyone), survival(none), self._tests, TOLERANCE)
        if cost.verdict in ("higher", "lower"):
            text = (
                f"The table survives {with_span(cost.other.plain)} of games with no free rider, "
                f"{with_span(survival(one).plain)} with one, and {with_span(cost.own.plain)} when "
                "all ride free."
            )
            all_turn = self._turning_selfish(none, everyone)
            if first.verdict == "higher" and cost.verdict == all_turn.verdict == "lower":
                text += (
                    " That is a tragedy of the commons: what pays one player leaves each with "
                    f"{percent(all_turn.own.plain.value)} of games if all do it."
                )
            found.append(Finding("commons.survival", text, abs(cost.plain.value)))
        return found

    def notes(self) -> list[str]:
        even = [each for each in self.switches if each.verdict == "even"]
        unclear = [each for each in self.switches if each.verdict == "unclear"]
        phrases = {
            "higher": "pays {}",
            "lower": "costs {}",
            "even": f"changes the wins of {{}} by at most {at_most(even) if even else ''}",
            "unclear": "is too noisy to judge for {}",
        }
        told = [
            text.format(who) for verdict, text in phrases.items() if (who := self._those(verdict))
        ]
        note = f"If the players turn {self.free_rider} one after another, it {'; it '.join(told)}."
        return [f"{note} {advice(unclear)}" if unclear else note]
