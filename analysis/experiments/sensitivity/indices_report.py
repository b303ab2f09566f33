"""The report on Morris and Sobol indices."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial

from ....simcore.errors import listed
from ....simcore.rules.titles import Titles
from ...charts.effects import effect_chart, in_units
from ...formatting import amount, capitalised, code, counted, percent
from ...reports.document import Document, Exhibit, Section, Statement, Table, headed
from .indices import MORRIS, VARIATION, Index, Indices, Interactions, Unranked


def present(found: Interactions) -> Document:
    is_morris, measured = found.method == MORRIS, found.indices
    titles = found.titles
    tests = len(found.by_metric) * (found.values + 1)
    findings = [finding for each in measured for finding in _findings(each, is_morris, titles)]
    notes = [note for each in found.by_metric.values() for note in _notes(each, titles)]
    if found.is_coarse:
        notes.append(
            "This experiment was laid out by an earlier version, which compared only settings that "
            "lie far apart. It can miss what happens between them, even at the current setting, so "
            "play it again before you rule a value out."
        )
    rows = [
        {"metric": each.metric, "path": index.path, "index": float(index.total.value)}
        | {"low": float(index.total.low), "high": float(index.total.high)}
        | {"alone": float(index.alone), "luck": each.luck}
        | {"swamped": each.is_swamped(index), "interacts": index.entangled}
        for each in measured
        for index in each.ranked
    ]
    columns = ["Value", "Typical change" if is_morris else "Share", "Interval"]
    columns.append("Interacts or curves" if is_morris else "Interacts")
    return Document(
        title="which values matter together",
        overview=f"{counted(found.values, 'value')} moved together "
        f"over {found.rule_sets:,} rule sets, "
        f"by the {found.method.capitalize()} method.",
        findings=sorted(findings, key=lambda finding: -finding.size),
        notes=notes,
        assumptions=[
            "The seed is varied as one more value, called luck. The lower end of each interval "
            f"allows for all that luck could have added, and for the {tests} indices worked out. "
            "Intervals are rough with few samples."
        ],
        briefs=[
            headed(
                [
                    [*columns, "What it moves"],
                    *(
                        [*_cells(each, index, titles), each.title]
                        for each in measured
                        for index in each.ranked
                    ),
                ]
            )
        ],
        tables={"indices": rows},
        json={"method": found.method, "indices": rows},
        sections=lambda: [
            Section(
                "What moves each number",
                [
                    _exhibit(n, each, is_morris, columns, titles)
                    for n, each in enumerate(measured, 1)
                ],
            )
        ],
    )


def _named(indices: Iterable[Index], titles: Titles) -> str:
    return listed(f"the {titles.of(index.path)}" for index in indices)


def _notes(each: Indices | Unranked, titles: Titles) -> Iterator[str]:
    if isinstance(each, Unranked):
        why = "has no value at some" if each.is_undefined else "is the same at all"
        yield f"{each.title}: not ranked, since it {why} of the settings."
        return
    if small := [index for index in each.ranked if each.is_small(index)]:
        limit = _written(each, each.tolerance)
        yield f"{each.title}: no index larger than {limit} for {_named(small, titles)}."
    if swamped := [index for index in each.ranked if each.is_swamped(index)]:
        half_width = max(index.total.high - index.total.value for index in swamped)
        yield (
            f"{each.title}: too noisy to tell for {_named(swamped, titles)}; luck "
            f"alone scores {_written(each, each.luck)}. Try four times the "
            f"{'--games' if each.luck > half_width else '--samples'}."
        )


def _findings(each: Indices, is_morris: bool, titles: Titles) -> Iterator[Statement]:
    if not (clear := each.clear):
        return
    top = clear[0]
    verb = "typically moves it by {}" if is_morris else "has a hand in {} of the variation"
    text = f"{each.title}: {_named([top], titles)} {verb.format(_written(each, top.total.value))}"
    text += f" ({_cells(each, top, titles)[2]})."
    if entangled := [index for index in clear if index.entangled]:
        own = ", or on where in its own range it is" if is_morris else ""
        text += f" The effect of {_named(entangled, titles)} depends on the other values{own}."
    yield Statement(each.metric, text, float(max(each.sizes)))


def _written(each: Indices, number: float) -> str:
    return percent(number, 0) if each.family is VARIATION else amount(number, each.family)


def _cells(each: Indices, index: Index, titles: Titles) -> list[str]:
    low, high = _written(each, index.total.low), _written(each, index.total.high)
    return [
        f"{capitalised(titles.of(index.path))} {code(index.path)}",
        "lost in noise" if each.is_swamped(index) else _written(each, index.total.value),
        f"{low.removesuffix(' points')} to {high}",
        "yes" if index.entangled else "not seen",
    ]


def _exhibit(
    place: int, each: Indices, is_morris: bool, columns: Sequence[str], titles: Titles
) -> Exhibit:
    title = f"{each.title}: what moves it most"
    if is_morris:
        axis = in_units("Typical change between its best and worst settings", each.family)
    else:
        axis = "Share of the values' variation that it has a hand in, in percent"
    rows = [
        (
            ("Lost in noise: " if each.is_swamped(index) else "")
            + capitalised(titles.of(index.path)),
            index.total,
        )
        for index in each.ranked
    ]
    # Sobol's shares leave luck out of the whole, so luck is drawn on that scale too.
    luck = each.luck if is_morris else each.luck / max(1 - each.luck, each.luck)
    band = "what luck alone scores"
    return Exhibit(
        f"indices-{place}",
        title,
        Table(columns, [_cells(each, index, titles) for index in each.ranked]),
        partial(effect_chart, title, axis, each.family, rows, (0, luck), band),
    )
