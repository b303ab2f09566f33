"""Games with piles and questions. Most are small, and played as plain Python to spare compiling."""

import math
import shutil
from textwrap import dedent, indent

import pytest

import tippingpoint as tp
from tippingpoint.analysis.inspection.verification.checks import check_match
from tippingpoint.analysis.inspection.verification.faults import FaultError
from tippingpoint.simcore.engine.match import Match, Playthrough
from tippingpoint.simcore.usercode.plain import plain_python
from tippingpoint.strategies.lineup import line_up

from support.game_files import EXAMPLES

CARDS = 'name,copies,rank,suit,types,weight\nA,1,0,Red,"x, y",0.5\nB,1,1,Red,y,"1,25"\n'
CARDS += "C,1,2,Blue,,25%\nD,1,3,,,\n"
HEAD = """from tippingpoint.simcore import kit
class Card(kit.Card):
    rank: int = kit.number("Rank.")
    suit: str = kit.text("Suit.")
    types: list[str] = kit.tags("Types.")
    weight: float = kit.decimal("Weight.")
class Rules(kit.Rules):
    cards: list[Card] = kit.deck("Four cards.")
"""
WITH_PILES = """class State(kit.State):
    score: list[int] = kit.per_seat()
    note: int
    spent: list[int] = kit.per_seat()
    deck: kit.Pile = kit.pile(kit.NOBODY, ordered=True, holds="cards")
    hand: list[kit.Pile] = kit.pile(kit.OWNER)
def deal(state, rules):
    for hand in state.hand:
        kit.move_top(state.deck, hand)
def guess(state):
    rank = kit.choose_number(state, 0, 0, range(4))
    kit.end_game(state, 0 if state.hand[1][0].rank == rank else 1)
def turn(state, rules):
"""
FIRST_LINE = 22
WITH_A_DECK = """class State(kit.State):
    peeked: int
def setup(state, hidden, rules):
    kit.deal(hidden, rules.cards, 1)
    state.peeked = sum(row * kit.held(hidden, rules.cards, 1, row) for row in range(4))
def legal(state, rules, options):
    kit.offer(options, 0, len(rules.cards))
def apply(state, hidden, rules, action):
    kit.end_game(state, 0)
GAME = kit.Game(players=2, rules=Rules, state=State, setup=setup, legal=legal, apply=apply)
"""


@pytest.fixture
def plainly():
    with plain_python():
        yield


def loaded(folder, source, cards=CARDS, **options):
    (folder / "cards.csv").write_text(cards, "utf-8")
    (folder / "game.py").write_text(HEAD + source, "utf-8")
    return tp.load_rules(folder / "game.py", **options)


def match_of(folder, turn, strategies="random", more="", rest="", cards=CARDS):
    game = (
        f"GAME = kit.Game(players=(2, 3), rules=Rules, state=State, setup=deal, turn=turn, {more})"
    )
    source = f"{WITH_PILES}{indent(dedent(turn).strip(), '    ')}\n{dedent(rest)}\n{game}"
    rules = loaded(folder, source, cards, players=2)
    return Match(rules, line_up(rules, strategies), 0)


def first_seats_share(match, games):
    return match.play(range(games)).outcomes["win"][:, 0].mean()


def test_a_search_remembers_a_card_that_it_has_looked_at(tmp_path, plainly):
    match = match_of(tmp_path, "kit.look(state.hand[1], 0); guess(state)", "search:budget=40")
    assert first_seats_share(match, 12) == 1


def test_a_search_knows_the_hand_that_it_passed_on_but_not_one_that_it_never_saw(tmp_path, plainly):
    passed = match_of(tmp_path, "kit.pass_piles(state.hand); guess(state)", "search:budget=40")
    assert first_seats_share(passed, 12) == 1
    unseen = match_of(tmp_path, "guess(state)", "search:budget=40")
    assert abs(first_seats_share(unseen, 60) - 1 / 3) < 3 * math.sqrt(2 / 9 / 60)


def test_a_search_cannot_see_an_answer_that_was_given_together_with_its_own(tmp_path, plainly):
    pennies = """
        for seat, side in kit.together(kit.choose_number(state, s, 0, (0, 1)) for s in range(2)):
            state.note += side
        kit.end_game(state, state.note % 2)
    """
    match = match_of(tmp_path, pennies, ["search:budget=16"])
    assert abs(first_seats_share(match, 60) - 0.5) < 3 * math.sqrt(1 / 4 / 60)


@pytest.mark.parametrize(
    ("turn", "named"),
    [
        ("state.note = state.hand[1][0].rank; guess(state)", "state.note depends"),
        ("top = state.deck[0].rank; guess(state); state.note = top", "`top` in turn, which is"),
        (
            "kit.choose_number(state, 0, 0, (9, state.deck[0].rank)); guess(state)",
            "What the player is offered",
        ),
    ],
)
def test_verifying_objects_to_what_tells_of_unseen_cards(turn, named, tmp_path, plainly):
    with pytest.raises(FaultError, match=named):
        check_match(match_of(tmp_path, turn), 6, may_stall=False)


@pytest.mark.parametrize(
    ("turn", "more"),
    [
        ("kit.look(state.hand[1], 0); state.note = state.hand[1][0].rank; guess(state)", ""),
        ("top = state.deck[0]; guess(state); state.note = top.rank", ""),
        ("state.note = state.hand[1][0].rank; guess(state)", "announced=['note']"),
    ],
)
def test_what_was_seen_or_announced_or_is_only_a_card_is_no_leak(turn, more, tmp_path, plainly):
    assert check_match(match_of(tmp_path, turn, more=more), 6, may_stall=False) == 0


def test_a_game_without_piles_is_checked_too_and_keeps_its_long_lists(tmp_path, plainly):
    rules = loaded(tmp_path, WITH_A_DECK)
    match = Match(rules, line_up(rules, "random"), 0)
    assert Playthrough(match, 0).legal() == [256 << 40]
    with pytest.raises(FaultError, match=r"state\.peeked depends on cards that Player 1"):
        check_match(match, 6, may_stall=False)


def test_lists_have_their_real_lengths_and_columns_their_kinds(tmp_path, plainly):
    turn = """
        state.score[0], state.score[1] = -3, -2
        assert max(state.score) == -2 and len(rules.cards) == 4 and list(rules.rivals[1]) == [0]
        assert [card.weight for card in rules.cards] == [0.5, 1.25, 0.25, 0]
        assert [card.name for card in rules.cards if "Y" in card.types] == ["A", "B"]
        assert [card.suit for card in rules.cards] == ["red", "Red", "Blue", ""]
        kit.end_game(state, kit.HIGHEST_SCORE)
    """
    assert first_seats_share(match_of(tmp_path, turn), 1) == 0


@pytest.mark.parametrize(("ties", "won"), [("", [1, 1]), ("'spent'", [0, 1]), ("'-spent'", [1, 0])])
def test_ties_are_broken_by_the_fields_named(ties, won, tmp_path, plainly):
    turn = "state.spent[1] = 5; kit.end_game(state, kit.HIGHEST_SCORE)"
    match = match_of(tmp_path, turn, more=f"tie_breaks=[{ties}]")
    assert list(match.play(range(1)).outcomes["win"][0, :2]) == won


def test_a_deck_can_have_thousands_of_cards(tmp_path, plainly):
    turn = "state.score[0] = len(state.deck); kit.end_game(state, 0)"
    big = CARDS.replace("A,1,", "A,3000,")
    with pytest.raises(tp.InputError, match="limit is 4096 cards"):
        match_of(tmp_path, turn, cards=big.replace("B,1,", "B,3000,"))
    assert match_of(tmp_path, turn, cards=big).rules.record._start.cards == 3003


def test_a_strategy_can_give_chances(tmp_path, plainly):
    rest = """
        @kit.chances
        def mixed(state, rules, action): return (0, 1, -5, 3)[kit.number_of(action)]
    """
    turn = "state.score[0] = kit.choose_number(state, 0, 0, range(4)); kit.end_game(state, 0)"
    match = match_of(tmp_path, turn, "mixed", "strategies=[mixed]", rest)
    chosen = match.play(range(120)).outcomes["score"][:, 0]
    assert set(chosen) == {1, 3}
    assert abs((chosen == 3).mean() - 0.75) < 3 * math.sqrt(3 / 16 / 120)


def test_texts_that_no_card_has_are_all_named_on_loading(tmp_path):
    turn = """
        kit.find(state.deck, "E")
        if state.deck[0].suit == "Bleu" or "x" in state.deck[0].types: pass
        if state.note == "A": pass
    """
    with pytest.raises(tp.InputError) as refusal:
        match_of(tmp_path, turn)
    for line, words in enumerate(["is called 'E'", "Did you mean 'Blue'", "`note` is a number"]):
        assert words in str(refusal.value).split(f"line {FIRST_LINE + line}:")[1].split("line")[0]


def test_all_of_a_files_declarations_are_judged_at_once(tmp_path):
    source = WITH_PILES.replace("note: int", "note = 0\n    mine: kit.Pile = kit.pile(kit.OWNER)")
    source = source.replace('holds="cards"', 'holds="card", refill="bin"')
    game = " pass\nGAME = kit.Game(players=2, rules=Rules, state=State, turn=turn, objective='x')"
    with pytest.raises(tp.InputError) as refusal:
        loaded(tmp_path, source + game)
    for words in "note needs its type", "each seat needs one", "'card'", "'bin'", "objective must":
        assert words in str(refusal.value)


def test_all_of_a_files_code_is_judged_at_once_and_no_jit_is_not_offered_in_vain(tmp_path):
    turn = """
        state.nte = 1
        state.note = sum(card.rnk for card in state.deck)
        helper(state)
    """
    rest = """
        def helper(state): state.note = [1][0] + nothing
        def mine(state, rules, action): return rules.cards[0].sut
    """
    match = match_of(tmp_path, turn, more="strategies=[mine]", rest=rest)
    with pytest.raises(tp.InputError) as refusal:
        match.rules.game.entries["apply"].ready()
    for words in "mean 'note'", "mean 'rank'", "mean 'suit'", "def helper":
        assert words in str(refusal.value)
    assert "--no-jit" not in str(refusal.value)


def test_a_new_game_is_ready_to_play_and_nothing_is_overwritten(tmp_path, plainly):
    folder = tp.new_game(tmp_path / "mine")
    assert {path.name for path in folder.iterdir()} == {"game.py", "cards.csv", "rules.toml"}
    rules = tp.load_rules(folder, players=2)
    match = Match(rules, line_up(rules, "balanced"), 0)
    assert check_match(match, 1, may_stall=False, close_steps=8) == 0
    with pytest.raises(tp.InputError, match="not empty"):
        tp.new_game(folder)


@pytest.mark.parametrize("example", ["feast.py", "masquerade.py"])
def test_an_example_passes_every_check(example, plainly):
    changes = {"courses": 1, "hand_size": 3} if example == "feast.py" else {}
    rules = tp.load_rules(EXAMPLES / example, players=3, changes=changes)
    match = Match(rules, line_up(rules, "balanced"), 0)
    assert check_match(match, 2, may_stall=False, close_steps=24) == 0


def test_the_deck_builder_is_the_same_game_compiled_and_tells_it_in_words(tmp_path):
    def steps():
        rules = tp.load_rules(EXAMPLES / "caravan.py", players=2, changes={"last_round": 6})
        playthrough = Playthrough(Match(rules, line_up(rules, "balanced"), 0), 0)
        narrator = rules.game.narrator(rules)
        while not playthrough.is_over:
            yield narrator.step(*playthrough.step(), playthrough.state)

    told = list(steps())
    with plain_python():
        assert list(steps()) == told
    assert told[1].startswith("Player 1, holding 5 x Penny, buys Bandit.")
    attack = next(place for place, text in enumerate(told) if "plays Bandit" in text)
    assert [" discards " in text for text in told[attack + 1 : attack + 4]] == [True, True, False]


def test_only_what_was_edited_is_compiled_again(tmp_path):
    def keys(old, new):
        source = (EXAMPLES / "caravan.py").read_text("utf-8")
        assert old in source
        (tmp_path / "caravan.py").write_text(source.replace(old, new), "utf-8")
        rules = tp.load_rules(tmp_path / "caravan.py")
        entries = rules.game.entries | {"strategy": line_up(rules, "balanced")[0].rate}
        return {name: entry._cache_name for name, entry in entries.items()}

    def changed(old, new):
        return {name for name, key in keys(old, new).items() if key != before[name]}

    shutil.copy(EXAMPLES / "wares.csv", tmp_path)
    before = keys("", "")
    assert changed("    hand = state", "    # A comment.\n\n    hand = state") == set()
    assert changed("card.cost - 0.5", "card.cost - 0.25") == {"strategy"}
    assert changed("state.coins = 0", "state.coins = 1") == {"apply"}
