import dataclasses
import zipfile
from pathlib import Path

import pytest

import tippingpoint as tp
from tippingpoint.analysis.experiments.cards import procedure as cards
from tippingpoint.analysis.runner.arms import WithoutRole
from tippingpoint.simcore.rules.ruleset import RuleSet
from tippingpoint.strategies.lineup import line_up

GIFT, DUD = "$5 off $ <b>", "=1+1"
TESTS = Path(__file__).parents[2]
SHOP, VILLAGE = TESTS / "support" / "shop.py", TESTS.parent / "examples" / "village.py"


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
    assert (table.staple["Plain"], table.verdict["Plain"]) == (True, "")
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


def village_with(cards, changes=()):
    """`cards` has each name's copies, cost and points."""
    rules = tp.load_rules(VILLAGE, players=2, changes=changes)
    deck = {
        name: {"copies": copies, "cost": cost, "points": points, "income": 0}
        for name, (copies, cost, points) in cards.items()
    }
    return RuleSet(rules.book.with_deck("buildings", deck), rules.mode, 2, "planted")


def test_a_named_or_priced_card_is_judged_by_the_cards_near_its_price():
    rules = village_with(dict.fromkeys("ABCD", (4, 2, 6)) | {"Hut": (60, 2, 2)})
    whole = tp.cards(rules, games=2_000).table.set_index("name").loc["A"]
    (named,) = tp.cards(rules, names="A", games=2_000).table.itertuples()
    assert named.worth_per_offer_low > 0.02
    assert named.verdict == whole.verdict == ""
    assert named.peers_worth_per_offer == pytest.approx(whole.peers_worth_per_offer, abs=0.002)

    priced = tp.cards(rules, names="A", costs=[0, 2, 6], games=2_000)
    assert list(priced.table.cost) == [0, 2, 6]
    assert priced.table.verdict[1] == ""
    assert "closest to the cards near its price at cost 2." in priced.document.overview
    assert not any("at random" in note for note in priced.document.notes)
    at_random = tp.cards(rules, names="A", strategies="random", games=50)
    assert "choose at random" in at_random.document.notes[0]


def test_a_rare_bargain_is_the_strongest_card_and_not_dead():
    huts = {f"Hut {number}": (50, 2, 2) for number in range(5)}
    rules = village_with({"Palace": (1, 0, 30), **huts}, "length=2;hand_size=1")
    result = tp.cards(rules, games=20_000)
    palace = result.table.iloc[0]
    assert (palace["name"], palace.uptake) == ("Palace", 1)
    assert palace.taken < 0.05
    assert palace.worth < 0.01 < 0.3 < palace.worth_per_offer_low
    assert "dead" not in set(result.table.verdict)
    assert "Palace measures strongest" in result.document.overview


def test_a_cards_verdict_does_not_turn_on_how_many_copies_share_its_name():
    huts = {f"Hut {number}": (copies, 2, 2) for number, copies in enumerate([24, 8, 8, 8, 8])}
    together, apart = (
        tp.cards(village_with(huts | shrines), games=4_000).table.set_index("name")
        for shrines in ({"Shrine": (4, 2, 6)}, {f"Shrine {n}": (1, 2, 6) for n in range(4)})
    )
    assert list(together.index[together.verdict == "must-have"]) == ["Shrine"]
    assert together.worth_low["Hut 0"] > 0.02
    whole, part = together.loc["Shrine"], apart.loc["Shrine 0"]
    assert whole.worth > 3 * part.worth
    assert 0.7 < whole.worth_per_offer / part.worth_per_offer < 1 / 0.7
    assert sorted(apart.index[apart.verdict == "must-have"]) == [f"Shrine {n}" for n in range(4)]


def test_a_good_card_that_nobody_buys_is_overlooked_and_a_useless_one_is_dead():
    result = tp.cards(SHOP, games=2_000)
    table, notes = result.table.set_index("name"), " ".join(result.document.notes)
    assert (table.verdict["Wand"], table.verdict["Junk"]) == ("overlooked", "dead")
    assert table.if_taken_low["Wand"] > 0.25 > 0 > table.if_taken["Junk"]
    assert "changed no game's ending, length or score: Junk and Wand." in notes
    assert table.verdict["Crown"] == ""
    assert "No card costs about as much as Crown" in notes

    forced = int(table.forced_variant["Wand"])
    game = result.arms[forced].pairing.other_winners[0][0]
    assert "Wand" in " ".join(tp.replay(result, game, variant=forced).text)
    assert "Wand" not in " ".join(tp.replay(result, game).text)


@pytest.mark.parametrize(("staple", "verdict"), [("no", "must-have"), ("yes", "")])
def test_a_staple_is_not_a_must_have(staple, verdict):
    rules = tp.load_rules(SHOP, changes=f"shop.Crown.cost=3; shop.Crown.staple={staple}")
    assert tp.cards(rules, games=2_000).table.set_index("name").verdict["Crown"] == verdict


def test_training_counts_a_card_when_it_is_bought_and_not_when_it_is_played():
    result = tp.train(SHOP, start="shopper:nerve=1", effort=0.001, games=100, threads=1)
    watched = next(arm for arm in result.arms if arm.tags.get("part") == "watched")
    assert 1 <= watched["taken.card.Wand"].value <= 2 < watched["taken.action.play"].value


def test_an_older_experiment_says_what_it_did_not_count(tmp_path):
    with zipfile.ZipFile(TESTS / "samples" / "study-format-1.zip") as stored:
        stored.extractall(tmp_path)
    assert "An earlier version" in tp.Experiment(tmp_path / "standard/cards").document.notes[0]


def test_a_card_is_no_must_have_while_better_ones_at_its_price_go_unused():
    changes = "shop.Crown.cost=3; shop.Cheese.shunned=yes; shop.Cheese.power=9"
    verdicts = (
        tp.cards(tp.load_rules(SHOP, changes=changes), games=2_000).table.set_index("name").verdict
    )
    assert list(verdicts[["Crown", "Cheese", "Wand"]]) == ["", "overlooked", "overlooked"]
