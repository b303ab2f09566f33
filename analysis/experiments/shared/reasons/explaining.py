"""From a sample of games to its explanation."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from .....simcore.engine.executor import Executor
from .....simcore.engine.match import Match, Player
from .....simcore.errors import RunError
from .....simcore.totals.played import Numbers
from .....simcore.totals.ratios import outline_of
from ....statistics.intervals import ALPHA
from .foresight import foreseen
from .patterns import FEWEST_CASES, Inquiry
from .profiles import profiles_of
from .quantities import quantities_of
from .sample import Sample, games_within, is_slow, sample_of
from .stored import Asked, Explanation, Question, TypicalGame
from .summaries import most_typical_first, summary_line

_REPORT_GAMES, _REPORT_STEPS = 3_000, 300_000
# Where games are slow, a report plays one in this many again.
_SLOW_SHARE = 20
_GAMES_AT_RANDOM = 200


def explanation_of(sample: Sample, held: int, ending: str | None = None) -> Explanation:
    """Why the games of `sample` went as they did.

    Typical games are among the first `held`. With an `ending`, only that is asked about.
    """
    quantities, pure_luck = quantities_of(sample), _is_pure_luck(sample)
    asked = [
        (kind, outcomes, relevant)
        for kind, outcomes, relevant in _outcomes(sample, ending)
        if _has_both(outcomes[0::2][relevant[0::2]]) and _has_both(outcomes[1::2][relevant[1::2]])
    ]
    questions = []
    for kind, outcomes, relevant in asked:
        inquiry = Inquiry(sample, quantities, outcomes, relevant, pure_luck)
        questions.append(
            Question(
                asked=kind,
                ending=ending or "",
                rate=float(outcomes[relevant].mean()),
                reasons=tuple(inquiry.reasons(ALPHA / len(asked))),
                foreseen=(told := foreseen(inquiry)),
                over={at: float((sample.rounds[relevant] <= at).mean()) for at in told},
            )
        )
    return Explanation(
        games=sample.games,
        held=held,
        pure_luck=pure_luck,
        questions=tuple(questions),
        profiles=() if ending else tuple(profiles_of(sample, quantities)),
        typical=tuple(_typical_games(sample, held)),
    )


def _has_both(outcomes: Numbers) -> bool:
    return bool(min(outcomes.sum(), (~outcomes).sum()) >= FEWEST_CASES)


def _outcomes(sample: Sample, ending: str | None) -> Iterator[tuple[Asked, Numbers, Numbers]]:
    played, rules = sample.played, sample.match.rules
    every = np.ones(sample.games, bool)
    if ending:
        names = [each.name for each in rules.game.all_endings]
        yield "ending", played.ending == names.index(ending), every
        return
    yield "lost", ~played.is_won, every
    if rules.is_competitive:
        yield "winner", played.first, played.is_decided[:, 0] & ~played.first.all(axis=1)


def _is_pure_luck(sample: Sample) -> bool:
    """Whether players who choose at random, on the same deals, end every game the same way."""
    match, own = sample.match, sample.played.chunk.outcomes[:_GAMES_AT_RANDOM]
    at_random = [Player("random", "random")] * len(match.players)
    # They may be the sample's own players, so they must not make the same choices.
    rival = replace(match, players=at_random, player_seed=(match.player_seed or match.seed) ^ 1)
    try:
        theirs = rival.play(sample.played.chunk.games[:_GAMES_AT_RANDOM]).outcomes
    except RunError:
        return False
    return all(np.array_equal(own[name], theirs[name]) for name in ("end", "win", "first"))


def _typical_games(sample: Sample, held: int) -> Iterator[TypicalGame]:
    outline, games = outline_of(sample.match), sample.summaries.head(held)
    for ending, _ in Counter(games["end"]).most_common():
        row = most_typical_first(games.filter(end=ending)).row(0, named=True)
        yield TypicalGame(ending=ending, game=row["game"], summary=summary_line(row, outline))


def brief_explanation(match: Match, held: int, executor: Executor) -> Explanation | None:
    """For a report's "Why" section, from so few of the games `held` that it adds little wait."""
    count = min(held // _SLOW_SHARE if is_slow(match) else held, _REPORT_GAMES)
    if not count:
        return None
    if not is_slow(match):
        count = games_within(match, _REPORT_STEPS, count, executor)
    return explanation_of(sample_of(match, range(count), executor), held)
