"""Short rules files that build on others, and decks that are declared as checked."""

import json
import re
from pathlib import Path

import pytest

from tippingpoint import InputError, load_rules, write_rules
from tippingpoint.analysis.reports.context import assumed_warning
from tippingpoint.simcore.rules.book import RuleBook
from tippingpoint.simcore.runs.manifest import StoredRules

from support.tables import CLEAN, ONE_EARTH, as_text, changed, load_table

SAMPLE = Path(__file__).parents[2] / "samples" / "rules-format-1-workbook"


@pytest.fixture
def load(tmp_path):
    def written(text, name="short.toml", **table):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text, "utf-8")
        return load_rules(tmp_path / name, **table)

    return written


def warning(rules):
    stored = StoredRules.model_validate_json(StoredRules.of(rules).model_dump_json())
    return " ".join(assumed_warning(stored, rules.game.stand_ins))


@pytest.mark.parametrize(
    ("line", "change"),
    [
        ("refresh_cost\u00a0= 3", "refresh_cost=3"),
        ('prosperity_target = "+=1"', "prosperity_target+=1"),
        ('starting_currency.seat.2 = "-=1"', "starting_currency.seat.2-=1"),
        ("projects.hospital.Cost = 4", "projects.Hospital.cost=4"),
        ('[projects."Coal*"]\ncopies = 0', "projects.Coal*.copies=0"),
        ('projects."*".cost = "+=1"', "projects.*.cost+=1"),
        ('projects.Farm.technology = ""', "projects.Farm.technology="),
    ],
)
def test_a_line_does_what_the_same_change_does(load, line, change):
    assert load(f'extends = "one-earth"\n{line}').book == ONE_EARTH.changed(change).book


def test_a_chain_keeps_what_each_file_set_and_finds_files_from_where_it_is(load, tmp_path):
    (tmp_path / "projects.csv").write_text(as_text(changed("Farm", "cost", 9)))
    load(
        'game = "one-earth"\nmode = "advanced"\nrefresh_cost = 5\nprojects.Farm.cost = "+=1"\n'
        'goals = { win_rate = "0.5..", seat_gap = "..0.1" }',
        "base.toml",
    )
    load('extends = "base.toml"\nplayers = 3\nrefresh_cost = "+=1"', "rules.toml")
    rules = load('extends = ".."\ngoals.seat_gap = "..0.2"', "deeper/short.toml")
    assert (rules.mode, rules.players, rules.book.cautions) == ("advanced", 3, ())
    assert [rules.values[path].value for path in ("refresh_cost", "projects.Farm.cost")] == [6, 10]
    assert [*map(str, rules.book.goals.values())] == ["0.5..", "..0.2"]
    assert load('extends = "rules.toml"\nplayers = 1').mode == "solo"


def test_a_short_file_does_not_take_the_tables_of_its_neighbour(load, tmp_path):
    (tmp_path / "projects.csv").write_text(as_text(changed("Farm", "cost", 9)))
    book = load('extends = "one-earth"').book
    assert book == ONE_EARTH.book
    assert "projects.csv is not read" in book.cautions[0].text
    assert load('extends = "one-earth"', "rules.toml").values["projects.Farm.cost"].value == 9


def test_a_file_can_add_a_whole_card(load):
    card = 'copies = 2, sector = "food", cost = 1, prosperity = 1, emissions = 0'
    rules = load(f'extends = "one-earth"\nprojects."St. Mary\'s" = {{ {card} }}')
    assert rules.record.project_stock.size == ONE_EARTH.record.project_stock.size + 2
    assert rules.values['projects."St. Mary\'s".cost'].source == "user"


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        ("projects.Hospitl.cost = 4", "Did you mean 'Hospital'. A new card also needs copies"),
        ("projects.Hospital.cots = 4", "Did you mean 'cost'"),
        ("projects.Hospital.cost = 100", "projects.Hospital.cost must be from 0 to 99"),
        ("projects.Hospital.cost = [1]", "takes one value"),
        ("project.Hospital.cost = 4", "Did you mean 'projects'"),
        ('projects = "mine.csv"', r"named under \[decks\]"),
        ("projects.Coal Power Plant.cost = 4", "needs quotes"),
        ("refresh_cost += 1", 'as in cost = "\\+=1"'),
        ("mode = \u201csolo\u201d", "straight quotation marks"),
        ('cheked = ["projects"]', "Did you mean 'checked'"),
        ('checked = ["project"]', "Did you mean 'projects'"),
        ("checked = true", "must list decks"),
        ('[decks]\nchecked = ["projects"]', "Move it above"),
        ("[goals]\nrefresh_cost = 3", "Move it above"),
        ('[decks]\nprojects = { file = "a.xlsx", shet = "b" }', "Did you mean 'sheet'"),
        ('game = "earth-rising"', "is for Earth Rising, but it extends rules for One Earth"),
        pytest.param("refresh_cost = " + "[" * 5000, "nested too deeply", id="nested"),
    ],
)
def test_a_mistake_is_never_ignored(load, lines, message):
    with pytest.raises(InputError, match=f"short.toml.*{message}"):
        load(f'extends = "one-earth"\n{lines}')


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('extend = "one-earth"', "Is 'extend' a misspelling"),
        ('extends = "one-erth"', "Did you mean 'one-earth'"),
        ('extends = ["a", "b"]', "must be one name"),
        ('extends = "short.toml"', "in a loop"),
        ('extends = "a.toml"', "in a loop: .*short.toml extends .*a.toml extends .*short.toml"),
        ('extends = "0.toml"', "more than 20 files"),
    ],
)
def test_what_cannot_be_extended_is_refused(load, tmp_path, text, message):
    (tmp_path / "a.toml").write_text('extends = "./short.toml"')
    for number in range(25):
        (tmp_path / f"{number}.toml").write_text(f'extends = "{number + 1}.toml"')
    with pytest.raises(InputError, match=message):
        load(text)


def test_a_checked_deck_has_no_stand_ins_and_leaves_the_warning(load, tmp_path):
    rules = load('extends = "one-earth"\nchecked = ["Projects"]')
    projects = [each for path, each in rules.values.items() if path.startswith("projects.")]
    assert {each.source for each in projects} == {"rulebook", "derived", "user"}
    assert not any(each.plausible for each in projects)
    assert "most cards here are our stand-ins" in warning(ONE_EARTH)
    assert "most cards" not in warning(rules)
    assert "remain in technologies, policies, warnings and criticals." in warning(rules)
    assert (
        RuleBook.from_json(rules.game, json.loads(json.dumps(rules.book.as_json()))) == rules.book
    )
    assert load_rules(write_rules(rules, tmp_path / "again")).values == rules.values


def test_with_everything_checked_there_is_no_warning(load):
    game = load_rules("climatic-crisis").game
    names = [*game.decks, *game.values.keys() - {"board", "max_rounds"}]
    rules = load(f'extends = "{game.name}"\nchecked = {names}')
    assert warning(rules).endswith("Rules that we assumed: map.")
    assert warning(load('extends = "short.toml"\nchecked = "board"', "all.toml")) == ""


def test_a_check_is_inherited_until_the_table_is_replaced(load, tmp_path):
    (tmp_path / "other.csv").write_text(as_text(CLEAN))
    load('extends = "one-earth"\nchecked = ["projects", "policies"]', "base.toml")
    rules = load('extends = "base.toml"\ndecks.projects = "other.csv"')
    assert rules.book.checked == {"policies"}


def test_a_caution_reaches_the_results_of_the_modes_that_it_concerns(tmp_path):
    rules = load_table(tmp_path, [row[:7] for row in CLEAN])
    assert "no column" not in warning(rules)
    assert "no column 'banned_by'" in warning(load_rules(tmp_path, mode="advanced"))


def test_the_manuals_short_file_loads(load):
    manual = (Path(__file__).parents[3] / "docs" / "rules-files.md").read_text("utf-8")
    (example,) = re.findall(r"```toml\n(extends.*?)```", manual, re.DOTALL)
    values = load(example).values
    paths = "prosperity_target", "projects.Coal Power Plant.copies", "projects.Tidal Barrage.cost"
    assert [values[path].value for path in paths] == [22, 0, 6]


def test_the_stored_workbook_sample_opens_whole():
    rules = load_rules(SAMPLE / "cheaper.toml")
    assert (rules.players, rules.book.checked, rules.book.cautions) == (3, {"projects"}, ())
    costs = [rules.values[f"projects.{card}.cost"].value for card in ("Hospital", "Farm")]
    assert costs == [3, 6]


def test_a_named_table_finds_its_house_rule_beside_the_rules_file(load, tmp_path):
    (tmp_path / "tax.py").write_text("def income(amount): return amount - 1", "utf-8")
    rules = load('game = "one-earth"\n[tables.taxed]\nchanges = ["house=tax.py"]')
    assert rules.changed(rules.book.tables["taxed"]["changes"]).game.house.names == ("tax",)
