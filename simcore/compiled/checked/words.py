"""Fields that a designer reads as words: `action.kind == "buy"`.

A word is stored as a number. Comparing it with a word that it can never be is an error, since a
misspelling would otherwise be false for ever without anyone noticing.
"""

import hashlib
import operator
from collections.abc import Mapping
from functools import reduce
from typing import Any

from numba import types
from numba.core import cgutils
from numba.extending import lower_builtin, models, register_model, type_callable

from ...errors import InputError, fold, suggest
from ..views import View


class WordView(View):
    """`words` gives the word for each number. Two numbers may share one."""

    def __init__(self, noun: str, words: Mapping[int, str]) -> None:
        self.noun, self.words = noun, words
        self._numbers: dict[str, list[int]] = {}
        for number, word in words.items():
            self._numbers.setdefault(_comparable(word), []).append(number)
        digest = hashlib.sha256(repr(words).encode()).hexdigest()[:12]
        super().__init__(f"word_{noun}_{digest}", False)

    def numbers_of(self, word: str) -> list[int]:
        if (numbers := self._numbers.get(_comparable(word))) is None:
            known = filter(None, self.words.values())
            raise InputError(f"There is no {self.noun} called {word!r}. {suggest(word, known)}")
        return numbers


def _comparable(word: str) -> str:
    return fold(word.replace("_", " ").replace("-", " "))


register_model(WordView)(models.OpaqueModel)


def _number(builder: Any, address: Any) -> Any:
    return builder.load(builder.bitcast(address, cgutils.intp_t.as_pointer()))


@type_callable(operator.eq)
@type_callable(operator.ne)
def _type_comparison(context: Any) -> Any:
    def typer(left: Any, right: Any) -> Any:
        word, other = (left, right) if isinstance(left, WordView) else (right, left)
        fits = isinstance(other, types.StringLiteral) or other == word
        return types.boolean if isinstance(word, WordView) and fits else None

    return typer


@lower_builtin(operator.eq, WordView, WordView)
@lower_builtin(operator.eq, WordView, types.StringLiteral)
@lower_builtin(operator.eq, types.StringLiteral, WordView)
def _equal(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    side = int(isinstance(signature.args[0], types.StringLiteral))
    word, other = signature.args[side], signature.args[1 - side]
    if other == word:
        return builder.icmp_signed("==", *(_number(builder, value) for value in values))
    stored, numbers = _number(builder, values[side]), word.numbers_of(other.literal_value)
    return reduce(builder.or_, (builder.icmp_signed("==", stored, stored.type(n)) for n in numbers))


@lower_builtin(operator.ne, WordView, WordView)
@lower_builtin(operator.ne, WordView, types.StringLiteral)
@lower_builtin(operator.ne, types.StringLiteral, WordView)
def _unequal(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    return builder.not_(_equal(context, builder, signature, values))


@type_callable(bool)
@type_callable(operator.not_)
def _type_truth(context: Any) -> Any:
    return lambda word: types.boolean if isinstance(word, WordView) else None


@lower_builtin(bool, WordView)
def _is_not_empty(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    stored, words = _number(builder, values[0]), signature.args[0].words
    tests = (builder.icmp_signed("!=", stored, stored.type(n)) for n in words if not words[n])
    return reduce(builder.and_, tests, cgutils.true_bit)


@lower_builtin(operator.not_, WordView)
def _is_empty(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    return builder.not_(_is_not_empty(context, builder, signature, values))
