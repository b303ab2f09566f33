"""The uses of a Technology: just funded, shared, saved, or freed by a discard."""

from .endings import check_endings
from .questions import NO, ask
from referee.protocol import Move


def upgrades(country, technology):
    """One move for each name, as plain copies of a Project are alike."""
    return {
        Move("upgrade", project.name): project for project in country.projects_taking(technology)
    }


def upgrade(table, country, technology, project):
    project.upgrade = technology
    table.note(f"technology: {technology.effect}")
    if technology.effect == "cut-emissions":
        table.note("technology: cut stops at 0", 0 <= project.emissions < technology.amount)
        table.note("technology: negative Emissions left alone", project.emissions < 0)
    if technology.effect == "multiply-prosperity":
        table.note("technology: a bonus is not multiplied", table.bonus_on(project, country))
    table.move_prosperity(country, project.actual_prosperity - project.prosperity)
    table.move_emissions(country, project.actual_emissions - project.emissions)
    check_endings(table, "a Technology", [country])


def use_new_technology(table, buyer, technology):
    moves = upgrades(buyer, technology)
    table.note("technology: a choice of Projects", len(moves) > 1)
    project = yield from ask(buyer, "place technology", moves)
    upgrade(table, buyer, technology, project)
    for _ in range(table.rules.technology_uses - 1):
        yield from use_again(table, buyer, technology)


def use_again(table, buyer, technology):
    own = upgrades(buyer, technology)
    friends = {
        Move("share", country.seat): country
        for country in table.countries
        if country is not buyer and country.projects_taking(technology)
    }
    choice = yield from ask(buyer, "second use", {NO: None, **own, **friends})
    if choice in friends.values():
        user, moves = choice, {NO: None, **upgrades(choice, technology)}
        project = yield from ask(user, "accept technology", moves)
        table.note("second use: shared" if project else "second use: declined")
    else:
        user, project = buyer, choice
        table.note("second use: own Project" if project else "second use: saved")
    if project:
        upgrade(table, user, technology, project)
    else:
        buyer.saved_technologies.append(technology)


def offer_saved_use(table, country, project):
    fitting = [technology for technology in country.saved_technologies if project.takes(technology)]
    if not fitting:
        return
    if (yield from ask(country, "apply saved", {NO: False, Move("upgrade", project.name): True})):
        table.note("saved use: applied")
        country.saved_technologies.remove(fitting[0])
        upgrade(table, country, fitting[0], project)
    else:
        table.note("saved use: kept")


def share_with_all(table, technology):
    """Returns the countries that gain a use."""
    table.to_be_shared.discard(technology.name)
    gainers = [
        country
        for country in table.countries
        if all(funded.name != technology.name for funded in country.funded_technologies)
    ]
    for country in gainers:
        country.loose_technologies.append(technology)
    return gainers


def reuses(country):
    return {
        move: (technology, project)
        for technology in country.loose_technologies
        for move, project in upgrades(country, technology).items()
    }


def reuse(table, country, technology, project):
    country.loose_technologies.remove(technology)
    upgrade(table, country, technology, project)


def offer_reuse(table, gainers):
    for country in table.clockwise():
        if country in gainers:
            table.note("freed Technology: fits nothing", not reuses(country))
            yield from reuse_at_once(table, country)


def reuse_at_once(table, country):
    used = 0
    while moves := reuses(country):
        choice = yield from ask(country, "reuse technology", {NO: None, **moves})
        if choice is None:
            table.note("freed Technology: kept")
            return
        used += 1
        table.note("freed Technology: used at once")
        table.note("freed Technology: several used at once", used > 1)
        reuse(table, country, *choice)
