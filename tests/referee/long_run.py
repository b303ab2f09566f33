"""The command that referees many games, and counts the rare rules that they reached."""

import argparse
from collections import Counter
from itertools import chain, cycle

from .following import MismatchError

MISMATCHES_SHOWN = 20


def main(package, run_trial, variants, rare_rules):
    """`run_trial(variant, game)` follows one game. `rare_rules` lists rules by variant."""
    parser = argparse.ArgumentParser(prog=f"python -m {package}", description="Referee many games.")
    parser.add_argument("games", type=int)
    parser.add_argument("--first", type=int, default=0, help="the number of the first game")
    parser.add_argument("--variant", choices=variants, help="play only this one")
    asked = parser.parse_args()

    seen, mismatches = Counter(), 0
    rota = cycle([asked.variant]) if asked.variant else _rota(variants)
    for game, variant in zip(range(asked.first, asked.first + asked.games), rota, strict=False):
        try:
            seen += run_trial(variant, game)
        except MismatchError as mismatch:
            mismatches += 1
            if mismatches <= MISMATCHES_SHOWN:
                print(f"{mismatch}\n  To repeat it: 1 --first {game} --variant '{variant}'")
    _report(seen, rare_rules, mismatches)
    return 1 if mismatches else 0


def _rota(variants):
    """Every fourth game plays the printed rules."""
    bent = cycle(variant for variant in variants if variant != "printed")
    while True:
        yield from ("printed", next(bent), next(bent), next(bent))


def _report(seen, rare_rules, mismatches):
    games, steps = seen.pop("games", 0), seen.pop("steps", 0)
    for rule in sorted({*seen, *chain(*rare_rules.values())}):
        print(f"{seen[rule]:>10,}  {rule}")
    print(f"{games:,} games of {steps:,} steps agreed; {mismatches:,} did not.")
