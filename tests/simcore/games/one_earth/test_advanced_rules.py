import pytest

from tippingpoint.simcore.contract.records import PLAYING
from tippingpoint.simcore.games.one_earth.state import Do, End, Phase, Standing

from support.one_earth import Position

CAP = "Cap and Trade Emissions"


def at_the_bidding(*changes, votes=(True, True, False, False)):
    return Position(*changes, mode="advanced").set(currency=[20] * 4).propose(CAP).vote(*votes)


def standing(game, resolution=CAP):
    return game.state.standing[game.row(resolution, "resolutions")]


def test_a_later_bidder_sees_the_same_bytes_whatever_was_bid():
    seen, sealed = set(), set()
    for earlier in (0, 0, 0), (7, -3, 1), (-9, 0, 2), (1, 1, 1):
        game = at_the_bidding().bid(*earlier)
        seen.add(bytes(game.state))
        sealed.add(tuple(game.hidden.bids))
    large = at_the_bidding().each(Do.YES, Do.MORE).do(Do.AMOUNT, 15).bid(0, 0)
    assert len(seen | {bytes(large.state)}) == 1
    assert len(sealed) == 4


def test_a_redeal_forgets_the_sealed_bids():
    games = [at_the_bidding().bid(*earlier) for earlier in ((9, -8), (0, 5))]
    for game in games:
        game.entries["redeal"](game.state, game.hidden, game.record, 1)
    assert bytes(games[0].hidden) == bytes(games[1].hidden)


@pytest.mark.parametrize(
    ("bids", "result"),
    [
        ((3, 0, -2, 0), Standing.PASSED),
        ((2, 0, -2, 0), Standing.FAILED),
        ((0,) * 4, Standing.FAILED),
    ],
)
def test_the_extra_vote_breaks_a_tie(bids, result):
    assert standing(at_the_bidding().bid(*bids).do(Do.REVEAL_BIDS)) == result


@pytest.mark.parametrize(
    ("ruling", "left"), [("all", [17, 18]), ("winning-side", [17, 20]), ("none", [20, 20])]
)
def test_who_pays_their_bid(ruling, left):
    game = at_the_bidding(f"bids_paid={ruling}").bid(3, -2, 0, 0).do(Do.REVEAL_BIDS)
    assert game.currency[:2] == left


def test_a_failed_resolution_pays_the_noes_returns_the_tokens_and_is_gone():
    game = at_the_bidding().bid(0, 0, 0, 0).do(Do.REVEAL_BIDS)
    assert (game.currency, game.tokens) == ([20, 20, 22, 22], [4] * 4)
    assert CAP not in game.set(phase=Phase.PROPOSE).options(Do.PROPOSE)


def test_a_player_without_tokens_cannot_vote_yes():
    assert Position(mode="advanced").set(tokens=[0]).propose(CAP).options(Do.YES) == []


def test_the_diplomat_vetoes_once():
    game = Position(mode="advanced", players=5).propose(CAP).carry(True, True, True, True, False)
    assert (game.phase, game.seat) == (Phase.VETO, 4)
    assert (standing(game.do(Do.YES)), game.currency) == (Standing.FAILED, [0, 0, 0, 0, 2])
    game.propose("Ban Coal Usage").carry(*[True] * 5)
    assert standing(game, "Ban Coal Usage") == Standing.PASSED


def test_a_colony_that_falls_short_costs_nothing():
    game = Position(mode="advanced").set(currency=[5] * 4).propose("Colonize Mars")
    for amount in 4, 3, 0, 0:
        game.do(Do.AMOUNT, amount)
    assert (standing(game, "Colonize Mars"), game.currency) == (Standing.FAILED, [5] * 4)


def test_a_saved_use_waits_for_a_project_funded_later():
    game = Position(mode="advanced").give(0, "Farm", "Farm").show("Farm").set(currency=[20])
    game.do(Do.FUND_TECHNOLOGY, "Agritech").do(Do.UPGRADE, "Farm").do(Do.NO)
    assert game.options(Do.UPGRADE) == []
    assert game.do(Do.FUND_PROJECT, "Farm").do(Do.UPGRADE, "Farm").prosperity[0] == 3


def test_a_use_is_shared_only_with_a_player_who_can_take_it_and_scores_for_its_buyer():
    game = Position(mode="advanced").give(0, "Farm").give(2, "Farm").set(currency=[3])
    assert game.do(Do.FUND_TECHNOLOGY, "Agritech").do(Do.UPGRADE, "Farm").options(Do.SHARE) == [2]
    game.do(Do.SHARE, 2).do(Do.UPGRADE, "Farm")
    assert (game.prosperity, game.technologies_funded, game.seat) == ([1, 0, 1, 0], [1, 0, 0, 0], 0)


@pytest.mark.parametrize(("mode", "end"), [("advanced", PLAYING), ("two-player", End.EMISSIONS)])
def test_a_collapse_in_the_final_round_is_forgiven_only_with_three_or_more(mode, end):
    game = Position(mode=mode).show("Hospital").set(currency=[5], global_emissions=29)
    assert game.set(final_round=End.DECK).do(Do.FUND_PROJECT, "Hospital").end == end


def test_equal_scores_share_the_win():
    game = Position(mode="advanced", players=3).set(prosperity=[9, 4, 9], final_round=End.DECK)
    assert game.finish_round().won == [True, False, True]


@pytest.mark.parametrize(("emissions", "earned"), [(5, 10), (6, 9), (7, 9), (8, 8)])
def test_the_solo_penalty_comes_before_income(emissions, earned):
    game = Position(mode="solo").set(prosperity=[10], emissions=[emissions])
    assert (game.earn(0), game.prosperity) == (earned, [earned])


def test_the_general_plays_his_tiers_in_order_and_then_repeats_the_last():
    game = Position(
        "automa.*.solo_prosperity=0;automa.*.solo_emissions=0;projects.*.copies=4", mode="solo"
    )
    tiers = []
    for _ in range(12):
        game.each(Do.END_TURN, Do.GENERALS_TURN, Do.NEW_ROUND, Do.EARN)
        tiers.append(game.record.automa[game.state.general.card].tier)
    assert tiers == sorted(tiers)
    assert (tiers[0], tiers[-3:]) == (1, [3, 3, 3])
