"""The long run: PYTHONPATH=tests python -m referee.one_earth 5000 [--mode solo]

It plays that many games in each mode.
"""

import argparse
import sys
from functools import partial

from .rare_rules import RARE_RULES
from .trials import run_trial
from .variants import VARIANTS
from referee import long_run


def main():
    parser = argparse.ArgumentParser(add_help=False, usage=argparse.SUPPRESS)
    parser.add_argument("--mode", choices=VARIANTS)
    parser.add_argument("--variant")
    asked, sys.argv[1:] = parser.parse_known_args()
    modes = [asked.mode] if asked.mode else list(VARIANTS)
    if asked.variant:
        sys.argv += ["--variant", asked.variant]
        modes = [mode for mode in modes if asked.variant in VARIANTS[mode]] or modes

    command, status = f"{__package__} [--mode {{{','.join(VARIANTS)}}}]", 0
    for mode in modes:
        print(f"\nThe {mode} mode", flush=True)
        status |= long_run.main(command, partial(run_trial, mode), VARIANTS[mode], RARE_RULES[mode])
    return status


if __name__ == "__main__":
    sys.exit(main())
