"""Watching a folder's games again, and testing the rules behind the first reasons found."""

import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from ....simcore.contract.actions import card_id
from ....simcore.engine.executor import Executor
from ....simcore.engine.match import Match
from ....simcore.errors import InputError, find
from ....simcore.files import home_expanded
from ...runner.arms import BASELINE, Arm, fresh_seed
from ...runner.request import read_game_count
from ...runner.runner import Runner
from ...runner.setup import SetUp
from ...storage.experiment import Record
from ..shared.procedure import Procedure
from ..shared.reasons.explaining import explanation_of
from ..shared.reasons.sample import games_within, is_slow, sample_of
from ..shared.reasons.stored import Explanation, Question
from ..shared.singling import singled_out
from ..shared.source import ending_named, source_of
from .analyse import OWN_SHARE, StoredExplain, StoredTrial, analyse
from .levers import Lever, card_lever, changed, forbidding, value_levers
from .present import present
from .request import ExplainRequest

_USUAL_GAMES, _USUAL_STEPS = 12_000, 2_000_000
# Every step of the watched games is held in memory.
_MOST_GAMES, _MOST_STEPS = 200_000, 20_000_000
_MOST_SLOW_GAMES = 1_000
_MOST_TESTED = 3


def play(request: ExplainRequest, runner: Runner) -> Record:
    source = source_of(home_expanded(str(request.rules)), request.variant, request.players)
    match, who = source.match, _named(source.match, request.who)
    ending = None if request.ending is None else ending_named(source.outline, request.ending).name
    if ending and who:
        raise InputError("Give --ending or --who, not both: each asks a question of its own.")
    runner.setup = SetUp(match.rules, (), match.roles, match.seed, match.players)
    executor = runner.executor
    count = _game_count(request, match, source.games, executor)
    runner.folder  # noqa: B018 (a folder that cannot be used is refused before the wait)
    runner.announce(f"{count:,} games again")
    sample = sample_of(match, range(count), executor)
    explanation = explanation_of(sample, source.games, ending)
    trials = _experiment(runner, match, explanation, executor)
    stored = StoredExplain(
        folder=str(source.folder),
        variant=source.variant,
        label=source.label,
        who=who,
        ending=ending,
        explanation=explanation,
        trials=trials,
    )
    settled = replace(request, rules=Path(source.folder), variant=source.variant, games=count)
    return runner.finish(settled, **stored.model_dump(mode="json"))


def _named(match: Match, who: int | str | None) -> str | None:
    if who is None:
        return None
    if match.rules.players < 2:
        raise InputError("These games have one player, so there is nobody to compare --who with.")
    seats = [str(seat + 1) for seat in range(match.rules.players)]
    name = re.sub(r"(?i)^(?:seat|player) *(?=\d+$)", "", str(who).strip())
    return find(name, [*seats, *match.rules.roles], "seat or role")


def _game_count(request: ExplainRequest, match: Match, held: int, executor: Executor) -> int:
    if request.games is not None:
        count = read_game_count(request.games)
        if count > (most := games_within(match, _MOST_STEPS, min(count, _MOST_GAMES), executor)):
            raise InputError(f"`explain` can watch at most {most:,} of these games, not {count:,}.")
        return count
    if is_slow(match):
        return min(held, _MOST_SLOW_GAMES)
    return games_within(match, _USUAL_STEPS, _USUAL_GAMES, executor)


def _experiment(
    runner: Runner, match: Match, explanation: Explanation, executor: Executor
) -> tuple[StoredTrial, ...]:
    """Test the first reasons. The deals are fresh, since the watched ones chose what to test."""
    fresh = replace(match, seed=fresh_seed(match.seed, "explain"))
    baseline = Arm(BASELINE, singled_out(fresh, match.players[0].forbidden_card), only=[OWN_SHARE])
    arms, trials = dict[Lever, Arm](), []
    for question in explanation.questions:
        for place, lever in _levers(runner, question, executor):
            with runner.unless_forbidden(lever.change):
                if lever not in arms:
                    arms[lever] = _arm(runner, baseline, question, place, lever)
                    trials.append((question, place, lever))
    if arms:
        runner.announce("the experiments")
    runner.play([baseline, *arms.values()], explanation.games if arms else 1)
    return tuple(
        StoredTrial(
            asked=question.asked, reason=place, lever=lever, arm=runner.number_of(arms[lever])
        )
        for question, place, lever in trials
    )


def _levers(runner: Runner, question: Question, executor: Executor) -> Iterator[tuple[int, Lever]]:
    """A rule binds every player alike, so what tests a winner's card is to forbid it to one."""
    patterns = [each.pattern for each in question.reasons[:_MOST_TESTED] if not each.is_the_ending]
    if question.asked == "winner":
        yield from ((n, forbidding(p.subject)) for n, p in enumerate(patterns) if p.subject.card)
        return
    levers = {pattern: card_lever(runner.setup.rules, pattern) for pattern in patterns}
    if left := [pattern for pattern in patterns if not levers[pattern]]:
        runner.announce("a few games with each rule changed")
        levers |= value_levers(runner.setup, left, executor)
    yield from ((place, lever) for place, lever in enumerate(levers.values()) if lever)


def _arm(runner: Runner, baseline: Arm, question: Question, place: int, lever: Lever) -> Arm:
    if lever.kind != "forbidden":
        return Arm(lever.change, changed(runner.setup, baseline.match, lever), baseline, ())
    subject, rules = question.reasons[place].pattern.subject, baseline.match.rules
    deck, row = (
        list(rules.game.decks).index(subject.deck),
        rules.names(subject.deck).index(subject.card),
    )
    denied = singled_out(baseline.match, card_id(deck, row))
    return Arm(f"{subject.card} forbidden to one player", denied, baseline, [OWN_SHARE])


PROCEDURE = Procedure(ExplainRequest, play, analyse, present, plays_all_tables=True)
