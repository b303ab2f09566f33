import dataclasses

import pytest

import tippingpoint as tp
from tippingpoint.analysis.experiments.lab import cards
from tippingpoint.analysis.experiments.lab.arms import WithoutRole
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
