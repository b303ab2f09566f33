"""The last section of each game's page. To write it again: python tests/support/house_pages.py"""

import inspect
from pathlib import Path

from tippingpoint.simcore.house.toolbox import hooks_of
from tippingpoint.simcore.registry import find_game, game_names

DOCS = Path(__file__).parents[2] / "docs"
HEADING = "\n## House rules\n"


def _table(heading, rows):
    return "\n".join([f"| {heading} |", "|---|---|", *(f"| `{a}` | {b} |" for a, b in rows)])


def _call(name, arguments):
    return f"{name}({', '.join(arguments)})"


def section(name):
    hooks = hooks_of(find_game(name))
    moments, amounts = (
        [
            (_call(function, hook.given), hook.description)
            for function, hook in hooks.by_name.items()
            if hook.is_moment == is_moment
        ]
        for is_moment in (True, False)
    )
    changing, answering = (
        [
            (
                _call(f"game.{verb.name}", ["state", *verb.arguments]),
                " ".join(inspect.getdoc(verb.kernel).split()),
            )
            for verb in hooks.verbs
            if bool(verb.replay_text) == changes
        ]
        for changes in (True, False)
    )
    if choose := hooks.choose_place:
        changing.append(
            (_call(f"game.{choose.__name__}", ["state, player, among"]), choose.__doc__)
        )
    decks = ", ".join(f"`rules.{deck}`" for deck in hooks.game.decks)
    parts = [
        "<!-- Written by tests/support/house_pages.py from the game's declaration. -->",
        "A [house rule](house-rules.md) for this game imports it with\n"
        f"`from tippingpoint.simcore.house import {name.replace('-', '_')} as game`. Each function "
        "may take\n`state`, `rules` and `counters`, as well as the arguments shown. `me` is "
        f"`state.me`. The decks are\n{decks}.",
        _table("Moment | When it comes", moments),
        _table("Amount or decision | What it returns", amounts),
        _table("Verb | What it does", changing),
        _table("Verb that only answers | What it gives", answering),
        _table("Further field | What it holds", hooks.fields.items()),
    ]
    return HEADING + "\n" + "\n\n".join(parts) + "\n"


def page_with_section(name):
    before, _, rest = (DOCS / f"{name}.md").read_text("utf-8").partition(HEADING)
    _, heading, after = rest.partition("\n## ")
    return before + section(name) + heading + after


if __name__ == "__main__":
    for name in game_names():
        (DOCS / f"{name}.md").write_text(page_with_section(name), "utf-8", newline="\n")
