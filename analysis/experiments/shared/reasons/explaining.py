"""From a sample of games to its explanation, and keeping that in a folder for a report."""

import logging
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import numpy as np

from .....simcore.engine.executor import Executor
from .....simcore.engine.match import Match, Player
from .....simcore.errors import InputError, RunError
from .....simcore.files import write_whole
from .....simcore.runs.folders import writing_to
from .....simcore.runs.manifest import read_versioned
from .....simcore.totals.played import Numbers
from .....simcore.totals.ratios import outline_of
from ....statistics.intervals import ALPHA
from .foresight import foreseen
from .patterns import FEWEST_CASES, Inquiry
from .profiles import profiles_of
from .quantities import quantities_of
from .sample import Sample, games_within, is_slow, sample_of
from .stored import FORMAT, Asked, Explanation, Question, TypicalGame
from .summaries import most_typical_first, summary_line

log = logging.getLogger(__name__)
WHY = "why.json"
_REPORT_GAMES, _REPORT_STEPS = 4_000, 400_000
# Where games are slow, a report plays one in this many again.
_SLOW_SHARE = 20
_GAMES_AT_RANDOM = 200


def explanation_of(sample: Sample, ending: str | None = None) -> Explanation:
    """With the name of an `ending`, it asks only what leads to that."""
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
                foreseen=foreseen(inquiry),
            )
        )
    return Explanation(
        games=sample.games,
        pure_luck=pure_luck,
        questions=tuple(questions),
        profiles=() if ending else tuple(profiles_of(sample, quantities)),
        typical=(),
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


def with_typical_games(explanation: Explanation, sample: Sample, within: int) -> Explanation:
    """One for each ending, from the first so many games."""
    outline, games = outline_of(sample.match), sample.summaries.head(within)
    typical = [
        TypicalGame(ending=ending.name, game=row["game"], summary=summary_line(row, outline))
        for ending in outline.endings
        for row in most_typical_first(games.filter(end=ending.name)).head(1).to_dicts()
    ]
    return explanation.model_copy(update={"typical": tuple(typical)})


def kept_explanation(folder: Path) -> Explanation | None:
    with suppress(InputError):
        return read_versioned(folder / WHY, Explanation, "explanation", FORMAT)
    return None


def keep_explanation(
    folder: Path, match: Callable[[], Match], games: int, executor: Executor
) -> None:
    """Play what a report's "Why" section needs of so many `games`, unless the folder has it."""
    if kept_explanation(folder):
        return
    try:
        played = match()
        executor.prepare(played)
        most = min(games // _SLOW_SHARE if is_slow(played) else games, _REPORT_GAMES)
        if most:
            count = most if is_slow(played) else games_within(played, _REPORT_STEPS, most)
            sample = sample_of(played, range(count), executor)
            explanation = with_typical_games(explanation_of(sample), sample, count)
            with writing_to(folder):
                folder.mkdir(exist_ok=True)
                write_whole(folder / WHY, explanation.model_dump_json().encode())
    except (InputError, RunError) as error:
        log.warning('The report leaves out its "Why" section: %s', error)
