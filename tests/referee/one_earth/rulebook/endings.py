"""Game End: when it comes, and who wins the standard mode."""

from .results import GameOver, collapse, most


def check_endings(table, cause, culprits):
    """Called after each whole card. `culprits` are blamed if it was the one too many."""
    check_collapse(table, cause, culprits)
    newcomers = record_arrivals(table)
    if not table.scores_points:
        check_target(table, cause, newcomers)
        check_deck(table)
        return
    if newcomers:
        table.note("final round: an arrival after the deck ran out", table.final_round == "deck")
        start_final_round(table, "prosperity", cause)
    if table.general and table.general.prosperity >= table.rules.prosperity_target:
        table.note("final round: the General at the target", not table.final_round)
        table.note("final round: his target before the deck", not (table.final_round or table.deck))
        start_final_round(table, "prosperity", cause)
    if not table.deck:
        start_final_round(table, "deck", cause)


def start_final_round(table, ending, cause):
    if table.final_round is None:
        table.note(f"final round: {ending}, by {cause}")
        table.final_round = ending


def check_collapse(table, cause, culprits):
    if table.global_emissions < table.rules.collapse_at:
        return
    if table.final_round and not table.general:
        table.note("collapse: forgiven")
        return
    table.note(f"collapse: by {cause}")
    table.note("collapse: with somebody at the target", at_target(table))
    table.note("collapse: in the final round", table.final_round)
    raise collapse(table, "emissions", culprits)


def check_criticals(table):
    if table.global_emissions >= table.rules.critical_from and not table.criticals.face_down:
        table.note("collapse: no Critical left for the final round", table.final_round)
        raise collapse(table, "critical events", table.highest_emitters())


def check_round_cap(table):
    if table.round == table.rules.max_rounds:
        raise GameOver(table, "stalled")


def at_target(table):
    rules = table.rules
    is_easy = rules.mode == "standard" and rules.difficulty == "easy" and rules.players == 4
    target = rules.easy_prosperity_target if is_easy else rules.prosperity_target
    return [country for country in table.countries if country.prosperity >= target]


def record_arrivals(table):
    arrived = [country for group in table.arrivals for country in group]
    if newcomers := [country for country in at_target(table) if country not in arrived]:
        table.note("target: reached together", len(newcomers) > 1)
        table.arrivals.append(newcomers)
    return newcomers


def check_target(table, cause, newcomers):
    qualifying = at_target(table)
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
    return most(countries, lambda country: country.prosperity)
