"""Ranges that training keeps a weight within."""

import math

EITHER_SIGN = -math.inf, math.inf
NOT_NEGATIVE = 0.0, math.inf
SHARE = 0.0, 1.0
# For the weight that all the others are measured in, which training leaves alone.
UNIT = 1.0, 1.0
