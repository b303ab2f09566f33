"""Starting a New Round."""

from .discards import discard
from .endings import check_criticals, check_endings, check_round_cap
from .events import check_emissions
from .meeting import hold_meeting
from .questions import ask
from .resolutions import propose
from .technology import offer_reuse
from referee.protocol import Move, automatic


def start_new_round(table):
    if table.general:
        yield from automatic("new round")
        pass_the_token(table)
        return

    yield from automatic("audit")
    yield from audit(table)
    table.note("final round: begun in the audit", table.final_round)

    yield from automatic("new round")
    check_criticals(table)
    pass_the_token(table)

    yield from automatic("check emissions")
    meeting_is_due = table.global_emissions >= table.rules.meeting_from
    yield from check_emissions(table)
    is_still_high = table.global_emissions >= table.rules.meeting_from
    table.note("meeting: the event crossed its level", meeting_is_due != is_still_high)

    if meeting_is_due:
        yield from automatic("open meeting")
        yield from hold_meeting(table)
    if table.rules.mode == "advanced":
        yield from propose(table)


def pass_the_token(table):
    check_round_cap(table)
    table.round += 1
    table.first_player = table.left_of(table.first_player)


def audit(table):
    holder, table.sanctioned = table.sanctioned, None
    if holder is None:
        return
    highest = table.highest_emitters()
    if table.global_emissions < table.rules.critical_from:
        table.note("audit: emissions have fallen")
    elif holder not in highest:
        table.note("audit: no longer the highest")
    elif len(highest) > 1 and table.rules.audit_spares_ties:
        table.note("audit: a tie spares")
    elif not holder.projects:
        table.note("audit: nothing to discard")
    else:
        table.note("audit: a tie does not spare", len(highest) > 1)
        yield from discard_dirtiest(table, holder)
        table.note("audit: averts a Critical", table.global_emissions < table.rules.critical_from)


def discard_dirtiest(table, holder):
    most = max(project.actual_emissions for project in holder.projects)
    moves = {
        Move("discard", (project.name, "upgraded" if project.upgrade else "plain")): project
        for project in holder.projects
        if project.actual_emissions == most
    }
    table.note("discard: a choice of Projects", len(moves) > 1)
    names = {project.name for project in moves.values()}
    table.note("discard: a plain or an upgraded copy", len(names) < len(moves))
    as_printed = max(holder.projects, key=lambda project: project.emissions)
    table.note("discard: a Technology shields the dirtiest", as_printed.actual_emissions < most)
    project = yield from ask(holder, "discard dirtiest", moves)
    freed = discard(table, holder, project)
    check_endings(table, "a discard", [holder])
    if freed:
        yield from offer_reuse(table, [holder])
