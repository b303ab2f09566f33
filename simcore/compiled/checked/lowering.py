"""The checks that are built into each step of a designer's code as it becomes machine code.

Their arithmetic and their `while` loops are checked, and each error carries its line.
"""

import math
import operator
from collections.abc import Callable, Sequence
from typing import Any

from numba import types
from numba.core import cgutils, errors, ir, lowering
from numba.core.analysis import compute_cfg_from_blocks
from numba.core.callconv import CPUCallConv, create_error_model
from numba.core.compiler_machinery import register_pass
from numba.core.cpu import CPUContext
from numba.core.typed_passes import NativeLowering

from ...errors import InputError
from ..views import ListView, RecordView, raise_if
from .explaining import refusal
from .guards import not_whole, read_only
from .interrupts import Watch
from .sources import plugin_of, rank_of, tag

MOST_LAPS = 100_000_000
_UNWATCHED_LAPS, _UNWATCHED_CARDS = 16, 4096
_TOO_LARGE = "a whole number grew beyond 64 bits"
_WITH_OVERFLOW = {operator.add: "sadd", operator.sub: "ssub", operator.mul: "smul"}
_UNLIKE = (
    (types.Number, types.Boolean, types.IntEnumMember),
    (types.UnicodeType, types.StringLiteral),
)
_TO_WHOLE = int, round, math.floor, math.ceil, math.trunc


class _LocatingCalls(CPUCallConv):
    def set_static_user_exc(
        self, builder: Any, exc: Any, exc_args: Any = None, loc: Any = None, func_name: Any = None
    ) -> None:
        loc, func_name = getattr(builder, "whereabouts", (loc, func_name))
        super().set_static_user_exc(builder, exc, exc_args, loc, func_name)


class _LocatingContext(CPUContext):
    @property
    def call_conv(self) -> Any:
        return _LocatingCalls(self)


def _endless_loops(blocks: Any, kinds: Any) -> dict[int, tuple[bool, int]]:
    """The loops that may never end, by the last step of their heads: (is a `while`, its line).

    The others go over a pile, which can keep putting its cards back.
    """
    found = {}
    for head, loop in compute_cfg_from_blocks(blocks).loops().items():
        over = [kinds[step.value.name] for step in blocks[head].find_exprs("iternext")]
        if all(getattr(each, "may_be_endless", False) for each in over):
            line = min(blocks[label].terminator.loc.line for label in loop.body)
            found[id(blocks[head].terminator)] = not over, line
    return found


class _Lower(lowering.Lower):
    def init(self) -> None:
        super().init()
        self.source = self.func_ir.func_id.func
        self.context.__class__ = _LocatingContext
        self.context.error_model = create_error_model("python", self.context)
        self.loops = _endless_loops(self.func_ir.blocks, self.fndesc.typemap)
        result = self.fndesc.restype
        if isinstance(result, types.Optional) and not isinstance(result.type, RecordView):
            raise refusal(
                self.source,
                self.func_ir.loc.line,
                f"{self.source.__name__} can reach its end without returning a value. "
                "End it with a `return` that covers every other case.",
            )

    def pre_lower(self) -> None:
        super().pre_lower()
        self.laps = cgutils.alloca_once_value(self.builder, cgutils.intp_t(0))
        self.watch = Watch(self.context, self.builder)

    def _locate(self, line: int) -> tuple[str, int]:
        """Give the errors that follow a line of the designer's function."""
        written = self.source.__globals__["__written__"]
        place = tag(written), rank_of(written, line)
        self.builder.whereabouts = ir.Loc(*place), "<compiled>"
        return place

    def _count_lap(self, is_while: bool, line: int) -> None:
        builder, place = self.builder, self._locate(line)
        laps = builder.add(builder.load(self.laps), cgutils.intp_t(1))
        builder.store(laps, self.laps)
        is_endless = builder.icmp_signed(">", laps, laps.type(MOST_LAPS))
        self._stop_if(is_endless, TimeoutError, f"a loop went round {MOST_LAPS:,} times")
        unwatched = _UNWATCHED_LAPS if is_while else _UNWATCHED_CARDS
        with cgutils.if_unlikely(builder, builder.icmp_signed(">", laps, laps.type(unwatched))):
            self.watch.look(*place)

    def _stop_if(self, failed: Any, error: type[Exception], why: str) -> None:
        raise_if(self.context, self.builder, failed, error, why)

    def lower_inst(self, step: Any) -> None:
        if plugin_of(self.source):
            if id(step) in self.loops:
                self._count_lap(*self.loops[id(step)])
            self._locate(step.loc.line)
        try:
            self._check_store(step)
            self._check_constant(step)
            self._check_operands(step)
            super().lower_inst(step)
        except InputError as error:
            raise errors.TypingError(f"<<{error}>>", loc=step.loc) from None
        except errors.NumbaError as error:
            error.loc = step.loc
            raise

    def _check_constant(self, step: Any) -> None:
        """numba would take it as unsigned, and then wrap it at its first use."""
        source: Any = getattr(step, "value", None)
        is_constant = isinstance(source, ir.Const | ir.Global) and type(source.value) is int
        if plugin_of(self.source) and is_constant and source.value >= 2**63:
            raise InputError("A whole number must be below 2 ** 63, so it has 63 bits to use.")

    def _check_operands(self, step: Any) -> None:
        expression: Any = getattr(step, "value", None)
        operation = getattr(expression, "op", "")
        if operation not in ("call", "binop", "inplace_binop"):
            return
        given = expression.args if operation == "call" else [expression.lhs, expression.rhs]
        kinds = [self.typeof(variable.name) for variable in given]
        _refuse_mismatch(kinds, self.fndesc.calltypes[expression].args, operation == "binop")
        if operation == "call" and kinds == [types.float64]:
            self._check_conversion(self.typeof(expression.func.name), given[0])

    def _check_conversion(self, function: Any, number: Any) -> None:
        if getattr(function, "typing_key", None) in _TO_WHOLE:
            self._stop_if(self._is_vast(self.loadvar(number.name)), OverflowError, _TOO_LARGE)

    def _is_vast(self, real: Any) -> Any:
        """Whether a decimal number is NaN or beyond every whole one."""
        size = self.builder.module.declare_intrinsic("llvm.fabs", [real.type])
        return self.builder.fcmp_unordered(
            ">=", self.builder.call(size, [real]), real.type(2.0**63)
        )

    def _check_store(self, step: Any) -> None:
        if not isinstance(step, ir.SetAttr | ir.SetItem | ir.StaticSetItem):
            return
        owner, given = self.typeof(step.target.name), self.typeof(step.value.name)
        if isinstance(owner, RecordView):
            field, stored = step.attr, owner.slots[step.attr][1]
        elif isinstance(owner, ListView):
            field, stored = owner.field, owner.item
        else:
            return
        if not owner.writable:
            raise InputError(read_only(field))
        if isinstance(stored, types.Integer) and isinstance(given, types.Float):
            raise InputError(not_whole(field))

    def lower_binop(self, result: Any, expression: Any, operation: Callable[..., Any]) -> Any:
        signature = self.fndesc.calltypes[expression]
        if plugin_of(self.source) and signature.return_type == types.int64:
            left, right = (
                self.context.cast(
                    self.builder, self.loadvar(side.name), self.typeof(side.name), types.int64
                )
                for side in (expression.lhs, expression.rhs)
            )
            self._check_arithmetic(operation, left, right)
        return super().lower_binop(result, expression, operation)

    def _check_arithmetic(self, operation: Callable[..., Any], left: Any, right: Any) -> None:
        builder = self.builder
        if operation in _WITH_OVERFLOW:
            both = getattr(builder, f"{_WITH_OVERFLOW[operation]}_with_overflow")(left, right)
            self._stop_if(builder.extract_value(both, 1), OverflowError, _TOO_LARGE)
        if operation in (operator.lshift, operator.rshift):
            is_outside = builder.icmp_unsigned(">", right, right.type(63))
            self._stop_if(is_outside, ValueError, "a shift must be from 0 to 63 places")
        if operation is operator.lshift:
            back = builder.ashr(builder.shl(left, right), right)
            self._stop_if(builder.icmp_signed("!=", back, left), OverflowError, _TOO_LARGE)
        if operation is operator.pow:
            why = "a whole number has no negative power: write 2.0 ** n, not 2 ** n"
            self._stop_if(cgutils.is_neg_int(builder, right), ValueError, why)
            real = self.context.get_value_type(types.float64)
            power = builder.module.declare_intrinsic("llvm.pow", [real])
            rough = builder.call(power, [builder.sitofp(left, real), builder.sitofp(right, real)])
            self._stop_if(self._is_vast(rough), OverflowError, _TOO_LARGE)


def _refuse_mismatch(given: Sequence[Any], taken: Sequence[Any], is_operator: bool) -> None:
    """numba cuts the fraction off in range(2.5), and holds `number == "word"` to be false."""
    for kind, wanted in zip(given, taken, strict=False):
        if isinstance(kind, types.Float) and wanted in types.integer_domain:
            raise InputError(
                "A whole number is needed here. Use int(), or mark a weight as `name: int = 2`."
            )
    if is_operator and all(any(isinstance(kind, each) for kind in given) for each in _UNLIKE):
        raise InputError(
            "This is a number, so it never equals a word in quotes. Compare it with a number, or "
            "with a member of an IntEnum, as in == Mode.SHORT."
        )


@register_pass(mutates_CFG=True, analysis_only=False)
class CheckedLowering(NativeLowering):
    _name = "tippingpoint_checked_lowering"
    lowering_class = _Lower
