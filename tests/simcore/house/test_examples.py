"""Each rule in examples/house_rules, on a position built by hand."""

import pytest

from tippingpoint.simcore.games.climatic_crisis.board import BLACK, GREEN
from tippingpoint.simcore.games.climatic_crisis.tiles import holder_of
from tippingpoint.simcore.games.earth_rising.rules import ACTIVIST, POLITICIAN
from tippingpoint.simcore.games.one_earth.state import End

from support.house import EXAMPLES, Position

BARE = "starting_projects=0", "starting_currency=0", "foreign_aid=off"


def example(game, name, *changes, **table):
    return Position(game, EXAMPLES / game.replace("-", "_") / f"{name}.py", *changes, **table)


def incomes(position):
    """What each later player earns in the first round. The first is already about to."""
    for _ in range(position.rules.players - 1):
        position.until("end-turn").do("end-turn")
    return position.until("end-turn").currency[1:]


def test_in_a_draft_the_last_player_picks_first_and_pays_nothing():
    position = example("one-earth", "draft").until("choose-card")
    record, names = position.rules.record, position.rules.names("projects")
    assert position.prosperity == [0, 0, 0, 0]
    picked = []
    for seat in 3, 2, 1, 0:
        on_show = {names[record.project_stock.row[card]] for card in position.state.market[:6]}
        assert (position.seat, set(position.options("choose-card"))) == (seat, on_show)
        picked.insert(0, record.projects[names.index(min(on_show))])
        position.do("choose-card", min(on_show))
    assert position.prosperity == [project.prosperity for project in picked]
    assert position.global_emissions == sum(project.emissions for project in picked)
    assert position.currency == [5, 5, 5, 5]
    assert (position.seat, list(position.legal)) == (0, [("earn", 0)])
    assert "Asked by the house rule draft, Player 4 chooses" in position.story


def test_a_heuristic_drafts_the_better_project():
    poor = "projects.*.prosperity=1", "projects.*.emissions=2"
    shown = example("one-earth", "draft", *poor).until("choose-card").options("choose-card")
    for name in shown[0], shown[-1]:
        for better in "prosperity=4", "emissions=0":
            position = example("one-earth", "draft", *poor, f'projects."{name}".{better}')
            assert position.until("choose-card").choice() == ("choose-card", name)


@pytest.mark.parametrize(
    ("prosperity", "earned"), [([5, 3, 4, 6], [5, 4, 6]), ([5, 3, 3, 6], [3, 3, 6])]
)
def test_only_a_sole_last_place_earns_the_catch_up(prosperity, earned):
    assert incomes(example("one-earth", "catch_up", *BARE).set(prosperity=prosperity)) == earned


def test_the_carbon_tax_takes_1_for_every_3_emissions_and_leaves_savings_alone():
    position = example("one-earth", "carbon_tax", *BARE)
    position.set(prosperity=[0, 6, 6, 1], emissions=[0, 2, 7, 9], currency=[0, 0, 0, 5])
    assert incomes(position) == [6, 4, 5]
    assert "House rule carbon_tax: income is 4, not 6." in position.story


def test_green_bonds_pay_their_owner_every_turn():
    position = example("one-earth", "green_bonds", *BARE, players=3).set(currency=[3])
    position.until("end-turn").do("fund-policy", "Green Bonds")
    for purse in 1, 2:
        for _ in range(3):
            position.until("end-turn").do("end-turn")
        while position.until("end-turn").seat != 0:
            position.do("end-turn")
        assert position.currency == [purse, 0, 0]
        position.set(first_player=0)


def test_snake_order_comes_back_the_other_way():
    position, seats = example("one-earth", "snake_order", *BARE, players=3), []
    for _ in range(9):
        seats.append((position.until("end-turn").round, position.seat))
        position.do("end-turn")
    assert [seat for _, seat in seats] == [0, 1, 2, 2, 1, 0, 0, 1, 2]
    assert [number for number, _ in seats] == [1, 1, 1, 2, 2, 2, 3, 3, 3]


def test_the_engineer_alone_pays_less_and_only_for_projects():
    prices = "projects.*.cost=4", "policies.*.cost=4", "starting_currency=3", "foreign_aid=off"
    position = example("one-earth", "engineer", *prices, roles=["Engineer"])
    assert position.rules.mode == "advanced"
    for _ in range(4):
        seat = position.until("end-turn").seat
        is_engineer = position.rules.roles[position.role[seat]] == "Engineer"
        assert bool(position.options("fund-project")) == is_engineer
        assert not position.options("fund-policy")
        if is_engineer:
            kind, name = position.choice()
            assert position.do(kind, name).currency[seat] == 0
            assert f"House rule engineer: cost of {name} is 3, not 4." in position.story
        position.do("end-turn")


def test_the_round_is_finished_and_the_highest_wins():
    cards = "projects.*.cost=0", "projects.*.prosperity=2", "projects.*.emissions=0"
    position = example("one-earth", "finish_the_round", *BARE, *cards, players=3)
    position.set(prosperity=[18, 19, 0])
    for seat in range(3):
        assert position.until("end-turn").seat == seat
        position.do("fund-project", position.options("fund-project")[0])
        assert not position.end
        position.do("end-turn")
    assert (position.end, position.round, position.winners) == (End.PROSPERITY, 1, [1])
    assert position.story.count("this ending must wait") == 1


def on_a_strip(name, tmp_path, board):
    (tmp_path / "board.txt").write_text(board)
    changes = f"board={(tmp_path / 'board.txt').as_posix()}", "player_events.*.copies=0"
    return example("climatic-crisis", name, *changes, "boss_events.*.copies=0", players=2)


def test_each_tile_adds_to_income_from_the_second_turn(tmp_path):
    position = on_a_strip("tile_income", tmp_path, "111..2..#")
    for money in [300, 300], [300, 300], [530, 300], [530, 510]:
        assert position.until("done").money == money
        position.do("done").do("draw-event")


def test_the_purifier_keeps_the_tile(tmp_path):
    position = on_a_strip("keep_purified", tmp_path, "1##.22").until("done")
    position.do("purify", 1)
    assert (holder_of(position.state, 1), position.money[0]) == (0, 100)
    assert [position.state.tiles[holder] for holder in (0, GREEN, BLACK)] == [2, 1, 1]
    assert "House rule keep_purified: Player 1 gets B1." in position.story


@pytest.mark.parametrize(
    ("money", "freely", "made_up"), [(399, 0, 0), (600, 0, 2), (2000, 0, 3), (2000, 1, 2)]
)
def test_a_player_with_money_makes_up_the_duty_to_purify(tmp_path, money, freely, made_up):
    position = on_a_strip("purifying_duty", tmp_path, "1#####.22222").until("done")
    position.set(money=[money])
    if freely:
        position.do("purify", 1)
    position.do("done")
    while tiles := position.options("choose-number"):
        position.do("choose-number", tiles[-1])
    assert position.state.tiles[BLACK] == 5 - freely - made_up
    assert position.money[0] == money - 200 * (freely + made_up)


def test_only_a_tile_that_is_freely_purified_earns_renown(tmp_path):
    position = on_a_strip("purifying_duty", tmp_path, "1##.22").until("done").set(money=[600])
    position.do("purify", 1).do("done")
    while position.options("choose-number"):
        position.do("choose-number", 2)
    assert "Player 1 chooses C1." in position.story
    # Player 1 has $200 and one tile, and paid for two tiles. Player 2 has $300 and two tiles.
    assert position.playthrough.outcome().score[:2] == [200 + 150 + 150, 300 + 2 * 150]


def test_each_character_starts_with_a_sustainable_practice_at_home():
    position = example("earth-rising", "head_start", players=2, roles=["Activist", "Politician"])
    poverty = position.poverty
    for _ in range(2):
        offered = position.until("choose-card").options("choose-card")
        assert len(offered) == 5
        position.do("choose-card", offered[0])
    homes = [sector for sector, area in enumerate(position.state.areas) if area.sustainable]
    assert (homes, position.poverty) == ([ACTIVIST, POLITICIAN], poverty)
    assert [area.unsustainable for area in position.state.areas] == [2] * 6


def test_one_unused_action_is_carried_to_that_characters_next_turn():
    calm = "strikes.*.copies=0", "hand_limit=20", "people=0"
    position = example(
        "earth-rising", "carry_over", *calm, players=2, roles=["Activist", "Innovator"]
    )
    given = []
    for used in 1, 4, 5, 0, 0, 0:
        given.append(position.until("refresh").state.turn.actions_left)
        for _ in range(used):
            position.do("refresh")
        position.do("done")
    assert given == [4, 4, 5, 4, 4, 5]
