"""Game End, standard mode."""

from typing import NamedTuple

from referee.protocol import GameOver as BaseGameOver


class Result(NamedTuple):
    ending: str
    winners: list
    blamed: list


class GameOver(BaseGameOver):
    def __init__(self, table, ending, winners=(), blamed=()):
        table.note(f"ending: {ending}")
        table.note("win: shared", len(winners) > 1)
        table.note("blame: shared", len(blamed) > 1)
        super().__init__(Result(ending, list(winners), list(blamed)))


def check_endings(table, cause, culprits):
    """Called after each whole card. `culprits` are blamed if it was the one too many."""
    if table.global_emissions >= table.rules.collapse_at:
        table.note(f"collapse: by {cause}")
        table.note("collapse: with somebody at the target", at_target(table))
        raise GameOver(table, "emissions", blamed=culprits)
    check_target(table, cause)
    check_deck(table)


def check_criticals(table):
    if table.global_emissions >= table.rules.critical_from and not table.criticals.face_down:
        raise GameOver(table, "critical events", blamed=table.highest_emitters())


def check_round_cap(table):
    if table.round == table.rules.max_rounds:
        raise GameOver(table, "stalled")


def at_target(table):
    rules = table.rules
    is_easy = rules.difficulty == "easy" and rules.players == 4
    target = rules.easy_prosperity_target if is_easy else rules.prosperity_target
    return [country for country in table.countries if country.prosperity >= target]


def check_target(table, cause):
    qualifying = at_target(table)
    arrived = [country for group in table.arrivals for country in group]
    if newcomers := [country for country in qualifying if country not in arrived]:
        table.note("target: reached together", len(newcomers) > 1)
        table.arrivals.append(newcomers)
    if not qualifying:
        return
    if table.global_emissions >= table.rules.win_below:
        table.note("target: reached with emissions too high", newcomers)
        return
    winners = winners_at_target(table, qualifying)
    table.note(f"win: by {cause}")
    table.note("win: easy target", table.rules.difficulty == "easy")
    table.note(f"win: several at the target, {table.rules.several_at_target}", len(qualifying) > 1)
    table.note("win: not for the first to arrive", not set(winners) & set(table.arrivals[0]))
    table.note("win: from below the target", set(winners) - set(qualifying))
    raise GameOver(table, "prosperity", winners)


def winners_at_target(table, qualifying):
    match table.rules.several_at_target:
        case "earliest-ever":
            return table.arrivals[0]
        case "highest-prosperity":
            return most_prosperous(qualifying)
        case "earliest-qualifying":
            earliest = next(group for group in table.arrivals if set(group) & set(qualifying))
            return [country for country in earliest if country in qualifying]


def check_deck(table):
    if table.deck:
        return
    if table.global_emissions < table.rules.win_below:
        table.note("win: by the empty deck")
        raise GameOver(table, "deck", most_prosperous(table.countries))
    table.note("blame: for the empty deck")
    raise GameOver(table, "deck", blamed=table.highest_emitters())


def most_prosperous(countries):
    most = max(country.prosperity for country in countries)
    return [country for country in countries if country.prosperity == most]
