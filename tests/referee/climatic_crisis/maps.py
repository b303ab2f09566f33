"""Maps that try the edges: holes, thin strips, crowds and the largest size."""

import random

LARGEST_SIDE = 30

HOLES = """
// Uneven starts, an island and an indented row.
1 1 . - . . 2 2
 1 . . - # . . 2

. . # . . - . .   // a note after a row
- - . # . . - -
. 4 . . - . 3 -
4 4 - . . 3 - .
"""
CROWDED = """
1 1 1 2 2 2
1 1 2 1 2 2
4 1 . # 3 2
4 4 # . 3 3
4 4 4 3 3 3
"""
SMALL = """
1 . 2
. # .
4 . 3
"""
ROW = "1 . 3 . # # . 4 . 2\n"
COLUMN = ROW.replace(" ", "\n")


def scattered(seed, height, width):
    """Everything lies anywhere, so that holes and owners meet every edge."""
    chance = random.Random(seed)
    symbols = [*"1234#", *chance.choices("1234#-.", [2, 2, 2, 2, 2, 4, 14], k=height * width - 5)]
    chance.shuffle(symbols)
    rows = (symbols[start : start + width] for start in range(0, len(symbols), width))
    return "".join(f"{' '.join(row)}\n" for row in rows)


def any_size(seed):
    chance = random.Random(seed)
    return scattered(seed, chance.randint(2, 9), chance.randint(3, 9))


def largest(seed):
    return scattered(seed, LARGEST_SIDE, LARGEST_SIDE)
