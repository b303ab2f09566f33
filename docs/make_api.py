"""Write docs/api.md from the signatures, docstrings and options: python docs/make_api.py"""

import inspect
import re
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import typer

import tippingpoint as tp
from tippingpoint.analysis.runner.request import Request
from tippingpoint.cli import app

PAGE = Path(__file__).with_name("api.md")
INTRODUCTION = """\
# Python reference

This page lists every public function and class of `import tippingpoint as tp`. They are kept in
every later version. [Commands](commands.md#python) has an example. `python docs/make_api.py` writes
the page from the code, so do not edit it.
"""
COMMANDS = {
    "load_rules": "run",
    "rule_values": "rules",
    "simulate": "run",
    "verify_game": "verify-game",
    "write_rules": "init",
}
# Where Python takes something other than the command line does.
MEANINGS = {
    "rules": "A `RuleSet`, or anything that `load_rules` takes.",
    "run": "A `Run` or an `Experiment`, or its folder.",
    "folder": "The folder that a command wrote, or for `write_rules` the one to write.",
    "jit": "`False` runs your own .py files as plain Python, to debug them.",
}
SHARED = ["rules", "run", "folder", *Request.options()]
RESULTS = {"DataFrame": "a pandas `DataFrame`", "Path": "a `Path`", "None": "nothing"}


def page() -> str:
    public = {name: getattr(tp, name) for name in tp.__all__}
    shared = _meanings("simulate")
    lines = [INTRODUCTION, "## Shared parameters\n", "| Parameter | Meaning |", "|---|---|"]
    lines += [f"| `{name}` | {shared[name]} |" for name in SHARED]
    lines.append("\nAn option that the command line repeats is a list in Python.\n\n## Functions")
    for name, function in public.items():
        if not inspect.isclass(function):
            lines += _function(name, function, shared)
    lines.append("\n## Classes")
    for name, kind in public.items():
        if inspect.isclass(kind):
            lines.append(f"\n### {name}\n\n{inspect.getdoc(kind)}")
    return "\n".join(lines) + "\n"


def _meanings(function: str) -> dict[str, str]:
    commands = typer.main.get_command(app).commands
    command = commands.get(COMMANDS.get(function, function))
    # A command that plays games has its options only once it is chosen.
    chosen = command and command.make_context(function, [], resilient_parsing=True).command
    found = {}
    for option in chosen.params if chosen else ():
        if text := getattr(option, "help", None):
            flag = f" (`{option.opts[0]}`)" if option.opts[0].startswith("-") else ""
            found[option.name] = text.removesuffix(" Repeatable.").replace("|", "\\|") + flag
    return found | MEANINGS


def _function(name: str, function: Callable[..., Any], shared: dict[str, str]) -> Iterator[str]:
    signature, text = inspect.signature(function), inspect.getdoc(function) or ""
    bare = signature.replace(
        parameters=[each.replace(annotation=each.empty) for each in signature.parameters.values()],
        return_annotation=signature.empty,
    )
    yield f"\n### {name}\n\n`{name}{bare}`\n\n{text}\n"
    meanings, rows = _meanings(name), []
    for parameter in signature.parameters:
        meaning = meanings.get(parameter) or shared.get(parameter)
        if meaning and not (parameter in SHARED and meaning == shared[parameter]):
            rows.append(f"| `{parameter}` | {meaning} |")
        elif not meaning and f"`{parameter}`" not in text:
            raise ValueError(f"Say what `{parameter}` means in the docstring of {name}.")
    if rows:
        yield from ("| Parameter | Meaning |", "|---|---|", *rows, "")
    kinds = re.findall(r"(\w+)(?:'>)?(?= \||$)", str(signature.return_annotation))
    results = (RESULTS.get(kind) or f"[`{kind}`](#{kind.lower()})" for kind in kinds)
    yield f"Returns {' or '.join(results)}."


if __name__ == "__main__":
    PAGE.write_text(page(), "utf-8", newline="\n")
