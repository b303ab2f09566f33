"""What a Resolution does as it passes."""

from .discards import discard
from .results import most
from .technology import share_with_all


def enact(table, resolution, technology_name):
    """Returns the countries that gain a use of a Technology by it."""
    gainers = []
    match resolution.kind:
        case "ban":
            gainers = ban(table, resolution)
        case "share-technology":
            gainers = share(table, technology_name)
        case "mandatory-aid":
            order_aid(table, resolution)
    move_prosperity(table, resolution)
    return gainers


def ban(table, resolution):
    def banned(cards):
        return [card for card in cards if card and card.banned_by == resolution.name]

    gainers = []
    for country in table.countries:
        held = banned(country.projects)
        table.note("ban: several from one country", len(held) > 1)
        for project in sorted(held, key=lambda card: (card.name, bool(card.upgrade))):
            table.note("ban: from a country")
            if discard(table, country, project):
                table.note("ban: frees a Technology")
                gainers.append(country)
    for project in banned(table.deck):
        table.note("ban: from the deck")
        table.deck.remove(project)
        table.box.append(project)
    for project in banned(table.market):
        table.note("ban: from the market")
        table.box.append(project)
        table.refill(table.market.index(project))
    return gainers


def share(table, name):
    for country in table.countries:
        for technology in country.funded_technologies:
            if technology.name == name:
                table.note("shared Technology: funded before the Resolution")
                return share_with_all(table, technology)
    table.to_be_shared.add(name)
    return []


def move_prosperity(table, resolution):
    """For backing it, and for the Projects whose worth it changes. A colony pays its own."""
    for country in table.countries:
        changes = [resolution.change_to(project, country) for project in country.projects]
        table.note(f"{resolution.kind}: changes a Project already funded", any(changes))
        if resolution.is_voted_on and country in resolution.backers:
            changes.append(resolution.reward)
        table.note(
            "resolution: gains and losses netted", min([0, *changes]) < 0 < max([0, *changes])
        )
        table.move_prosperity(country, sum(changes))


def order_aid(table, resolution):
    donors = most(table.countries, lambda country: country.prosperity)
    recipients = most(table.countries, lambda country: -country.prosperity)
    if donors == recipients:
        table.note("mandatory aid: all are level")
        return
    table.note("mandatory aid: several donors", len(donors) > 1)
    for donor in donors:
        donor.aid_owed = dict.fromkeys(recipients, resolution.amount)
