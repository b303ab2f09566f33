"""What `explain` takes."""

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Annotated, ClassVar

from ...runner.request import GAMES, PLAYER_COUNT, Option, Request, command_line

if TYPE_CHECKING:
    from ....simcore.rules.ruleset import RuleSet
    from ....simcore.runs.manifest import StoredRules

VARIANT = Option("--variant", "N", "An experiment's rule set; 0 is the baseline.", int)
WHICH_TABLE = replace(PLAYER_COUNT, help="Which player count, where the folder holds several.")
ENDING = Option("--ending", "NAME", "Explain this ending, in place of losses and winners.")
WHO = Option("--who", "NAME", "A seat's number or a role: say first what it does differently.")
SAMPLE = replace(GAMES, help="How many games to watch, and to play for each experiment.")


@dataclass(frozen=True, kw_only=True)
class ExplainRequest(Request):
    """`rules` is the folder whose games are explained. They bring their players, roles and seed."""

    command: ClassVar[str] = "explain"

    variant: Annotated[int | None, VARIANT] = None
    players: Annotated[int | None, WHICH_TABLE] = None
    ending: Annotated[str | None, ENDING] = None
    who: Annotated[int | str | None, WHO] = None

    def command_line(self, rules: "RuleSet | StoredRules") -> str:
        given = {VARIANT: self.variant, ENDING: self.ending, WHO: self.who, GAMES: self.games}
        return command_line(self.command, str(self.rules), given)
