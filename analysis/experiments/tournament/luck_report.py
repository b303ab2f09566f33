"""How much the deal decides, in words and a chart."""

from collections.abc import Iterator, Sequence
from functools import partial

from ....simcore.contract.outline import Family
from ....simcore.errors import listed
from ....strategies.lineup import RANDOM
from ...charts.bars import bar_chart
from ...formatting import percent, strategy_name, with_span
from ...reports.document import Exhibit, Statement, Table
from .ladder import Ladder
from .luck import MOST_REPEATS, Replayed, from_zero, most_informative
from .sentences import at_most


def luck_finding(ladder: Ladder) -> Statement:
    """What the deal leaves open is not all skill, so this never gives the deal's share alone."""
    replayed, replays = ladder.luck, ladder.replays
    assert replayed
    outline, share = replayed.arm.outline, from_zero(replayed.share)
    what = "who wins" if outline.competitive else "whether the game is won"
    split = f"{with_span(share)} of that luck is in the deal, and the rest is in"
    if ladder.is_flat:
        text = (
            f"No skill at all shows: no rung does more than {at_most(ladder.climbs.values())} "
            f"better than another, so for these players luck decides {what}. With "
            f"{strategy_name(replayed.players)} in every seat, {split} how their choices turn out."
        )
    elif replayed.players == RANDOM and not ladder.rises:
        text = (
            f"Random players use no skill at all, so luck decides {what} in all their games: "
            f"{split} what they happen to pick. These games do not show whether skill would help."
        )
    else:
        text = (
            f"With {strategy_name(replayed.players)} in every seat, the deal decides "
            f"{with_span(share)} of {what}. The rest comes from how their choices turn out, which "
            "can be luck too."
        )
    text += (
        f" Played again, a deal has the same result {percent(replayed.same_result, 0)} of the "
        f"time; two different deals do {percent(replayed.same_by_chance, 0)} of the time."
    )
    if not replayed.plays_differently:
        text += (
            f" But {percent(replayed.repeats, 0)} of those replays end in just the same way, so "
            "for players who vary more the deal may decide less."
        )
    others = [
        f"{percent(from_zero(each.share).value, 0)} with {strategy_name(each.players)}"
        for each in reversed(replays)
        if each is not replayed and each.share.is_defined and each.plays_differently
    ]
    if others:
        text += f" For other players the deal's share is {listed(others)}."
    return Statement("deal_share", text, share.value)


def luck_notes(replays: Sequence[Replayed]) -> Iterator[str]:
    chosen = most_informative(replays)
    if chosen is None:
        yield (
            "How much the deal decides cannot be told: too few of these games go against the "
            "usual result."
        )
        return
    yield (
        "The deal is all that chance settles: shuffles, dice, roles and seats. A blind pick, "
        "such as one of several face-down cards, is luck that the deal's share leaves out. So luck "
        "decides at least that share, and only the ladder shows whether skill decides any."
    )
    for each in replays:
        if each is not chosen and each.share.is_defined and not each.plays_differently:
            seems, repeats = percent(from_zero(each.share).value, 0), percent(each.repeats, 0)
            yield (
                f"With {strategy_name(each.players)} the deal seems to decide {seems}, but "
                f"{repeats} of its replays end in just the same way, so that says more of the "
                "player than the game."
            )


def deal_share_exhibit(ladder: Ladder) -> Exhibit:
    is_contest = ladder.standard.arm.outline.competitive
    what = "who wins" if is_contest else "winning or losing"
    family = Family(
        name="deal_share", title=f"How much of {what} the deal decides", axis="The deal's share"
    )
    drawn = {
        strategy_name(each.players) + ("" if each.plays_differently else " *"): from_zero(
            each.share
        )
        for each in ladder.replays
        if each.share.is_defined
    }
    rows = [
        (
            strategy_name(each.players),
            with_span(from_zero(each.share)),
            *([with_span(from_zero(each.share_of_winning))] if is_contest else []),
            percent(each.repeats),
        )
        for each in ladder.replays
    ]
    heads = (
        "Players",
        "The deal's share",
        *(["Of whether anybody wins"] if is_contest else []),
        "Exact repeats",
    )
    note = (
        "Each deal was played twice, with the same kind of player in every seat. At 100% the deal "
        "alone names the result; at 0% it tells nothing."
    )
    if any(label.endswith(" *") for label in drawn):
        note += (
            f" * These players repeat over {percent(MOST_REPEATS, 0)} of their games exactly, "
            "which makes any game look like luck."
        )
    draw = partial(bar_chart, family, drawn) if drawn else None
    return Exhibit("deal-share", family.title, Table(heads, rows), draw, note)
