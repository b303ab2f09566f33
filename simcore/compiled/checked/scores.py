"""Refusing whatever a designer's strategy returns that is not a number."""

from numbers import Real
from typing import Any

import numpy as np
from numba import types
from numba.core.errors import TypingError
from numba.extending import overload

_NO_SCORE = "A strategy must return a number for every action."


def as_score(score: Any) -> float:
    if not isinstance(score, Real | np.bool_):
        raise TypeError(f"it returned {score!r}. {_NO_SCORE}")
    return float(score)


@overload(as_score, jit_options={"_nrt": False}, strict=False)
def _compiled_score(score: Any) -> Any:
    if not isinstance(score, types.Integer | types.Float | types.Boolean):
        raise TypingError(f"<<{_NO_SCORE}>>")
    return lambda score: score + 0.0
