"""What a variant changes, in words."""

from collections.abc import Iterator
from typing import NamedTuple

from ....simcore.house.building import FIRED
from ....simcore.rules.paths import split_path
from ....simcore.rules.titles import Titles, value_in_words
from ....simcore.rules.values import in_words
from ...formatting import capitalised, percent
from ...reports.house_rules import house_rules_in
from ...statistics.measured import Measured
from .analyse import Compared

MOST_IN_BRIEF = 4


class Difference(NamedTuple):
    """One change in words, and the `path` that a user would type for it."""

    text: str
    path: str = ""


def added_house_rules(arm: Measured) -> dict[str, bool]:
    before = house_rules_in(arm.reference)
    return {name: fired for name, fired in house_rules_in(arm).items() if name not in before}


def is_untried(arm: Measured) -> bool:
    added = added_house_rules(arm)
    return bool(added) and not any(added.values()) and not arm.pairing.disturbed


def every_change(variant: Compared, titles: Titles) -> list[Difference]:
    return [*_house_rules(variant.arm), *_values(variant, titles)]


def changes_in_brief(variant: Compared, titles: Titles) -> str:
    lines = [each.text for each in every_change(variant, titles)] or ["Nothing"]
    if len(lines) > MOST_IN_BRIEF:
        lines[MOST_IN_BRIEF - 1 :] = [f"and {len(lines) - MOST_IN_BRIEF + 1} more, listed below"]
    return "\n".join(lines)


def _house_rules(arm: Measured) -> Iterator[Difference]:
    for name in added_house_rules(arm):
        share = percent(arm[f"{FIRED}.{name}"].value, 0)
        yield Difference(f"Adds the house rule {name}, which acts in {share} of games")
    for name in sorted(house_rules_in(arm.reference).keys() - house_rules_in(arm).keys()):
        yield Difference(f"Drops the house rule {name}")


def _values(variant: Compared, titles: Titles) -> Iterator[Difference]:
    # Every card has copies, so one that has none on a side is not on that side at all.
    whole_cards = {
        path.removesuffix(".copies"): before is None
        for path, (before, after) in variant.differs.items()
        if path.endswith(".copies") and None in (before, after)
    }
    for path, is_new in whole_cards.items():
        deck, card = (part.text for part in split_path(path)[0])
        text = f"Adds {card} to" if is_new else f"Drops {card} from"
        yield Difference(f"{text} the {in_words(deck)}", path)
    for path, (before, after) in variant.differs.items():
        if path.rpartition(".")[0] not in whole_cards:
            sides = [after] if before is None and "." not in path else [before, after]
            moved = " → ".join(map(value_in_words, sides))
            yield Difference(f"{capitalised(titles.of(path))}: {moved}", path)
