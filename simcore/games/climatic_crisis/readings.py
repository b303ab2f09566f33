"""What Climatic Crisis's reports show."""

from enum import IntEnum

import numpy as np

from ...contract.outline import Alarm, Companion, Curve, Family, Line
from ...contract.readings import Measure, Readings, play_mean, play_rate
from ...rules.ruleset import RuleSet
from ...rules.values import spelling
from .board import HOLDERS, ROW_STRIDE, Neighbours, tile_name, tiles_of
from .narration import option_text
from .rules import Rules
from .state import ACTION_TITLES, Do, Perk, Punishment

_TASTE = "This is what these strategies like, not what it is worth."
_MOST_FACES_SHOWN = 12
_PUNISHMENT_READINGS = tuple(
    Companion(
        "ruling on red tokens",
        f"{label} punishment",
        changes={"automatic_punishment": is_automatic},
    )
    for label, is_automatic in (("optional", False), ("automatic", True))
)


def _curves(record: Rules) -> tuple[Curve, ...]:
    convert = Line(value=record.convert_perk_above, label="Convert perk")
    return (
        Curve(name="black_tiles", title="Black tiles", lines=(convert,)),
        Curve(name="player_tiles", title="Player tiles"),
        Curve(name="net_worth", title="Net worth", per_seat=True),
    )


def _heat_map(record: Rules) -> Measure:
    board, note = record.board, "A game that is won by purifying counts, and ends with none black."
    if record.neighbours == Neighbours.HEXAGONAL:
        note += " The hexagons are drawn as squares, so every second row belongs half a tile right."
    cells = [
        row * ROW_STRIDE + column for row in range(board.height) for column in range(board.width)
    ]
    is_tile = np.isin(cells, tiles_of(board, *range(HOLDERS)))
    family = Family(
        name="ends_black",
        title="How often each tile ends the game black",
        labels=tuple(map(tile_name, cells)),
        axis="Share of games",
        note=note,
        section="course",
        ranked=False,
        grid=board.width,
    )
    if is_tile.all():
        return Measure(family, "ends_black")
    return Measure(family, "ends_black", lambda games, _: np.tile(is_tile, (len(games), 1)))


def _first_options(rules: RuleSet) -> Measure:
    names = rules.names("player_events")
    faces = [
        f"{name}: {', or '.join(map(option_text, card.options))}."
        for name, card in zip(names, rules.record.player_events, strict=False)
    ]
    finding = "{label}'s first option is taken in {value} of its draws"
    family = Family(
        name="first_option_taken",
        title="How often each Player Event's first option is taken",
        labels=names,
        axis="Share of the draws in which both options were open",
        note=" ".join([_TASTE, *(faces if len(faces) <= _MOST_FACES_SHOWN else [])]),
        section="cards",
        alarms=(
            Alarm(side="above", level=0.97, text=finding),
            Alarm(side="below", level=0.03, text=finding),
        ),
    )
    return Measure(family, "first_options", per="open_choices")


def _end_phases() -> Measure:
    kinds = {"green-token": Do.GREEN_TOKEN, "red-token": Do.RED_TOKEN, "event": Do.DRAW_EVENT}
    family = Family(
        name="end_phase",
        title="How turns end",
        labels=tuple(kinds),
        label_titles={label: ACTION_TITLES[kind] for label, kind in kinds.items()},
        axis="Share of turns",
        note=_TASTE,
        section="play",
        alarms=(Alarm(side="below", level=0.01, text="These players {label} in {value} of turns"),),
    )
    return Measure(
        family, "end_phases", per=lambda games, _: games["end_phases"].sum(axis=1, dtype=np.int32)
    )


def _uses(word: str, titles: dict[IntEnum, str]) -> Measure:
    family = Family(
        name=f"{word}_used",
        title=f"How often each {word} is used",
        labels=tuple(map(spelling, titles)),
        label_titles={spelling(kind): title for kind, title in titles.items()},
        axis="Share of games",
        note=_TASTE,
        section="play",
    )
    return Measure(family, f"{word}s")


_EARLY_STOP = Family(
    name="early_stop_rate",
    title="Games that the table could win by stopping after the first rotation",
    section="outcome",
    alarms=(
        Alarm(
            side="above",
            level=0.5,
            text="The table can win at once: the rulebook lets it stop after any rotation, and in "
            "{value} of games its tiles outnumber the black ones after the first",
        ),
    ),
)
_SHORT_OF_CASH = Family(
    name="short_of_cash_rate",
    title="Payments that a player cannot meet in cash",
    section="play",
    alarms=(
        Alarm(side="above", level=0.25, text="{value} of payments force a player to sell land"),
    ),
)
_PLAY = (
    Measure(_SHORT_OF_CASH, "bills_unmet", per="bills"),
    Measure(_EARLY_STOP, "could_stop_and_win"),
    _uses(
        "perk",
        {
            Perk.TREES: "free tiles with trees",
            Perk.PREVENT_CRISIS: "prevent a crisis",
            Perk.CONVERT: "convert black tiles",
            Perk.PURIFY_ROLL: "purify a die roll of tiles",
        },
    ),
    _uses(
        "punishment",
        {
            Punishment.TAX: "tax",
            Punishment.FORFEIT: "forfeit tiles",
            Punishment.MONEY_BAN: "money ban",
            Punishment.BLACKEN: "blacken tiles",
            Punishment.SKIP: "skip turns",
            Punishment.BLACKEN_ROLL: "blacken a die roll of tiles",
        },
    ),
    play_mean("black_tiles", "Black tiles at the end"),
    play_mean("player_tiles", "Player tiles at the end"),
    play_mean("tiles_bought", "Tiles bought in a game", "bought"),
    play_mean("tiles_sold", "Tiles sold by choice in a game", "sold"),
    play_mean("forced_sales", "Tiles sold to pay debts in a game"),
    play_mean(
        "tiles_purified",
        "Tiles purified for money in a game",
        lambda games, _: games["purified"].sum(axis=1),
    ),
    play_mean("crises", "Climate Crises that spread in a game"),
    play_mean("crises_prevented", "Climate Crises prevented in a game"),
    play_mean("green_tokens", "Green tokens bought in a game"),
    play_mean("red_tokens", "Red tokens taken in a game, apart from rescues"),
    play_mean("rescues", "Rescues of landless players in a game"),
    play_mean("hearings", "Votes on a punishment in a game"),
    play_rate("pardon_rate", "Votes that end in no punishment", "pardons", "hearings"),
    play_rate(
        "convert_perk_open_rate",
        "Games with enough black tiles, on some turn, for the convert perk",
        "convert_perk_open",
    ),
    play_rate(
        "elimination_rate",
        "Games in which a player is eliminated",
        lambda games, _: games["eliminated"].sum(axis=1) > 0,
    ),
)


def readings(rules: RuleSet) -> Readings:
    record: Rules = rules.record
    return Readings(
        curves=_curves(record),
        lead="net_worth",
        measures=(_heat_map(record), _first_options(rules), _end_phases(), *_PLAY),
        amounts={
            "money": "money",
            "green_tokens": "green tokens",
            "red_tokens": "red tokens",
            "counter": "the crisis counter",
        },
        game_columns={name: name for name in ("black_tiles", "player_tiles", "crises")},
        seat_columns={name: name for name in ("money", "tiles", "purified", "eliminated")},
        companions=_PUNISHMENT_READINGS,
        round_word="rotation",
        score_word="dollars",
        contest="competitive",
        win_text="The players share a win",
    )
