"""What selfishness does to the table, in words and charts."""

from collections.abc import Iterator
from functools import partial

from ....simcore.errors import listed
from ...charts.ranges import range_chart
from ...formatting import A_SHARE, percent, with_span
from ...reports.document import Exhibit, Statement, Table
from ...statistics.significance import TOLERANCE
from .commons import Commons
from .contrasts import Contrast
from .sentences import advice, at_most
from .tables import survival

_ORDINALS = "first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth"


def _those(commons: Commons, verdict: str) -> str:
    """As in "the second and third"."""
    places = [_ORDINALS[at] for at, each in enumerate(commons.switches) if each.order == verdict]
    return f"the {listed(places)}" if places else ""


def commons_findings(commons: Commons) -> list[Statement]:
    first, found = commons.switches[0], []
    if first.order in ("higher", "lower"):
        pays = "pays" if first.order == "higher" else "does not pay"
        text = (
            f"Selfishness {pays} at a table of {commons.cooperator} players: one who turns "
            f"{commons.free_rider} goes from coming first in "
            f"{with_span(first.other.unadjusted)} of "
            f"games to {with_span(first.own.unadjusted)}."
        )
        found.append(Statement("commons.wins", text, abs(first.unadjusted.value)))
    none, one, everyone = (commons.tables[at] for at in (0, 1, -1))
    cost = Contrast(survival(everyone), survival(none), commons.tests, TOLERANCE)
    if cost.order in ("higher", "lower"):
        text = (
            f"The table survives {with_span(cost.other.unadjusted)} of games with no free rider, "
            f"{with_span(survival(one).unadjusted)} with one, "
            f"and {with_span(cost.own.unadjusted)} when "
            "all ride free."
        )
        all_turn = commons.turning_selfish(none, everyone)
        if first.order == "higher" and cost.order == all_turn.order == "lower":
            text += (
                " That is a tragedy of the commons: what pays one player leaves each with "
                f"{percent(all_turn.own.unadjusted.value)} of games if all do it."
            )
        found.append(Statement("commons.survival", text, abs(cost.unadjusted.value)))
    return found


def commons_notes(commons: Commons) -> list[str]:
    even = [each for each in commons.switches if each.order == "even"]
    unclear = [each for each in commons.switches if each.order == "unclear"]
    phrases = {
        "higher": "pays {}",
        "lower": "costs {}",
        "even": f"changes the wins of {{}} by at most {at_most(even) if even else ''}",
        "unclear": "is too noisy to judge for {}",
    }
    told = [
        text.format(who) for verdict, text in phrases.items() if (who := _those(commons, verdict))
    ]
    note = f"If the players turn {commons.free_rider} one after another, it {'; it '.join(told)}."
    return [f"{note} {advice(unclear)}" if unclear else note]


def commons_exhibits(commons: Commons) -> Iterator[Exhibit]:
    riders = list(range(len(commons.tables)))
    axis = f"{commons.free_rider} players; the others play {commons.cooperator}"
    sides = {side: commons.wins(side) for side in (commons.cooperator, commons.free_rider)}
    for name, title, series, note in (
        (
            "commons-survival",
            "Games that the table survives, as free riders take over",
            {"Survives": commons.survival},
            "A table survives any ending that is not a disaster.",
        ),
        (
            "commons-wins",
            "How often one player of each side comes first",
            sides,
            "Over all games, with ties split. Selfishness pays where a free rider's point is "
            "above the co-operator's point one step to its left.",
        ),
    ):
        rows = [(str(at), *(with_span(each[at]) for each in series.values())) for at in riders]
        draw = partial(range_chart, title, A_SHARE, axis, riders, None, series)
        yield Exhibit(name, title, Table(("Free riders", *series), rows), draw, note)
