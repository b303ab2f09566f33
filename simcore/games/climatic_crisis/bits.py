"""Two operations on a mask of tiles. `first_column` needs a mask that is not empty."""

from ...compiled.arithmetic import bit_count, lowest_bit

first_column, how_many = lowest_bit, bit_count
