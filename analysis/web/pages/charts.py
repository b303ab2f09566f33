"""The live charts, as ECharts options. Their colours read on a light page and on a dark one."""

from itertools import accumulate
from typing import Any

from ..tasks.figures import AFTER, BEFORE, Course, Figures

_COLOURS = {BEFORE: "#8d9499", AFTER: "#12a091"}
_INK, _RULE, _LEVEL = "#7d858a", "rgba(128,136,140,.18)", "#c9822b"
_USUAL_SHARE = 0.97


def _frame(round_word: str, rounds: list[int]) -> dict[str, Any]:
    return {
        "animationDuration": 0,
        "animationDurationUpdate": 180,
        "textStyle": {"fontFamily": "Roboto, sans-serif"},
        "grid": {"left": 40, "right": 12, "top": 16, "bottom": 40},
        "tooltip": {"trigger": "axis", "confine": True},
        "xAxis": {
            "type": "category",
            "data": rounds,
            "name": round_word.capitalize(),
            "nameLocation": "middle",
            "nameGap": 26,
            "nameTextStyle": {"color": _INK},
            "axisLine": {"lineStyle": {"color": _RULE}},
            "axisTick": {"show": False},
            "axisLabel": {"color": _INK},
        },
        "yAxis": {
            "type": "value",
            "splitNumber": 4,
            "axisLabel": {"color": _INK},
            "splitLine": {"lineStyle": {"color": _RULE}},
        },
    }


def course_chart(course: Course, round_word: str) -> dict[str, Any]:
    rounds = sorted({row[0] for rows in course.sides.values() for row in rows})
    chart, series = _frame(round_word, rounds), list[dict[str, Any]]()
    for side, rows in course.sides.items():
        colour, by_round = _COLOURS[side], {row[0]: row[1:] for row in rows}
        low, median, high = ([by_round.get(r, [None] * 3)[at] for r in rounds] for at in range(3))
        line = {"type": "line", "showSymbol": False, "itemStyle": {"color": colour}}
        band = line | {"stack": side, "stackStrategy": "all", "lineStyle": {"opacity": 0}}
        band |= {"tooltip": {"show": False}, "emphasis": {"disabled": True}}
        widths = [None if a is None or b is None else b - a for a, b in zip(low, high, strict=True)]
        style = {"width": 2, "type": "dashed"} if side == BEFORE else {"width": 2.5}
        series += [
            band | {"data": low},
            band | {"data": widths, "areaStyle": {"color": colour, "opacity": 0.15}},
            line
            | {
                "name": side if len(course.sides) > 1 else "Median",
                "data": median,
                "lineStyle": style,
            },
        ]
    levels = [{"yAxis": level.value, "name": level.label} for level in course.lines]
    series[-1]["markLine"] = {
        "silent": True,
        "symbol": "none",
        "animation": False,
        "data": levels,
        "lineStyle": {"color": _LEVEL, "type": "dotted"},
        "label": {
            "formatter": "{b}",
            "position": "insideStartTop",
            "color": _LEVEL,
            "fontSize": 11,
        },
    }
    chart["xAxis"]["boundaryGap"] = False
    return chart | {"series": series}


def length_chart(figures: Figures) -> dict[str, Any]:
    """Bars of the games' lengths. The longest few share one, or they would squeeze the rest."""
    sides = figures.lengths.values()
    last, longest = max(map(_usual_longest, sides)), max(map(max, sides))
    rounds = list(range(min(map(min, sides)), last + 1))
    chart = _frame(figures.round_word, rounds)
    if longest > last:
        chart["xAxis"]["data"] = [*rounds, f"{last + 1}+"]
    chart["xAxis"]["name"] = f"{figures.round_word.capitalize()}s"
    chart["yAxis"]["axisLabel"]["formatter"] = "{value}%"
    chart["yAxis"][":max"] = "shares => shares.max > 80 ? 100 : null"
    chart["tooltip"][":valueFormatter"] = "share => share + '%'"
    chart["series"] = [
        {
            "type": "bar",
            "name": side if len(figures.lengths) > 1 else "Games",
            "data": [round(100 * share, 1) for share in _bars(shares, rounds, longest > last)],
            "itemStyle": {"color": _COLOURS[side], "opacity": 0.55 if side == BEFORE else 1},
            "barGap": "8%",
            "barMaxWidth": 36,
        }
        for side, shares in figures.lengths.items()
    ]
    return chart


def _usual_longest(shares: dict[int, float]) -> int:
    so_far = zip(shares, accumulate(shares.values()), strict=True)
    return next(length for length, share in so_far if share >= _USUAL_SHARE)


def _bars(shares: dict[int, float], rounds: list[int], has_rest: bool) -> list[float]:
    rest = [sum(shares[length] for length in shares if length > rounds[-1])] if has_rest else []
    return [*(shares.get(length, 0.0) for length in rounds), *rest]
