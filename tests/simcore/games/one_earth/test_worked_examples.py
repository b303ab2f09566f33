"""The rulebook's worked examples. Seats count from 0 here, so its Player 3 is seat 2."""

import pytest

from tippingpoint.simcore.contract.records import NOBODY, PLAYING
from tippingpoint.simcore.games.one_earth.scoring import Line, generals_points, score_sheet
from tippingpoint.simcore.games.one_earth.state import Do, End, Phase

from support.one_earth import Position


def after_hospital():
    game = Position().give(0, "Farm").show("Hospital")
    game.set(currency=[12], prosperity=[12], emissions=[8], global_emissions=19)
    return game.do(Do.FUND_PROJECT, "Hospital")


def after_agritech():
    return after_hospital().do(Do.FUND_TECHNOLOGY, "Agritech").do(Do.UPGRADE, "Farm")


def markers(game, seat=0):
    return game.currency[seat], game.prosperity[seat], game.emissions[seat], game.global_emissions


def test_funding_a_hospital():
    assert markers(after_hospital()) == (7, 14, 9, 20)


def test_agritech_doubles_a_farm():
    assert markers(after_agritech()) == (4, 15, 9, 20)


def test_reforestation_cuts_both_emissions():
    assert markers(after_agritech().do(Do.FUND_POLICY, "Reforestation")) == (1, 15, 8, 19)


def test_agritech_upgrades_two_farms_and_not_a_third():
    game = Position(mode="advanced").give(0, "Farm", "Farm").show("Farm")
    game.set(currency=[20], prosperity=[2]).do(Do.FUND_TECHNOLOGY, "Agritech")
    assert game.do(Do.UPGRADE, "Farm").do(Do.UPGRADE, "Farm").prosperity[0] == 4
    assert game.do(Do.FUND_PROJECT, "Farm").prosperity[0] == 5
    assert game.options(Do.UPGRADE) == []


def test_the_first_player_token_passes_clockwise():
    game = Position().set(first_player=2).start_next_round()
    assert game.first_player == game.seat == 3


def sanctioned_by_three_of_four():
    game = Position().give(0, "Oil Industry", "Hospital").stack("critical", "Global Drought")
    game.set(first_player=3, prosperity=[12, 6, 6, 6], emissions=[10, 5, 5, 4], global_emissions=24)
    return game.start_next_round().do(Do.OPEN_MEETING).do(Do.PROMISE).vote(False, True, True, True)


def test_a_sanctioned_player_earns_four():
    game = sanctioned_by_three_of_four()
    assert (game.sanctioned, game.criticals_drawn.bit_count()) == (0, 1)
    assert [game.earn(seat) for seat in game.seats] == [4, 6, 6, 6]


def test_the_audit_takes_the_oil_industry_and_averts_a_critical_event():
    game = sanctioned_by_three_of_four().set(global_emissions=22).finish_round().do(Do.AUDIT)
    assert (game.prosperity[0], game.options(Do.DISCARD)) == (10, ["Oil Industry"])
    assert markers(game.do(Do.DISCARD, "Oil Industry")) == (3, 7, 5, 17)
    game.each(Do.NEW_ROUND, Do.CHECK_EMISSIONS)
    assert (game.warnings_drawn.bit_count(), game.criticals_drawn.bit_count()) == (1, 1)
    assert (game.sanctioned, game.next_step) == (NOBODY, Do.EARN)
    # The example's Warning leaves income alone; each of ours changes it.
    assert game.set(income_change=[0]).earn(0) == 7


def test_a_discarded_coal_power_plant_pays_two():
    game = Position().give(0, "Coal Power Plant")
    game.set(sanctioned=0, prosperity=[3], emissions=[6], global_emissions=21).finish_round()
    assert game.do(Do.AUDIT).do(Do.DISCARD, "Coal Power Plant").currency[0] == 2


def test_nine_emissions_cost_two_points():
    assert Position(mode="advanced").set(emissions=[9]).outcome().score[0] == -2


def scoring_example():
    leaders = "Scientist", "Military General", "Diplomat"
    game = Position("projects.Steel Mill.copies=2", mode="advanced", players=3, leaders=leaders)
    game.give(0, "School", "Hospital", "Farm", "Oil Industry", "Solar Farm")
    game.give(1, "Steel Mill", "Steel Mill", "School", "Farm")
    return game.set(
        prosperity=[16, 20],
        emissions=[10, 12],
        currency=[6, 2],
        technologies_funded=[4, 1],
        policies_funded=[1, 1],
        resolutions_backed=[3, 4],
        arrival=[0, 1],
    )


def test_the_scientist_scores_35_and_wins():
    game = scoring_example()
    assert score_sheet(game.state, game.record, 0) == (0, 16, -3, 1, 1, 3, 3, 6, 8)
    game.set(final_round=End.PROSPERITY).finish_round()
    assert (game.outcome().score[0], game.won) == (35, [True, False, False])


def test_the_general_who_triggered_the_end_scores_33():
    """Scoring only: by the rulebook's own table, three players need 25 Prosperity to trigger it."""
    game = scoring_example()
    assert score_sheet(game.state, game.record, 1) == (3, 20, -5, 1, 1, 4, 1, 2, 6)
    assert game.outcome().score[1] == 33


def against_the_sample_automa(*changes):
    only = "automa.*.copies=0", "automa.Arms Works.copies=1"
    return Position(*only, *changes, mode="solo")


def test_a_collapse_by_the_general_loses_a_solo_game_already_at_30():
    game = against_the_sample_automa().show("Hospital")
    game.set(currency=[5], prosperity=[28], global_emissions=27).do(Do.FUND_PROJECT, "Hospital")
    assert (game.final_round, game.end) == (End.PROSPERITY, PLAYING)
    game.each(Do.END_TURN, Do.GENERALS_TURN)
    assert (game.end, game.won) == (End.EMISSIONS, [False])


@pytest.mark.parametrize(
    ("difficulty", "his_points", "wins"),
    [("easy", 29, True), ("medium", 41, True), ("hard", 56, False)],
)
def test_51_points_beat_the_general_except_on_hard(difficulty, his_points, wins):
    game = Position(f"difficulty={difficulty}", "automa.*.copies=0", mode="solo")
    general = game.state.general
    general.prosperity, general.sector_discards, general.card_points = 29, 4, 15
    game.set(prosperity=[30], currency=[36], arrival=[1], arrivals=1, final_round=End.PROSPERITY)
    game.each(Do.END_TURN, Do.GENERALS_TURN)
    assert (game.outcome().score[0], generals_points(game.state, game.record)) == (51, his_points)
    assert game.won == [wins]


def test_banning_coal_costs_both_owners():
    game = Position(mode="advanced").give(0, "Coal Power Plant").give(2, "Coal Power Plant")
    game.set(prosperity=[5, 5, 5, 5], emissions=[7, 1, 7, 1], global_emissions=16)
    game.propose("Ban Coal Usage").carry(True, True, True, True)
    assert (game.prosperity, game.emissions) == ([2, 5, 2, 5], [1, 1, 1, 1])
    assert (game.currency, game.global_emissions) == ([2, 0, 2, 0], 4)


def test_edu_tech_rewards_only_its_backers():
    game = Position(mode="advanced").give(0, "University", "School").give(3, "School")
    game.propose("Introduce Edu-Tech Schools").carry(True, True, True, False)
    assert game.prosperity == [3, 1, 1, 0]


def test_cap_and_trade_charges_for_each_emission_above_five():
    game = Position(mode="advanced").propose("Cap and Trade Emissions").carry(*[True] * 4)
    assert game.set(prosperity=[15], emissions=[8]).earn(0) == 12
    assert game.set(prosperity=[17], emissions=[9]).earn(0) == 13


def test_curbing_transport_revalues_projects_held_and_funded_later():
    leaders = "Scientist", "Entertainer", "Energy Tycoon", "Environmentalist"
    game = Position(mode="advanced", leaders=leaders).show("Oil Industry", "High-Speed Rail")
    game.give(0, "Fossil-Fuel Car Factory", "Metro Network").give(1, "Airport", "Oil Industry")
    game.set(prosperity=[10, 10], currency=[20, 20])
    assert game.propose("Curb Transport Emissions").carry(*[True] * 4).prosperity[:2] == [10, 8]
    game.do(Do.EARN).do(Do.FUND_PROJECT, "Oil Industry").each(Do.END_TURN, Do.EARN)
    assert game.do(Do.FUND_PROJECT, "High-Speed Rail").prosperity[:2] == [12, 11]


@pytest.mark.parametrize("is_funded_first", [True, False])
def test_a_shared_technology_lets_each_other_player_upgrade_one_project(is_funded_first):
    game = Position("technologies.Carbon Capture.amount=3", mode="advanced")
    game.give(0, "Oil Industry").give(1, "Coal Power Plant", "Coal Power Plant")
    game.give(3, "Oil Industry")
    game.set(currency=[20], emissions=[5, 12, 0, 5], global_emissions=22)

    def fund():
        game.set(seat=0, phase=Phase.SPEND).do(Do.FUND_TECHNOLOGY, "Carbon Capture")
        game.do(Do.UPGRADE, "Oil Industry").do(Do.NO)

    def share():
        game.propose("Share Technologies").do(Do.NAME, "Carbon Capture").carry(*[True] * 4)

    for step in (fund, share) if is_funded_first else (share, fund):
        step()
    game.do(Do.UPGRADE, "Coal Power Plant").do(Do.UPGRADE, "Oil Industry")
    assert (game.emissions, game.spare_uses, game.seat) == ([2, 9, 0, 2], [0, 0, 1, 0], 0)


def test_mandatory_aid_moves_five_from_each_richest_to_the_poorest():
    game = Position(mode="advanced").set(first_player=3, prosperity=[14, 14, 11, 4])
    game.propose("Mandatory Foreign Aid")
    for seat in 3, 0, 1, 2:
        game.earn(seat)
    assert (game.currency, game.resolutions_backed) == ([9, 9, 11, 14], [0] * 4)


@pytest.mark.parametrize(
    ("richest", "scores"), [(0, True), (1, True), (2, False), (3, True), (4, True)]
)
def test_colonists_and_the_lowest_emitter_score_after_a_collapse(richest, scores):
    game = Position(mode="advanced", players=5).show("Hospital").set(currency=[4, 4, 5, 0, 3])
    game.propose("Colonize Mars")
    for amount in 4, 4, 0, 0, 0:
        game.do(Do.AMOUNT, amount)
    game.set(seat=4, active=4, phase=Phase.SPEND).do(Do.JOIN, "Colonize Mars")
    assert (game.prosperity, game.currency) == ([1, 1, 0, 0, 1], [0, 0, 5, 0, 0])
    game.state.currency[richest] += 100
    game.set(seat=2, active=2, emissions=[7, 7, 7, 1, 7], global_emissions=29)
    game.do(Do.FUND_PROJECT, "Hospital")
    assert (game.end, game.pyrrhic[richest], any(game.won)) == (End.EMISSIONS, scores, False)


def test_oil_gives_the_energy_tycoon_four():
    game = Position(mode="solo", leaders=["Energy Tycoon"]).show("Oil Industry").set(currency=[4])
    assert game.do(Do.FUND_PROJECT, "Oil Industry").prosperity == [4]


def test_the_scientist_earns_at_most_two_extra():
    game = Position(mode="solo", leaders=["Scientist"])
    assert game.set(prosperity=[10], technologies_funded=[3]).earn(0) == 12


def test_the_environmentalist_scores_two_for_three_emissions():
    game = Position(mode="two-player", leaders=["Environmentalist", "Scientist"])
    assert score_sheet(game.set(emissions=[3, 2]).state, game.record, 0)[Line.LEADER] == 2


@pytest.mark.parametrize(("answer", "left"), [(Do.YES, 10), (Do.NO, 8)])
def test_the_military_general_can_ignore_a_drought(answer, left):
    game = Position(
        mode="advanced", players=3, leaders=["Military General", "Scientist", "Diplomat"]
    )
    game.set(prosperity=[10], emissions=[12, 5, 5], global_emissions=22)
    assert (
        game.stack("critical", "Global Drought").start_next_round().do(answer).prosperity[0] == left
    )


def test_the_generals_turn_with_the_sample_card():
    game = against_the_sample_automa("difficulty=easy")
    market, state = game.state.market[:6], game.state
    game.each(Do.END_TURN, Do.GENERALS_TURN)
    assert [slot + 1 for slot in range(6) if state.market[slot] != market[slot]] == [3, 5]
    assert (sum(pile.left for pile in state.technologies), sum(state.policies_left)) == (7, 5)
    assert (game.global_emissions, state.general.prosperity) == (2, 4)
