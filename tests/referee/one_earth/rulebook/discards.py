"""Discarded Projects."""


def discard(table, country, project):
    """Returns the Technology that this frees, if any."""
    compensation = project.cost - table.rules.compensation_shortfall
    table.note("discard: compensation held at 0", compensation < 0)
    table.note("discard: a bonus goes with the Project", table.bonus_on(project, country))
    country.currency += max(0, compensation)
    country.projects.remove(project)
    country.discarded_projects.append(project)
    table.box.append(project)
    table.move_prosperity(country, -table.worth(project, country))
    table.move_emissions(country, -project.actual_emissions)
    freed, project.upgrade = project.upgrade, None
    if freed:
        country.loose_technologies.append(freed)
    return freed
