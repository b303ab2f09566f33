"""The compiler for a designer's code. Where numba would carry on with a wrong number, it stops.

Every index and field is checked, in the designer's functions and in ours that they call. Theirs
also have their arithmetic and their `while` loops checked, and each error carries its line.
"""

import operator
import warnings
from collections.abc import Callable
from functools import cache
from types import FunctionType
from typing import Any

from numba import config, njit, types
from numba.core import cgutils, errors, ir, lowering
from numba.core.analysis import compute_cfg_from_blocks
from numba.core.callconv import CPUCallConv, create_error_model
from numba.core.compiler_machinery import AnalysisPass, register_pass
from numba.core.cpu import CPUContext
from numba.core.typed_passes import NativeLowering
from numba.core.untyped_passes import IRProcessing
from numba.extending import register_jitable

from ..compiled.kernels import _OPTIONS
from ..compiled.linking import AS_PART, AS_WHOLE
from ..compiled.views import ListView, RecordView, _raise_if
from ..errors import InputError
from ..plugins import plugin_of
from . import lists  # noqa: F401  (it teaches numba `in`)
from .explaining import Failure, explain, refusal
from .guards import not_whole, read_only

MOST_LAPS = 100_000_000
_TOO_LARGE = "a whole number grew beyond 64 bits"
_WITH_OVERFLOW = {operator.add: "sadd", operator.sub: "ssub", operator.mul: "smul"}
# numba reports a callee's failure only as text within its caller's, and may not try it again.
_failures: list[Failure] = []


def checked_kernel(function: FunctionType) -> FunctionType:
    register_jitable(pipeline_class=_pipeline(AS_PART), boundscheck=True, **_OPTIONS)(function)
    return function


def compile_checked(function: FunctionType, signature: Any) -> Any:
    """The dispatcher that holds the compiled function. The caller has the compiler's lock."""
    dispatcher = njit(nogil=True, pipeline_class=_pipeline(AS_WHOLE), boundscheck=True, **_OPTIONS)
    dispatcher = dispatcher(function)
    # NUMBA_BOUNDSCHECK=0 would overrule the option.
    setting, config.BOUNDSCHECK = config.BOUNDSCHECK, 1
    earlier = len(_failures)
    try:
        with warnings.catch_warnings(action="ignore", category=errors.NumbaWarning):
            dispatcher.compile(signature)
    except InputError:
        raise
    except Exception as error:
        raise explain([Failure(function, error, None), *_failures[earlier:]][-1]) from None
    finally:
        config.BOUNDSCHECK = setting
    return dispatcher


@cache
def _pipeline(base: Any) -> type:
    class Checked(base):
        def define_pipelines(self) -> Any:
            (manager,) = super().define_pipelines()
            manager.add_pass_after(_RefuseUnset, IRProcessing)
            manager.passes = [
                (_CheckedLowering if step is NativeLowering else step, about)
                for step, about in manager.passes
            ]
            manager.finalize()
            return [manager]

        def compile_extra(self, function: FunctionType) -> Any:
            try:
                return super().compile_extra(function)
            except Exception as error:
                inner = [
                    each
                    for each in _failures
                    if each.error is error or repr(each.function) in str(error)
                ]
                _failures.append(Failure(function, error, inner[-1] if inner else None))
                raise

    return Checked


@register_pass(mutates_CFG=False, analysis_only=True)
class _RefuseUnset(AnalysisPass):
    """numba reads a variable that has not been set as 0."""

    _name = "tippingpoint_refuse_unset"

    def __init__(self) -> None:
        super().__init__()

    def run_pass(self, state: Any) -> bool:
        function = state.func_id.func
        if plugin_of(function) and (unset := _first_unset(state.func_ir.blocks, function)):
            name, line = unset
            reason = f"`{name}` may have no value yet. Give it one at the start of the function."
            raise refusal(function, line, reason)
        return False


def _first_unset(blocks: Any, function: FunctionType) -> tuple[str, int] | None:
    """A variable that some path reads before it sets it, and the line of that reading."""
    waiting, seen = [(min(blocks), name) for name in function.__code__.co_varnames], set()
    while waiting:
        label, name = place = waiting.pop()
        if place in seen:
            continue
        seen.add(place)
        for step in blocks[label].body:
            is_set = isinstance(step, ir.Assign) and step.target.name == name
            if sum(each.name == name for each in step.list_vars()) > is_set:
                return name, step.loc.line
            if is_set:
                break
        else:
            waiting += [(target, name) for target in blocks[label].terminator.get_targets()]
    return None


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


class _Lower(lowering.Lower):
    def init(self) -> None:
        super().init()
        self.source = self.func_ir.func_id.func
        self.context.__class__ = _LocatingContext
        self.context.error_model = create_error_model("python", self.context)
        self.while_loops = [
            self.blocks[head]
            for head in compute_cfg_from_blocks(self.func_ir.blocks).loops()
            if not any(self.blocks[head].find_exprs("iternext"))
        ]
        if isinstance(self.fndesc.restype, types.Optional):
            raise refusal(
                self.source,
                self.func_ir.loc.line,
                f"{self.source.__name__} can reach its end without returning a value. "
                "End it with a `return` that covers every other case.",
            )

    def pre_lower(self) -> None:
        super().pre_lower()
        self.laps = cgutils.alloca_once_value(self.builder, cgutils.intp_t(0))

    def _stop_if(self, failed: Any, error: type[Exception], why: str) -> None:
        _raise_if(self.context, self.builder, failed, error, why)

    def lower_inst(self, step: Any) -> None:
        builder = self.builder
        if plugin_of(self.source):
            # The module's name, unlike the path, holds for any copy of the file.
            builder.whereabouts = ir.Loc(self.source.__module__, step.loc.line), "<compiled>"
        if any(step is loop.terminator for loop in self.while_loops):
            laps = builder.add(builder.load(self.laps), cgutils.intp_t(1))
            builder.store(laps, self.laps)
            is_endless = builder.icmp_signed(">", laps, laps.type(MOST_LAPS))
            self._stop_if(is_endless, TimeoutError, f"a loop went round {MOST_LAPS:,} times")
        try:
            self._check_store(step)
            self._check_rounding(step)
            super().lower_inst(step)
        except InputError as error:
            raise errors.TypingError(f"<<{error}>>", loc=step.loc) from None
        except errors.NumbaError as error:
            error.loc = step.loc
            raise

    def _check_rounding(self, step: Any) -> None:
        """numba cuts a fraction off where only a whole number will do, as in range(2.5)."""
        expression: Any = getattr(step, "value", None)
        if getattr(expression, "op", "") == "call":
            given = expression.args
        elif getattr(expression, "op", "") in ("binop", "inplace_binop"):
            given = [expression.lhs, expression.rhs]
        else:
            return
        for variable, taken in zip(given, self.fndesc.calltypes[expression].args, strict=False):
            if (
                isinstance(self.typeof(variable.name), types.Float)
                and taken in types.integer_domain
            ):
                raise InputError(
                    "A whole number is needed here. Use int(), or mark a weight as `name: int = 2`."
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
            power, size = (
                builder.module.declare_intrinsic(name, [real]) for name in ("llvm.pow", "llvm.fabs")
            )
            rough = builder.call(power, [builder.sitofp(left, real), builder.sitofp(right, real)])
            is_vast = builder.fcmp_ordered(">=", builder.call(size, [rough]), real(2.0**63))
            self._stop_if(is_vast, OverflowError, _TOO_LARGE)


@register_pass(mutates_CFG=True, analysis_only=False)
class _CheckedLowering(NativeLowering):
    _name = "tippingpoint_checked_lowering"
    lowering_class = _Lower
