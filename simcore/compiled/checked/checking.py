"""The compiler for a designer's code. Where numba would carry on with a wrong number, it stops.

Every index and field is checked, in the designer's functions and in ours that they call.
"""

import warnings
from functools import cache
from types import FunctionType
from typing import Any

from numba import config, njit
from numba.core import errors, ir
from numba.core.compiler_machinery import AnalysisPass, register_pass
from numba.core.typed_passes import NativeLowering
from numba.core.untyped_passes import IRProcessing
from numba.extending import register_jitable

from ...errors import InputError
from ..kernels import JIT_OPTIONS
from ..linking import AS_PART, AS_WHOLE
from . import lists  # noqa: F401  (it teaches numba `in`)
from .explaining import Failure, explain, no_value_yet, refusal
from .lowering import CheckedLowering
from .sources import RESUMABLE, plugin_of

# numba reports a callee's failure only as text within its caller's, and may not try it again.
_failures: list[Failure] = []


def checked_kernel(function: FunctionType) -> FunctionType:
    register_jitable(pipeline_class=_pipeline(AS_PART), boundscheck=True, **JIT_OPTIONS)(function)
    return function


def compile_checked(function: FunctionType, signature: Any) -> Any:
    """The dispatcher that holds the compiled function. The caller has the compiler's lock."""
    dispatcher = njit(
        nogil=True, pipeline_class=_pipeline(AS_WHOLE), boundscheck=True, **JIT_OPTIONS
    )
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
                (CheckedLowering if step is NativeLowering else step, about)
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
        # A function that can be resumed was checked before it was given its many ways in.
        is_as_written = plugin_of(function) and not function.__name__.endswith(RESUMABLE)
        if is_as_written and (unset := _first_unset(state.func_ir.blocks, function)):
            name, line = unset
            raise refusal(function, line, no_value_yet(name))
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
