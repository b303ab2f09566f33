"""Playing a game that has piles or questions, as `setup`, `legal`, `apply` and `redeal`.

Each step copies the State's own fields to the table, runs the game's code up to its next question,
and copies back what the seat that is asked may see. A step also stops when a round ends, with one
action that only goes on, since the engine measures and counts rounds between steps.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

from ..compiled.checked.references import copy_start, found_at, locate, shape_of
from ..compiled.records import size_of
from ..contract.actions import kind_of
from ..contract.chance import mix
from ..contract.records import MAX_SEATS
from ..engine.loop import refuse_endless_round
from ..usercode.questions import Script, ask_again, asks
from .declaration import Game, piles_of, takes_hidden
from .moves import end_turn
from .piles.knowledge import redeal
from .piles.moving import lay_out
from .piles.showing import show_piles

Step = Callable[..., None]
_DICE, _SHUFFLES, _GUESS = range(3)


class Moves(NamedTuple):
    """A game's four functions, with the arguments that docs/game-contract.md gives them."""

    setup: Step
    legal: Step
    apply: Step
    redeal: Step


def do_nothing(state: Any, hidden: Any, rules: Any) -> None:
    pass


def _go_on(state: Any, rules: Any, options: Any) -> None:
    options.actions[0], options.count = 0, 1


def script_of(game: Game, table: Any, hidden: Any, rules: Any) -> Script:
    def with_arguments(function: Any) -> Any:
        return function, (table, hidden, rules) if takes_hidden(function) else (table, rules)

    main: Any = (
        with_arguments(game.turn) if game.turn else (game.apply, (table, hidden, rules, int))
    )
    return Script({"setup": with_arguments(game.setup or do_nothing), "main": main})


def _given_all(step: Step, function: Any, secrets: Any) -> Step:
    """`step` as a function of the whole hidden record and the rules."""
    shape = shape_of(secrets)

    def with_hidden(hidden: Any, rules: Any) -> None:
        step(hidden._kept, hidden._played, found_at(locate(hidden), shape), rules)

    def with_action(hidden: Any, rules: Any) -> None:
        table = hidden._played
        step(hidden._kept, table, found_at(locate(hidden), shape), rules, table._action)

    def without_hidden(hidden: Any, rules: Any) -> None:
        step(hidden._kept, hidden._played, rules)

    return (without_hidden, with_hidden, with_action)[function.__code__.co_argcount - 2]


def _lay_out_piles(state: Any, hidden: Any, rules: Any) -> None:
    face_bytes = locate(rules._faces[1]) - locate(rules._faces[0])
    copy_start(state._faces[0], rules._faces[0], rules._start.faces * face_bytes)
    lay_out(hidden._played._table, rules._start, rules.players)


def _open_piles(state: Any, hidden: Any, rules: Any) -> None:
    table = hidden._played._table
    table.chance, table.faces_at = mix(hidden._key, _SHUFFLES), locate(state._faces)
    table.step += 1


def _close_piles(state: Any, hidden: Any, rules: Any) -> None:
    table = hidden._played._table
    if 0 <= state.seat < rules.players:
        show_piles(table, state._first_pile, state.seat)
    table.chance = table.faces_at = 0


def _redeal_piles(state: Any, hidden: Any, rules: Any) -> None:
    redeal(hidden._played._table, state.seat, mix(hidden._key, _GUESS))


def _post_question(state: Any, table: Any, kept: Any) -> None:
    is_waiting = kept.waiting
    count = table.options.count if is_waiting else 0
    for place in range(max(count, state._option_count)):
        state._options[place] = table.options.actions[place] if place < count else 0
    state._option_count, state._asked = count, kind_of(state._options[0]) + is_waiting
    state._numbered_move *= is_waiting
    state._is_sealed, table._key = kept.unasked != 0, 0
    state.turn_seat = table.seat
    if is_waiting:
        state.seat = table._asking
    if table.round * MAX_SEATS > table._turn:
        for seat in range(MAX_SEATS):
            table._rolls[seat] = 0


def _taking_turns(turn: Step) -> Step:
    def take_turns(hidden: Any, rules: Any) -> None:
        table, this_round, turns = hidden._played, hidden._played.round, 0
        while table.round == this_round and 0 <= table.seat < rules.players:
            if not hidden._kept.waiting:
                table._turn = table._began = table.round * MAX_SEATS + table.seat
            turn(hidden, rules)
            if hidden._kept.waiting or table._winners:
                return
            if table._began == table.round * MAX_SEATS + table.seat:
                end_turn(table, rules)
            turns += 1
            refuse_endless_round(turns)

    return take_turns


def moves_at_table(game: Game, script: Script, secrets: Any, shared: Any) -> Moves:
    """`secrets` is the class that the game's functions know the hidden record as."""
    own_setup = _given_all(script.steps["setup"], game.setup or do_nothing, secrets)
    main = _given_all(script.steps["main"], game.turn or game.apply, secrets)
    main = _taking_turns(main) if game.turn else main
    own_legal, own_redeal = game.legal or _go_on, game.redeal or do_nothing
    for_piles = _lay_out_piles, _open_piles, _close_piles, _redeal_piles
    lay_out_piles, open_piles, close_piles, redeal_piles = (
        step if piles_of(game) else do_nothing for step in for_piles
    )
    shared_bytes = size_of(shared)

    def open_table(state: Any, hidden: Any, rules: Any) -> None:
        table = hidden._played
        copy_start(table, state, shared_bytes)
        table.seat, table.options.count = state.turn_seat, 0
        table._key, table._turn = mix(hidden._key, _DICE), table.round * MAX_SEATS + table.seat
        open_piles(state, hidden, rules)

    def close_table(state: Any, hidden: Any, rules: Any) -> None:
        copy_start(state, hidden._played, shared_bytes)
        _post_question(state, hidden._played, hidden._kept)
        close_piles(state, hidden, rules)

    def setup(state: Any, hidden: Any, rules: Any) -> None:
        state._players = rules.players
        open_table(state, hidden, rules)
        lay_out_piles(state, hidden, rules)
        own_setup(hidden, rules)
        hidden._played._is_setting_up = hidden._kept.waiting
        close_table(state, hidden, rules)

    def legal(state: Any, rules: Any, options: Any) -> None:
        options.count = state._option_count
        for place in range(options.count):
            options.actions[place] = state._options[place]
        if not options.count:
            own_legal(state, rules, options)

    def apply(state: Any, hidden: Any, rules: Any, action: int) -> None:
        open_table(state, hidden, rules)
        if hidden._kept.waiting:
            hidden._kept.answer = action
        else:
            hidden._played._action = action
        if hidden._played._is_setting_up:
            resume_setup(hidden, rules)
            hidden._played._is_setting_up = hidden._kept.waiting
        else:
            main(hidden, rules)
        close_table(state, hidden, rules)

    def guess(state: Any, hidden: Any, rules: Any) -> None:
        ask_again(hidden._kept)
        redeal_piles(state, hidden, rules)
        own_redeal(state, hidden, rules)

    resume_setup = own_setup if asks(game.setup) else _never
    return Moves(setup, legal, apply, guess)


def _never(hidden: Any, rules: Any) -> None:
    """Stands in for a setup that asks nothing, so that it is not compiled into `apply` too."""
