"""What every game promises the engine, under rule sets drawn from its own declaration."""

import importlib
import json
from functools import partial

import pytest
from hypothesis import given, reject, settings
from hypothesis import strategies as st

from tippingpoint.analysis.inspection.narration import narrate_game
from tippingpoint.analysis.inspection.verification import verify
from tippingpoint.analysis.inspection.verification.checks import check_match
from tippingpoint.analysis.statistics.estimates import Estimates
from tippingpoint.simcore.engine.executor import in_chunks
from tippingpoint.simcore.engine.match import Match
from tippingpoint.simcore.errors import InputError
from tippingpoint.simcore.registry import find_game, game_names
from tippingpoint.simcore.rules.loading import load_rules
from tippingpoint.simcore.rules.values import Choice, Number, Switch
from tippingpoint.simcore.rules.writing import write_rules
from tippingpoint.simcore.totals.played import Played
from tippingpoint.simcore.totals.ratios import outline_of, ratios_of
from tippingpoint.simcore.totals.totals import Totals
from tippingpoint.strategies.lineup import line_up, strategies_of

MODES = [(name, mode.name) for name in game_names() for mode in find_game(name).modes]
every_mode = pytest.mark.parametrize(("game", "mode"), MODES)
LONGEST_FOLLOWED = 300
# A learner would be taught afresh for every rule set that is drawn. It has tests of its own.
QUICK = {"search": "search:budget=4", "learned": "random"}


def values_for(sourced):
    declared = sourced.declared
    if isinstance(declared, Number):
        near = [(sourced.value or 0) + steps * declared.step for steps in (-2, -1, 1, 2)]
        allowed = [value for value in near if declared.low <= value <= declared.high]
        return st.sampled_from([*allowed, declared.low, declared.high])
    return (
        st.sampled_from(list(declared.choices)) if isinstance(declared, Choice) else st.booleans()
    )


@st.composite
def matches(draw, game, mode):
    counts = next(known.players for known in find_game(game).modes if known.name == mode)
    rules = load_rules(game, mode=mode, players=draw(st.sampled_from(counts)))
    tunable = {
        path: sourced
        for path, sourced in rules.values.items()
        if isinstance(sourced.declared, Number | Choice | Switch) and path != "max_rounds"
    }
    paths = st.sampled_from([path for path in tunable if "." not in path]) | st.sampled_from(
        list(tunable)
    )
    changes = {path: draw(values_for(tunable[path])) for path in draw(st.lists(paths, max_size=8))}
    try:
        rules = rules.changed(changes)
    except InputError:
        reject()
    names = st.sampled_from([QUICK.get(name, name) for name in strategies_of(rules.game)])
    strategies = draw(st.lists(names, min_size=1, max_size=rules.players))
    return Match(rules, line_up(rules, strategies), draw(st.integers(0, 2**63 - 1)))


def totals_of(match, games, threads=1, chunk_size=None):
    ratios, totals = ratios_of(match), Totals()

    def work(chunk):
        return Totals.of(Played(match, match.play(chunk)), ratios)

    for part in in_chunks(work, range(games), threads, chunk_size):
        totals.add(part)
    return totals


def usual_match(game, mode, seed=1):
    rules = load_rules(game, mode=mode)
    return Match(rules, line_up(rules, ["balanced", "random"][: rules.players]), seed)


@every_mode
@settings(max_examples=15)
@given(data=st.data())
def test_games_end_within_bounds_and_are_measured_sanely(game, mode, data):
    match = data.draw(matches(game, mode))
    estimates = Estimates(outline_of(match), totals_of(match, 24))
    assert sum(share.value for share in estimates.by_label("end").values()) == pytest.approx(1)
    assert 1 <= estimates["rounds.mean"].value <= match.rules.record.max_rounds
    for metric, (family, estimate) in estimates.described.items():
        if family.kind == "rate" and estimate.is_defined:
            assert 0 <= estimate.low <= estimate.value <= estimate.high <= 1, metric


@every_mode
@settings(max_examples=5)
@given(data=st.data())
def test_odd_rules_pass_verification_and_components_are_conserved(game, mode, data):
    match = data.draw(matches(game, mode))
    check_conserved = importlib.import_module(f"contract.{game.replace('-', '_')}").check_conserved
    conserved = partial(check_conserved, rules=match.rules)
    check_match(match, 2, may_stall=True, close_steps=LONGEST_FOLLOWED, invariant=conserved)


@pytest.mark.parametrize("game", game_names())
def test_a_built_in_game_passes_verification(game, monkeypatch):
    monkeypatch.setattr(verify, "check_match", partial(check_match, close_steps=100))
    found = verify.verify_game(game, games=25)
    assert found.fault is None
    every_table = {(mode.name, count) for mode in find_game(game).modes for count in mode.players}
    assert {(table.mode, table.players) for table in found.tables} == every_table


@every_mode
def test_results_do_not_depend_on_threads_or_chunks(game, mode):
    match = usual_match(game, mode)
    whole = totals_of(match, 60, chunk_size=60)
    assert totals_of(match, 60, threads=3, chunk_size=7) == whole
    assert totals_of(usual_match(game, mode, seed=2), 60) != whole


@every_mode
@settings(max_examples=4)
@given(data=st.data())
def test_a_replay_is_the_game_that_the_batch_played(game, mode, data):
    match = data.draw(matches(game, mode))
    outcome = match.play(range(3)).outcomes[2]
    told = json.loads(json.dumps(narrate_game(match, 2)))
    assert told["end"] == match.rules.game.all_endings[outcome["end"] - 1].name
    assert told["rounds"] == outcome["rounds"]
    assert [seat["score"] for seat in told["seats"]] == list(
        outcome["score"][: match.rules.players]
    )


@pytest.mark.parametrize("game", game_names())
def test_an_untouched_rules_folder_is_the_built_in_game(game, tmp_path):
    write_rules(load_rules(game), tmp_path)
    for mode in find_game(game).modes:
        for players in mode.players:
            ours, theirs = (
                load_rules(rules, mode=mode.name, players=players) for rules in (game, tmp_path)
            )
            assert bytes(theirs.record) == bytes(ours.record)
            assert theirs.values == ours.values
