"""The engine's kernels for a game file: its own functions, with the bookkeeping done around them.

Compiled code cannot look a field up by name, so the few steps that must are written out as text.
"""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from ..compiled.checked.sources import function_from_text
from ..compiled.kernels import kernel
from ..compiled.pointers import wipe
from ..compiled.records import Record, size_of
from ..compiled.scratch import copy_record
from ..contract.actions import Options
from ..contract.chance import mix
from ..contract.game import Kernels
from ..contract.records import FIRST_ENDING, LARGEST_MEASURED, MAX_SEATS, NOBODY, PLAYING, Outcome
from .cards import deal_again, lay_out, show_hand
from .declaration import SCORE, Game, decks_of, hands_of, is_list, piles_of
from .moves import ALL_WIN, BEST_WINS, ENDED, SEAT_BITS
from .turns import Moves

_DICE = -1

Step = Callable[..., None]


@kernel
def _measured(value: int) -> int:
    if not -LARGEST_MEASURED <= value <= LARGEST_MEASURED:
        raise OverflowError("a score, curve or metric is more than 4,000,000 from 0")
    return value


@kernel
def _check_turn(state: Any, rules: Any, round_before: int, endings: int) -> None:
    if state._winners:
        if not FIRST_ENDING <= state.end < FIRST_ENDING + endings:
            raise ValueError("the ending given to kit.end_game is not one of the game's endings")
        if (state._winners & SEAT_BITS) >> rules.players:
            raise ValueError("the winner given to kit.end_game is not a seat; seats count from 0")
        # A game ends in the round of its last action, even if that also passed the turn.
        state.round = round_before
    elif state.end != PLAYING:
        raise ValueError("state.end was set by hand; call kit.end_game instead")
    if not 0 <= state.seat < rules.players:
        raise ValueError("state.seat is not a seat at this table; seats count from 0")
    if not 0 <= state.round - round_before <= 1:
        raise ValueError("state.round must stay as it is or go up by 1")


@kernel
def _check_roles(state: Any, rules: Any, roles: int) -> None:
    for seat in range(rules.players):
        if not NOBODY <= state.role[seat] < roles:
            raise ValueError("state.role holds only members of the `roles` given to kit.Game")


@kernel
def _forget_rolls(hidden: Any) -> None:
    for seat in range(MAX_SEATS):
        hidden._rolls[seat] = 0


def _written(arguments: str, lines: Iterable[str]) -> Step:
    helpers = _keep_best, _measured, copy_record, deal_again, lay_out, mix, show_hand
    scope: dict[str, Any] = {"__name__": __name__, **{each.__name__: each for each in helpers}}
    return kernel(function_from_text(f"step({arguments})", [*lines, "return"], scope))


def _copier(game: Game, names: Iterable[str]) -> Step:
    """Copies the State's fields of these names into a record that has them too."""
    each_seat = "for seat in range(rules.players): to.{0}[seat] = _measured(state.{0}[seat])"
    once = "to.{0} = _measured(state.{0})"
    lines = ((each_seat if is_list(game, name) else once).format(name) for name in names)
    return _written("state, rules, to", lines)


def _deck_steps(game: Game) -> tuple[Step, Step, Step]:
    """To shuffle every deck, to deal every deck again, and to show the seat to move its hands."""
    decks = [] if piles_of(game) else list(decks_of(game))
    shuffling = (
        f"copy_record(hidden._piles[{place}].stock, rules._stock_{deck}); "
        f"lay_out(hidden._piles[{place}], rules.players, mix(seed, {place}))"
        for place, deck in enumerate(decks)
    )
    dealing = (
        f"deal_again(hidden._piles[{place}], state.seat, mix(seed, {place}))"
        for place in range(len(decks))
    )
    showing = (
        f"show_hand(state.{name}, hidden._piles[{decks.index(deck)}], state.seat)"
        for name, deck in hands_of(game).items()
    )
    return (
        _written("hidden, rules, seed", shuffling),
        _written("state, hidden, seed", dealing),
        _written("state, hidden", showing),
    )


@kernel
def _keep_best(outcome: Outcome, players: int, values: Any, sign: int) -> None:
    """Of the seats that are first so far, only those with the highest value stay so."""
    best = -(2**63) + 1
    for seat in range(players):
        if outcome.first[seat]:
            best = max(best, sign * values[seat])
    for seat in range(players):
        outcome.first[seat] &= sign * values[seat] == best


def _result(game: Game) -> Step:
    has_score, roles = SCORE in game.state._layout, len(game.roles or ())
    copy_score = _copier(game, [SCORE] if has_score else [])
    signs = {name.lstrip("-"): -1 if name[0] == "-" else 1 for name in (SCORE, *game.tie_breaks)}
    ranking = (
        f"_keep_best(outcome, rules.players, state.{name}, {sign})"
        for name, sign in (signs.items() if has_score else ())
    )
    keep_best = _written("state, rules, outcome", ranking)

    def result(state: Any, rules: Any, outcome: Outcome) -> None:
        _check_roles(state, rules, roles)
        copy_score(state, rules, outcome)
        winners = state._winners & ~ENDED
        if winners & BEST_WINS and not has_score:
            raise ValueError("kit.HIGHEST_SCORE needs a State with a field called score")
        for seat in range(rules.players):
            outcome.first[seat] = winners & BEST_WINS != 0
        keep_best(state, rules, outcome)
        for seat in range(rules.players):
            has_won = outcome.first[seat] or winners & (1 << seat | ALL_WIN) != 0
            outcome.win[seat] = outcome.first[seat] = has_won

    return result


def kernels_of(game: Game, moves: Moves, records: Mapping[str, type[Record]]) -> Kernels:
    """`records` are the engine's `state`, `rules`, `hidden`, `point` and `tally` for this game."""
    own_setup, own_legal, own_apply, own_redeal = moves
    shuffle_decks, deal_decks_again, show_hands = _deck_steps(game)
    copy_curves, copy_metrics = _copier(game, game.curves), _copier(game, game.metrics)
    endings, roles = len(game.endings or [0]), len(game.roles or ())
    secret_bytes = size_of(game.hidden)

    def setup(state: Any, hidden: Any, rules: Any, seed: int) -> None:
        hidden._key = mix(seed, _DICE)
        shuffle_decks(hidden, rules, seed)
        own_setup(state, hidden, rules)
        if state.round != 1:
            raise ValueError("setup must leave state.round at 1")
        _check_turn(state, rules, 1, endings)
        _check_roles(state, rules, roles)
        _forget_rolls(hidden)
        show_hands(state, hidden)

    def legal(state: Any, rules: Any, options: Options) -> None:
        own_legal(state, rules, options)

    def apply(state: Any, hidden: Any, rules: Any, action: int) -> None:
        round_before = state.round
        hidden._turn = round_before * MAX_SEATS + state.seat
        own_apply(state, hidden, rules, action)
        _check_turn(state, rules, round_before, endings)
        if state.round != round_before:
            _forget_rolls(hidden)
        show_hands(state, hidden)

    def redeal(state: Any, hidden: Any, rules: Any, seed: int) -> None:
        # The game's own secrets are wiped first, so its guess cannot keep any of the truth.
        wipe(hidden, secret_bytes)
        hidden._key = mix(seed, _DICE)
        deal_decks_again(state, hidden, seed)
        own_redeal(state, hidden, rules)

    def observe(state: Any, rules: Any, point: Any) -> None:
        copy_curves(state, rules, point)

    def conclude(state: Any, rules: Any, tally: Any) -> None:
        copy_metrics(state, rules, tally)

    result = _result(game)
    for step in setup, legal, apply, redeal, result, observe, conclude:
        types = records.items()
        step.__annotations__ |= {name: kind for name, kind in types if name in step.__annotations__}
    return Kernels(
        setup,
        legal,
        apply,
        redeal,
        result,
        observe=observe if game.curves else None,
        conclude=conclude if game.metrics else None,
    )
