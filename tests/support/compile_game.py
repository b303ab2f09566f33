"""Put one game's compiled code in the cache."""

import sys

from tippingpoint.simcore.engine.match import Match, Playthrough
from tippingpoint.simcore.registry import game_names
from tippingpoint.simcore.rules.loading import load_rules
from tippingpoint.strategies.lineup import line_up

rules = load_rules(sys.argv[1])
match = Match(rules, line_up(rules), seed=0)
for entry in *rules.game.entries.values(), match.players[0].rate:
    entry.ready()
if sys.argv[1] == game_names()[0]:
    match.warm_up()
    playthrough = Playthrough(match, 0)
    playthrough.step()
    playthrough.outcome()
