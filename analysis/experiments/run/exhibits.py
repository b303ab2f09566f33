"""The charts and tables of a run's report, all worked out from the run's outline."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from itertools import groupby

from ....simcore.contract.outline import Family, Grouping, Section
from ....simcore.totals.counting import X
from ...charts.bars import bar_chart, dot_chart
from ...charts.distribution import binned, distribution_chart
from ...charts.heat import heat_map
from ...formatting import capitalised, counted, figure, percent, span
from ...reports.document import FEWEST_GAMES, Exhibit, Table, estimate_table, slug
from ...statistics.balance import fair_share, fairness_family, reference_for
from ...statistics.estimates import Estimates
from ...statistics.intervals import Estimate
from .references import ReferenceRun

Placed = Iterator[tuple[Section, Exhibit]]
MOST_BARS = 60
_ROUNDING = 0.005
_FOR_ONE_PLAYER = "each is for one such player, over the games that have one"
_ROLE_NOTE = "This also reflects how well these strategies play each one."


def _retitled(family: Family, title: str, axis: str, note: str = "") -> Family:
    return family.model_copy(update={"title": title, "axis": axis, "note": note})


def _bars(
    family: Family,
    estimates: Mapping[str, Estimate],
    *,
    ranked: bool,
    reference: tuple[str, float] | None = None,
    alarming: Sequence[str] = (),
    why_not_whole: str = "each is a rate of its own, not a part of one whole",
) -> Iterator[Exhibit]:
    rows = [(family.title_of(label), each) for label, each in estimates.items() if each.is_defined]
    if ranked:
        rows.sort(key=lambda row: -row[1].value)
    shown, note = rows, family.note
    total = sum(estimate.value for _, estimate in rows)
    if family.kind == "rate" and len(rows) > 1 and abs(total - 1) > _ROUNDING:
        note = f"{note} The bars do not add up to 100%, because {why_not_whole}.".lstrip()
    if len(rows) > MOST_BARS:
        shown = rows[: MOST_BARS // 2] + rows[-MOST_BARS // 2 :]
        note += f" The chart shows the first and last {MOST_BARS // 2}; the table has them all."
    if rows:
        yield Exhibit(
            slug(family.name),
            family.title,
            estimate_table("", dict(rows), family),
            partial(bar_chart, family, dict(shown), reference, alarming),
            note,
            family.metrics,
        )


def _numbers(
    name: str, title: str, estimates: Estimates, metrics: Sequence[str]
) -> Iterator[Exhibit]:
    described = [estimates.described[metric] for metric in metrics if metric in estimates.described]
    rows = [
        (family.title, figure(estimate.value, family), span(estimate, family))
        for family, estimate in described
        if estimate.is_defined
    ]
    if rows:
        yield Exhibit(name, title, Table(("", "Value", "95% interval"), rows), metrics=metrics)


def _headlines(estimates: Estimates) -> list[str]:
    contest = ["margin.mean", "seat_gap", "lead_changes.mean", "midgame_leader_win_share"]
    names = ["win_rate", "rounds.median", "rounds.mean"]
    return names + contest if estimates.outline.competitive else names


def outcomes(estimates: Estimates) -> Placed:
    endings = {ending.name: ending for ending in estimates.outline.endings}
    shares = {endings[name].label: share for name, share in estimates.by_label("end").items()}
    family = _retitled(estimates.families["end"], "How games end", "Share of games")
    disasters = [ending.label for ending in endings.values() if ending.disaster]
    exhibits = [
        *_numbers("headlines", "The game in numbers", estimates, _headlines(estimates)),
        *_bars(family, shares, ranked=False, alarming=disasters),
    ]
    for grouping in estimates.outline.groupings:
        blame = estimates.families.get(f"blame_rate.{grouping.name}")
        if (
            blame
            and len(blame.metrics) > 1
            and (lost := _games_with_blame(estimates)) >= FEWEST_GAMES
        ):
            title = f"Who causes the loss, by {grouping.title} ({counted(lost, 'game')})"
            axis = "How often one such player is a named loser, in games that name one"
            blamed = _named(estimates, grouping, blame)
            why = "one game can name several losers" if grouping.name == "seat" else _FOR_ONE_PLAYER
            exhibits += _bars(
                _retitled(blame, title, axis), blamed, ranked=False, why_not_whole=why
            )
    yield from (("outcome", exhibit) for exhibit in exhibits)


def _games_with_blame(estimates: Estimates) -> int:
    return estimates.totals.moments["blame_rate.seat"][0][X]


def _named(estimates: Estimates, grouping: Grouping, family: Family) -> dict[str, Estimate]:
    prefix = "Seat " if grouping.name == "seat" else ""
    return {prefix + label: each for label, each in estimates.by_label(family.name).items()}


def fairness(estimates: Estimates) -> Placed:
    is_contest = estimates.outline.competitive
    wins = estimates.outline.of_credit("wins") if is_contest else "wins"
    for grouping in estimates.outline.groupings:
        family = fairness_family(estimates, grouping)
        if family is None:
            continue
        even = fair_share(estimates)
        reference = f"{'Fair' if is_contest else 'Average'}: {percent(even)}", even
        rates = _named(estimates, grouping, estimates.families[f"win_rate.{grouping.name}"])
        taken = _named(estimates, grouping, family)
        share = (
            f"Share of {wins}" if grouping.name == "seat" else f"Share of the {wins} in their games"
        )
        axis = f"{share}, for one such player" if is_contest else "Share of games won"
        family = _retitled(
            family,
            f"{capitalised(wins)} by {grouping.title}",
            axis,
            _ROLE_NOTE if grouping.name == "role" else "",
        )
        is_ranked = grouping.name != "seat"
        for exhibit in _bars(
            family, taken, ranked=is_ranked, reference=reference, why_not_whole=_FOR_ONE_PLAYER
        ):
            if is_contest:
                exhibit.table = Table(
                    ("", share, "95% interval", "Win rate", "95% interval"),
                    [
                        (*row, figure(rates[row[0]].value, family), span(rates[row[0]], family))
                        for row in exhibit.table.rows
                    ],
                )
            else:
                without = (
                    reference_for(estimates, family, row[0], None) for row in exhibit.table.rows
                )
                exhibit.table = Table(
                    ("", "Won with it", "95% interval", "Won without it", "95% interval"),
                    [
                        (*row, figure(each.value, family), span(each, family))
                        for row, each in zip(exhibit.table.rows, without, strict=True)
                    ],
                )
            yield grouping.section, exhibit
        if estimates.outline.contest:
            shared = _retitled(
                estimates.families[f"win_rate.{grouping.name}"],
                f"Sharing in the win, by {grouping.title}",
                "Share of games in which one such player is among the winners",
            )
            bars = _bars(shared, rates, ranked=False, why_not_whole="players can win together")
            yield from ((grouping.section, each) for each in bars)


def distributions(estimates: Estimates) -> Placed:
    outline = estimates.outline
    plans: list[tuple[Section, str, str, str, str]] = [
        ("length", "rounds", "How long games last", f"{outline.round_word.capitalize()}s", "games")
    ]
    if outline.competitive and outline.score_word:
        title = f"How far ahead the {outline.of_credit('winner')} finishes"
        axis = f"Lead over the runner-up, in {outline.score_word}"
        plans.append(("length", "margin", title, axis, "wins"))
    if outline.competitive:
        axis = f"Changes of leader from one {outline.round_word}'s end to the next"
        plans.append(("course", "lead_changes", "How often the lead changes", axis, "games"))
    for section, name, title, axis, of in plans:
        if name in estimates.totals.histograms and (counts := estimates.counts(name)):
            bins = binned(counts)
            rows = {
                str(stretch.start) if len(stretch) == 1 else f"{stretch[0]} to {stretch[-1]}": share
                for stretch, share in bins.items()
            }
            table = estimate_table("", rows, Family(name=name, title=title))
            draw = partial(distribution_chart, title, axis, of, bins)
            yield section, Exhibit(slug(name), title, table, draw)


def declared(estimates: Estimates) -> Placed:
    """The game's own measures: single numbers are gathered in one table for each section."""
    singles: dict[Section, list[str]] = {}
    for family in estimates.outline.families:
        if family.section is None:
            continue
        values = estimates.by_label(family.name)
        if family.labels is None:
            singles.setdefault(family.section, []).append(family.name)
        elif family.grid:
            table = estimate_table("", {k: e for k, e in values.items() if e.is_defined}, family)
            draw = partial(heat_map, family, list(values.values()), family.grid)
            yield family.section, Exhibit(slug(family.name), family.title, table, draw, family.note)
        else:
            yield from ((family.section, e) for e in _bars(family, values, ranked=family.ranked))
    for section, names in singles.items():
        yield from (
            (section, e) for e in _numbers(f"{section}-numbers", "In numbers", estimates, names)
        )


def neighbours(references: Sequence[ReferenceRun]) -> Placed:
    for topic, grouped in groupby(references, lambda reference: reference.topic):
        runs = list(grouped)
        each = {reference.label: Estimates.of(reference.run) for reference in runs}
        games = ", ".join(f"{reference.label}: {reference.run.games:,}" for reference in runs)
        note = f"The same rules, strategies and seed. Games played: {games}."
        outline = next(iter(each.values())).outline
        family = Family(
            name=f"win-rate-by-{topic}",
            title=f"Win rate by {topic}",
            axis=f"{outline.win_text}: share of games",
            note=note,
        )
        rates = {label: estimates["win_rate"] for label, estimates in each.items()}
        yield from (("outcome", exhibit) for exhibit in _bars(family, rates, ranked=False))
        for role in (grouping for grouping in outline.groupings if grouping.name == "role"):
            series = {
                label: estimates.by_label("win_rate.role") for label, estimates in each.items()
            }
            title = f"Win rate by {role.title} and {topic}"
            family = _retitled(family, title, "Share of their games won")
            rows = {
                f"{name}, {label}": estimate
                for label, by_role in series.items()
                for name, estimate in by_role.items()
                if estimate.is_defined
            }
            table = estimate_table(capitalised(role.title), rows, family)
            yield (
                "roles",
                Exhibit(slug(title), title, table, partial(dot_chart, family, series), note),
            )
