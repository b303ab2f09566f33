"""The long run: PYTHONPATH=tests python -m referee.earth_rising 2000"""

import sys

from .rare_rules import RARE_RULES
from .trials import run_trial
from .variants import VARIANTS
from referee.long_run import main

if __name__ == "__main__":
    sys.exit(main(__package__, run_trial, VARIANTS, RARE_RULES))
