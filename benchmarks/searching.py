"""How many games a table of `search` players gets through at the default budget."""

from collections.abc import Iterator

from timing import Row, Stopwatch

GAME, GAMES, TARGET = "one-earth", 120, 20


def whole_table(watch: Stopwatch) -> Iterator[Row]:
    import tippingpoint as tp

    rules = tp.load_rules(GAME)
    watch.play(rules, 1, strategies="search")
    rate, _ = watch.middle(
        lambda: (GAMES / watch.play(rules, GAMES, strategies="search").seconds, 1)
    )
    work, measured = f"{rules.game.title} {rules.mode}, {rules.players} `search`", f"{rate:.0f}"
    verdict = "met" if rate >= TARGET else "missed"
    yield Row(work, "", "", f"{measured} games/s", f"{TARGET} games/s", verdict)
