import re

import pytest
from hypothesis import given
from hypothesis import settings as hypothesis_settings
from hypothesis import strategies as st

from tippingpoint import InputError, load_rules
from tippingpoint.simcore.registry import find_game
from tippingpoint.simcore.rules.changes import read_changes
from tippingpoint.simcore.rules.conditions import condense, expand, settings_of
from tippingpoint.simcore.rules.paths import join_path


def value(path, changes, **table):
    return load_rules("one-earth", changes=changes, **table).values[path].value


@pytest.mark.parametrize(
    ("changes", "path", "expected"),
    [
        ("projects.Hospital.cost=4", "projects.Hospital.cost", 4),
        (' projects."hospital".COST += 2', "projects.Hospital.cost", 7),
        ("projects.Coal Power Plant.copies=0", "projects.Coal Power Plant.copies", 0),
        ("projects.*.cost+=1", "projects.Hospital.cost", 6),
        ("projects.Coal*.cost-=1", "projects.Hospital.cost", 5),
        ("projects.Coal*.cost-=1", "projects.Coal Power Plant.cost", 2),
        ("refresh_cost=5;refresh_cost+=1", "refresh_cost", 6),
        ("projects.Farm.sector=Fossil Fuel", "projects.Farm.sector", "fossil-fuel"),
        ("projects.Farm.technology=", "projects.Farm.technology", None),
        ("foreign_aid=no", "foreign_aid", False),
        ("starting_currency.seat.2+=3", "starting_currency.seat.2", 8),
        ("prosperity_target.players.5=9", "prosperity_target", 20),
        ({"projects.Hospital.cost": "+=2", "refresh_cost": 0}, "projects.Hospital.cost", 7),
    ],
)
def test_a_change_sets_its_path(changes, path, expected):
    assert value(path, changes) == expected


def test_a_step_starts_from_the_value_for_this_table():
    assert value("prosperity_target", "prosperity_target+=1", players=5) == 18


def test_only_what_was_changed_becomes_the_users():
    values = load_rules("one-earth", changes="projects.Hospital.cost=4").values
    sources = {
        path: values[f"projects.{path}"].source
        for path in ("Hospital.cost", "Hospital.prosperity", "Oil Industry.cost", "Farm.copies")
    }
    assert list(sources.values()) == ["user", "rulebook", "derived", "assumed"]
    assert values["projects.Farm.copies"].plausible == [3, 5]
    assert values["projects.Airport.copies"].plausible == [1, 1]
    assert values["projects.Stadium.copies"].plausible == [1, 3]
    assert values["projects.School.emissions"].plausible == [0, 0]
    assert values["projects.Stadium.emissions"].plausible == [1, 3]
    assert all(each.plausible for each in values.values() if each.source == "assumed")


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ("refresh_cots=1", "Did you mean 'refresh_cost'?"),
        ("projects.Hospitl.cost=1", "Did you mean 'Hospital'?"),
        ("projects.Hospital.cots=1", "Did you mean 'cost'?"),
        ("Hospital.cost=1", "Did you mean projects.Hospital.cost?"),
        ("projects.Zz*.cost=1", "No card in projects matches"),
        ("projects.Hospital=1", "projects.CARD.COLUMN"),
        ("projects.Farm.technology=Agritek", "Did you mean 'Agritech'?"),
        ("refresh_cost", "PATH=VALUE"),
        ("refresh_cost=two", "whole number from 0 to 99, not 'two'"),
        ("refresh_cost=1.5", "whole number"),
        ("refresh_cost=-1", "from 0 to 99, not -1"),
        ("projects.*.cost-=3", "projects.Farm.cost must be from 0 to 99, not -1"),
        ("foreign_aid+=1", "is not a number"),
        ("foreign_aid=maybe", "true or false"),
        ("zero_floors=some", "one of separate, linked, none"),
        ("refresh_cost.seat.1=1", "same for every seat"),
        ("starting_currency.seat.9=1", "never played with seat 9"),
        ("projects.*.copies=0", "needs at least 11"),
        ("projects.*.copies=20", "the limit is 256 cards"),
        ("warning_from=22", "must not be above critical_from"),
        ('projects."Farm.cost=1', "quotation mark"),
    ],
)
def test_a_bad_change_says_what_would_be_right(change, message):
    with pytest.raises(InputError, match=re.escape(message)):
        load_rules("one-earth", changes=change)


def test_a_change_that_this_mode_never_reads_gets_a_warning(caplog):
    load_rules("one-earth", changes=["voting_tokens=1", "refresh_cost=1"])
    assert caplog.messages == ["voting_tokens=1 has no effect in the standard mode with 4 players."]


@given(st.text("ab .=;'\"\\*+-風", min_size=1))
def test_any_name_can_be_written_in_a_path(name):
    (change,) = read_changes(f"{join_path('projects', name, 'cost')}=4")
    assert [part.text for part in change.path] == ["projects", name, "cost"]


@hypothesis_settings(max_examples=20)
@given(st.data())
def test_any_table_of_values_can_be_written_as_cases(data):
    game = find_game("one-earth")
    settings = settings_of(game, game.values["starting_currency"])
    table = {setting: data.draw(st.integers(0, 2)) for setting in settings}
    assert expand(condense(table), dict.fromkeys(settings)) == table
