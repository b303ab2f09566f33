"""Each command as a Python function. The heavy modules load when one is first called."""

import inspect
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, ParamSpec

from ..runner.request import Request

if TYPE_CHECKING:
    from ...simcore.runs.run import Run
    from .results import Experiment

P = ParamSpec("P")


def experiment_call(request: Callable[P, Request], name: str) -> Callable[P, "Experiment"]:
    return _call(request, name, "Experiment")


def run_call(request: Callable[P, Request], name: str) -> Callable[P, "Run"]:
    return _call(request, name, "Run")


def _call(request: Callable[P, Request], name: str, returns: str) -> Callable[P, Any]:
    signature = inspect.signature(request).replace(return_annotation=returns)

    def call(*given: P.args, **named: P.kwargs) -> Any:
        from .job import wait_for

        return wait_for(request(*given, **named))

    call.__name__ = call.__qualname__ = name
    call.__module__, call.__doc__ = __name__.partition(".")[0], request.__doc__
    vars(call).update(__signature__=signature, request=request)
    return call
