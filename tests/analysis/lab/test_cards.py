import dataclasses

import pytest

import tippingpoint as tp
from tippingpoint.analysis.experiments.cards import procedure as cards
from tippingpoint.analysis.runner.arms import WithoutRole
from tippingpoint.simcore.rules.ruleset import RuleSet
from tippingpoint.strategies.lineup import line_up

GIFT, DUD = "$5 off $ <b>", "=1+1"


def test_a_free_project_ranks_first_and_an_unaffordable_one_is_dead(rules, monkeypatch):
    monkeypatch.setattr(cards, "MOST_WATCHED_GAMES", 250)
    plain = rules.book.decks["projects"]["Hospital"] | {"technology": None, "emissions": 0}
    deck = {
        "Plain": plain | {"copies": 40, "cost": 4, "prosperity": 2},
        GIFT: plain | {"copies": 4, "cost": 0, "prosperity": 5},
        DUD: plain | {"copies": 1, "cost": 99, "prosperity": 0},
    }
    book = rules.book.with_deck("projects", deck).with_deck("technologies", {})
    book = dataclasses.replace(book, decks={**book.decks, "policies": {}})
    result = tp.cards(RuleSet(book, rules.mode, rules.players, "planted"), games=400)
    table = result.table.set_index("name")
    assert table.verdict[GIFT] == "must-have"
    assert table.worth.drop("Plain").idxmax() == GIFT
    assert table.verdict[DUD] == "dead"
    assert table[table.deck == "warnings"].worth.isna().all()
    assert [skipped.label for skipped in result.design.skipped] == ["projects.Plain.copies=0"]
    assert "<b>" not in tp.report(result).read_text(encoding="utf-8")

    denied = int(table.forbidden_variant[GIFT])
    game = result.arms[denied].pairing.other_winners[0][0]
    assert list(tp.replay(result, game, variant=denied).text) != list(tp.replay(result, game).text)


def test_a_removed_role_is_never_dealt_and_the_rest_take_turns():
    rules = tp.load_rules("one-earth", mode="advanced", players=3)
    match = WithoutRole(rules, line_up(rules, "random"), 0, absent=rules.roles[1])
    dealt = match.play(range(30)).outcomes["role"][:, :3]
    assert set(dealt.ravel()) == set(range(len(rules.roles))) - {1}
    with pytest.raises(tp.InputError, match="every game"):
        WithoutRole(rules, line_up(rules), 0, [rules.roles[1]], absent=rules.roles[1])


def test_a_card_is_worth_less_as_its_cost_rises(rules, monkeypatch):
    monkeypatch.setattr(cards, "MOST_WATCHED_GAMES", 20)
    rich = rules.changed("projects.Hospital.prosperity=6")
    result = tp.cards(rich, names="hospital", costs=[1, 30], games=300)
    table = result.table.set_index("cost")
    assert list(table.name) == ["Hospital at 1", "Hospital at 30"]
    assert table.worth_low[1] > table.worth_high[30]
    assert table.taken[1] > table.taken[30]
    assert "It is a must-have at cost 1." in result.document.overview
    assert "--card hospital --cost 1,30" in result.design.command_line

    alone = tp.cards(rich.changed("projects.Hospital.cost=1"), names="projects.Hospital", games=300)
    assert list(alone.table.worth) == [table.worth[1]]
    assert len(tp.replay(result, 0, variant=int(table.forbidden_variant[1])))


def test_named_cards_leave_the_roles_out(command):
    words = "--mode", "advanced", "--card", "Farm", "--card", "School", "-n", 5
    _, out, _ = command("cards", "one-earth", *words, "--no-report", "--json")
    assert sorted(row["name"] for row in out["cards"]) == ["Farm", "School"]


@pytest.mark.parametrize(
    ("asked", "message"),
    [
        ({"names": "Hospitl"}, "Did you mean 'Hospital'"),
        ({"costs": "1..3"}, "one card at a time"),
        ({"names": ["Farm", "School"], "costs": 3}, "one card at a time"),
        ({"names": "Heat Wave", "costs": "1..3"}, "no number in a column called cost"),
        ({"names": "Farm", "costs": "3-5"}, "^--cost 3-5: "),
        ({"names": "Farm", "costs": "98..100"}, "0 to 99"),
    ],
)
def test_a_slip_in_naming_or_pricing_leaves_no_folder(rules, tmp_path, asked, message):
    with pytest.raises(tp.InputError, match=message):
        tp.cards(rules, **asked)
    assert not list(tmp_path.iterdir())
