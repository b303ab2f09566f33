"""The long run: PYTHONPATH=tests python -m referee.one_earth 20000"""

import argparse
import sys
from collections import Counter
from itertools import chain, cycle

from .follower import MismatchError
from .rare_rules import RARE_RULES
from .trials import run_trial
from .variants import VARIANTS

MISMATCHES_SHOWN = 20


def rota():
    """Every fourth game plays the printed rules."""
    bent = cycle(variant for variant in VARIANTS if variant != "printed")
    while True:
        yield from ("printed", next(bent), next(bent), next(bent))


def report(seen, mismatches):
    games, steps = seen.pop("games", 0), seen.pop("steps", 0)
    for rule in sorted({*seen, *chain(*RARE_RULES.values())}):
        print(f"{seen[rule]:>10,}  {rule}")
    print(f"{games:,} games of {steps:,} steps agreed; {mismatches:,} did not.")


def main():
    parser = argparse.ArgumentParser(
        prog="python -m referee.one_earth", description="Referee many games of One Earth."
    )
    parser.add_argument("games", type=int)
    parser.add_argument("--first", type=int, default=0, help="the number of the first game")
    parser.add_argument("--variant", choices=VARIANTS, help="play only this one")
    asked = parser.parse_args()

    seen, mismatches = Counter(), 0
    variants = cycle([asked.variant]) if asked.variant else rota()
    for game, variant in zip(range(asked.first, asked.first + asked.games), variants, strict=False):
        try:
            seen += run_trial(variant, game)
        except MismatchError as mismatch:
            mismatches += 1
            if mismatches <= MISMATCHES_SHOWN:
                print(f"{mismatch}\n  To repeat it: 1 --first {game} --variant '{variant}'")
    report(seen, mismatches)
    return 1 if mismatches else 0


if __name__ == "__main__":
    sys.exit(main())
