"""Chance as a pure function of keys, so that two rule sets stay in step on one seed.

Nothing here has a position in a sequence. A game derives one key for each source of chance with
`mix(seed, SOURCE)` and mixes in whatever names the occasion, such as a round or a shuffle's number.
"""

import hashlib
from functools import lru_cache

import numpy as np

from ..compiled.arithmetic import wrapping_product
from ..compiled.kernels import kernel

_GOLDEN = 0x9E3779B97F4A7C15 - 2**64
_FIRST = 0xBF58476D1CE4E5B9 - 2**64
_SECOND = 0x94D049BB133111EB - 2**64


@kernel
def mix(key: int, occasion: int) -> int:
    """A new, unrelated 64-bit key (SplitMix64's finaliser)."""
    bits = key ^ wrapping_product(occasion ^ _FIRST, _GOLDEN)
    bits = wrapping_product(bits ^ (bits >> 30 & 2**34 - 1), _FIRST)
    bits = wrapping_product(bits ^ (bits >> 27 & 2**37 - 1), _SECOND)
    return bits ^ (bits >> 31 & 2**33 - 1)


@kernel
def below(key: int, limit: int) -> int:
    """A whole number from 0 to `limit` - 1."""
    return (key & 0xFFFFFFFF) * limit >> 32


@kernel
def fraction(key: int) -> float:
    """A number from 0 up to 1."""
    return (key & 2**53 - 1) * 2.0**-53


@lru_cache(maxsize=4096)
def key_of(name: str) -> int:
    """A key that depends on `name` alone, on every machine."""
    return int(np.frombuffer(hashlib.sha256(name.encode()).digest(), "<i8")[0])
