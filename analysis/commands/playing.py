"""The commands that play games. Each is made from its request, whose fields are its options."""

import inspect
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import MISSING, fields
from typing import TYPE_CHECKING, Annotated, Any

import typer
from typer.core import TyperCommand
from typer.main import get_command

from ..experiments.study.request import ALL
from ..runner.request import Option, Request, TablesRequest
from .options import Json, NoReport, as_typer, load, one_count

if TYPE_CHECKING:
    from ...simcore.rules.ruleset import RuleSet
    from ...simcore.runs.run import Run
    from ..jobs.results import Experiment

# Typer itself exits with 2 on a bad option, and with 130 on Ctrl-C.
FAULT_FOUND, BAD_INPUT, RUN_FAILED, UNDECIDED = 1, 2, 3, 4
# By a document's `gate`.
EXIT_CODES = {"met": 0, "missed": FAULT_FOUND, "undecided": UNDECIDED}


def add_command(app: typer.Typer, request: type[Request]) -> None:
    """Only its name and summary are made now. Its options wait until it is the one chosen."""
    summary = str(request.__doc__).partition("\n")[0]

    class Deferred(TyperCommand):
        def make_context(self, *given: Any, **named: Any) -> Any:
            alone = typer.Typer(add_completion=False, rich_markup_mode=app.rich_markup_mode)
            alone.command(request.command, help=summary)(_command_for(request))
            return get_command(alone).make_context(*given, **named)

    app.command(request.command, cls=Deferred, help=summary)(lambda: None)


def _command_for(request: type[Request]) -> Callable[..., None]:
    """It takes the request's fields, and the options for loading rules and showing results."""
    own = request.options()
    loading = inspect.signature(load).parameters
    for_showing = list(inspect.signature(showing).parameters.values())[2:]

    def command(**given: Any) -> None:
        arguments: dict[str, Any] = {
            n: given[n] or () if own[n].kind is list else given[n] for n in own
        }
        # The field is `jit`, but its flag is --no-jit.
        no_jit, rules = given["jit"], {name: given[name] for name in loading}
        arguments["jit"] = not no_jit
        with showing(given["threads"], no_jit, given["no_report"], given["as_json"]) as show:
            from ..jobs.job import wait_for

            if "players" in own:
                is_several = issubclass(request, TablesRequest)
                arguments["players"] = (
                    given["players"] if is_several else one_count(given["players"])
                )
            code = show(wait_for(request(_loaded_for(request, rules), **arguments)))
        raise typer.Exit(code)

    parameters = {"source": loading["source"]}
    parameters |= {name: _parameter(request, name, option) for name, option in own.items()}
    parameters |= {
        each.name: each for each in (*loading.values(), *for_showing) if each.name not in own
    }
    named = [each.replace(kind=each.KEYWORD_ONLY) for each in parameters.values()]
    vars(command)["__signature__"] = inspect.Signature(named)
    command.__annotations__ = {each.name: each.annotation for each in named}
    return command


def _parameter(request: type[Request], name: str, option: Option) -> inspect.Parameter:
    default = next(each.default for each in fields(request) if each.name == name)
    kind: Any = list[str] if option.kind is list or option.short == "-p" else option.kind
    if option.is_required:
        default = inspect.Parameter.empty
    elif option.kind is bool:
        default = False
    elif default in (MISSING, None, ()):
        kind, default = kind | None, None
    annotation = Annotated[kind, as_typer(option)]
    return inspect.Parameter(
        name, inspect.Parameter.KEYWORD_ONLY, default=default, annotation=annotation
    )


def _loaded_for(request: type[Request], given: dict[str, Any]) -> "RuleSet":
    """For several counts, the rules are loaded at the largest, which has every seat."""
    from ...simcore.rules.named_tables import read_counts
    from ...simcore.rules.ruleset import settle_mode

    if "mode" in request.options() and (given["mode"] or "").casefold() == ALL:
        given["mode"] = None
    counts = (read_counts(given["players"]) or ()) if issubclass(request, TablesRequest) else None
    rules = load(**given if counts is None else given | {"players": [*map(str, counts[-1:])]})
    for count in counts or ():
        settle_mode(rules.game, given["mode"], count)
    return rules


@contextmanager
def showing(
    threads: int | None, no_jit: bool, no_report: NoReport = False, as_json: Json = False
) -> Iterator[Callable[["Run | Experiment"], int]]:
    """Yields the function that prints a result, writes its report and returns the exit code."""
    from ..reports.render_pool import RenderPool

    with ExitStack() as stack:
        # Before the heavy imports, so that its process loads while this one does.
        pool = None if no_report else stack.enter_context(RenderPool(threads))
        from ...simcore.usercode.plain import plain_python
        from ..jobs.reporting import show

        stack.enter_context(plain_python(no_jit))
        yield lambda played: EXIT_CODES[show(played, threads, pool, as_json).gate]
