import pytest

from tippingpoint.simcore.contract.records import NOBODY, PLAYING
from tippingpoint.simcore.games.one_earth.state import Do, End, Phase, Promise
from tippingpoint.simcore.rules.loading import load_rules

from support.one_earth import Position


def test_the_stand_in_decks_keep_the_printed_counts():
    rules = load_rules("one-earth", mode="advanced")
    sizes = {
        deck: sum(card["copies"] for card in cards.values())
        for deck, cards in rules.book.decks.items()
    }
    assert sizes == {
        "projects": 40,
        "technologies": 8,
        "policies": 6,
        "warnings": 4,
        "criticals": 3,
        "leaders": 6,
        "resolutions": 9,
        "automa": 10,
    }
    assert len({card["sector"] for card in rules.book.decks["projects"].values()}) == 8


@pytest.mark.parametrize(
    ("mode", "players", "changes", "target"),
    [
        ("standard", 3, "", 20),
        ("standard", 4, "", 20),
        ("standard", 4, "difficulty=easy", 17),
        ("standard", 5, "", 17),
        ("advanced", 3, "", 25),
        ("advanced", 5, "", 20),
        ("two-player", 2, "", 30),
        ("solo", 1, "difficulty=easy", 30),
    ],
)
def test_the_target_depends_on_the_table(mode, players, changes, target):
    assert (
        load_rules("one-earth", mode=mode, players=players, changes=changes).record.target == target
    )


def test_a_turn_allows_two_projects_one_technology_and_one_policy():
    game = Position().show("Farm", "Hospital").set(currency=[99])
    game.do(Do.FUND_PROJECT, "Farm").do(Do.FUND_PROJECT, "Hospital")
    game.do(Do.FUND_POLICY, "Reforestation")
    game.do(Do.FUND_TECHNOLOGY, "Agritech").do(Do.UPGRADE, "Farm")
    for kind in Do.FUND_PROJECT, Do.FUND_TECHNOLOGY, Do.FUND_POLICY:
        assert game.options(kind) == []


def test_a_refresh_costs_two_and_deals_six_other_cards():
    game = Position().leave_in_deck(6).set(currency=[3])
    before = set(game.state.market[:6])
    game.do(Do.REFRESH)
    assert not before & set(game.state.market[:6])
    assert (game.currency[0], game.deck_size, game.end) == (1, 6, PLAYING)
    assert Position().leave_in_deck(5).set(currency=[3]).options(Do.REFRESH) == []


@pytest.mark.parametrize(("keeps", "record"), [(True, (1, 0)), (False, (0, 1))])
def test_aid_changes_hands_and_its_promise_does_not_bind(keeps, record):
    game = Position("foreign_aid=on").set(currency=[0, 0, 15])
    game.earn(0)
    assert game.options(Do.ASK) == [2]
    game.do(Do.ASK, 2).do(Do.MORE).do(Do.AMOUNT, 12).do(Do.PROMISE, Promise.FUND_A_POLICY)
    assert (game.seat, game.do(Do.YES).currency) == (2, [12, 0, 3, 0])
    if keeps:
        game.do(Do.FUND_POLICY, "Reforestation")
    game.do(Do.END_TURN)
    assert (game.promises_kept[0], game.promises_broken[0]) == record


@pytest.mark.parametrize(
    ("level", "events"), [(10, (0, 0)), (11, (1, 0)), (20, (1, 0)), (21, (0, 1))]
)
def test_the_level_decides_the_event(level, events):
    game = Position().set(global_emissions=level).start_next_round()
    assert (game.warnings_drawn.bit_count(), game.criticals_drawn.bit_count()) == events
    assert (game.next_step == Do.OPEN_MEETING) == (level == 21)


def test_a_tied_sanction_vote_fails():
    game = Position().set(emissions=[21], global_emissions=21).start_next_round()
    assert (
        game.do(Do.OPEN_MEETING).do(Do.PROMISE).vote(True, True, False, False).sanctioned == NOBODY
    )


def test_a_tied_nomination_sanctions_nobody():
    game = Position().set(emissions=[11, 0, 11], global_emissions=22).start_next_round()
    assert game.do(Do.OPEN_MEETING).options(Do.NOMINATE) == [0, 2]
    for nominee in 0, 2, 0, 2:
        game.do(Do.NOMINATE, nominee)
    assert (game.sanctioned, game.next_step) == (NOBODY, Do.EARN)


@pytest.mark.parametrize(("ruling", "discards"), [("off", True), ("on", False)])
def test_the_audit_of_a_holder_who_ties(ruling, discards):
    game = Position(f"audit_spares_ties={ruling}").give(0, "Farm")
    game.set(sanctioned=0, emissions=[11, 11], global_emissions=22).finish_round().do(Do.AUDIT)
    assert (game.phase == Phase.DISCARD_DIRTIEST) == discards


def test_the_fourth_critical_round_ends_the_game_and_blames_the_highest_emitters():
    game = Position().set(criticals_drawn=0b111, emissions=[9, 3, 9], global_emissions=21)
    game.finish_round().each(Do.AUDIT, Do.NEW_ROUND)
    assert (game.end, game.round, any(game.won)) == (End.CRITICAL_EVENTS, 1, False)
    assert game.blamed == [True, False, True, False]


def test_a_card_that_reaches_both_the_target_and_30_is_a_collapse():
    game = Position().show("Hospital").set(currency=[5], prosperity=[19], global_emissions=29)
    game.set(emissions=[0, 20]).do(Do.FUND_PROJECT, "Hospital")
    assert (game.end, any(game.won)) == (End.EMISSIONS, False)
    assert game.blamed == [True, False, False, False]


@pytest.mark.parametrize(
    ("ruling", "winner"), [("earliest-qualifying", 0), ("highest-prosperity", 1)]
)
def test_a_win_waits_until_emissions_fall_below_25(ruling, winner):
    game = Position(f"several_at_target={ruling}").show("Hospital")
    game.set(currency=[5, 3], prosperity=[18], global_emissions=24).do(Do.FUND_PROJECT, "Hospital")
    assert game.end == PLAYING
    game.set(seat=1, active=1, prosperity=[20, 23]).do(Do.FUND_POLICY, "Reforestation")
    assert (game.end, game.won.index(True), sum(game.won)) == (End.PROSPERITY, winner, 1)


@pytest.mark.parametrize(
    ("level", "won", "blamed"), [(23, [0, 1, 1, 0], [0] * 4), (24, [0] * 4, [0, 0, 0, 1])]
)
def test_drawing_the_last_project_ends_the_game(level, won, blamed):
    game = Position().show("Hospital").leave_in_deck(1)
    game.set(currency=[5], prosperity=[1, 9, 9, 2], emissions=[0, 0, 0, 5], global_emissions=level)
    game.do(Do.FUND_PROJECT, "Hospital")
    assert (game.end, game.won, game.blamed) == (End.DECK, won, blamed)
