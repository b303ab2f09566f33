"""Games go on until what is looked for has come up, so no test leans on one seed's deal."""

from collections import Counter

MOST_GAMES = 300


def rules_never_reached(run_trial, variant, wanted, fewest_games):
    seen, wanted = Counter(), set(wanted)
    for game in range(MOST_GAMES):
        if game >= fewest_games and wanted <= set(seen):
            break
        seen += run_trial(variant, game)
    return wanted - set(seen)
