"""Scoring Victory Points."""


def victory_points(table, country):
    rules = table.rules
    sectors = len({project.sector for project in funded_projects(table, country)})
    excess = max(0, country.emissions - rules.emissions_allowance)
    was_first = bool(table.arrivals) and country in table.arrivals[0]
    lines = {
        "trigger": rules.trigger_points * was_first,
        "prosperity": country.prosperity,
        "emissions": -rules.emissions_penalty * excess,
        "technology": rules.technology_points * bool(country.funded_technologies),
        "policy": rules.policy_points * bool(country.funded_policies),
        "diplomacy": sum(rules.diplomacy_points for _ in table.backed_by(country)),
        "currency": country.currency // rules.currency_per_point,
        f"livability {sectors}": getattr(rules, f"livability_{sectors}") if sectors else 0,
        f"bonus of the {country.leader.name}": leaders_bonus(table, country),
    }
    for line, points in lines.items():
        table.note(f"points: {line}", points)
    table.note(
        "points: none for a later arrival", any(country in late for late in table.arrivals[1:])
    )
    return sum(lines.values())


def funded_projects(table, country):
    if country.discarded_projects and table.rules.discarded_projects_score:
        table.note("points: discarded Projects count")
        return country.projects + country.discarded_projects
    return country.projects


def leaders_bonus(table, country):
    leader, points = country.leader, country.leader.bonus_points or 0
    match leader.bonus:
        case "per-resolution":
            return points * len(table.backed_by(country))
        case "per-technology":
            return points * len(country.funded_technologies)
        case "per-sector-project":
            projects = funded_projects(table, country)
            return points * sum(project.sector == leader.sector for project in projects)
        case "low-emissions":
            shortfall, lowest = (
                (leader.bonus_level or 0) - country.emissions,
                table.lowest_emitters(),
            )
            is_low = shortfall > 0 if table.rules.mode == "solo" else country in lowest
            table.note("points: low emissions", is_low)
            table.note("points: low emissions, tied", is_low and len(lowest) > 1)
            return points * is_low + max(0, shortfall)
    return 0


def generals_points(table):
    rules, general = table.rules, table.general
    table.note(f"general: scores on {rules.difficulty}")
    points = general.prosperity
    if rules.difficulty in ("medium", "hard"):
        in_sector = [card for card in general.projects if card.sector == rules.general_sector]
        points += rules.general_sector_points * len(in_sector)
    if rules.difficulty == "hard":
        points += sum(card.points for card in general.played)
    return points
