"""Compares the facts that only the modes with victory points have."""

from tippingpoint.simcore.games.one_earth.cards import NO_ROW, Sector
from tippingpoint.simcore.games.one_earth.state import Phase, Standing

from .rulebook.scoring import funded_projects
from .translation import flagged
from .views import ENDINGS, copies
from referee.following import compare, words

SECTOR_NAMES = [words(sector).replace(" ", "-") for sector in Sector]
STANDINGS = {standing.value: words(standing) for standing in Standing}
BIDDING = Phase.BID_SIDE, Phase.BID_AMOUNT


def compare_step(glossary, playthrough, table):
    state, countries = playthrough.state, table.countries
    facts = {"power uses": (state.power_uses[: len(countries)], [c.power_uses for c in countries])}
    if not playthrough.is_over:
        facts["final round"] = ENDINGS[state.final_round], table.final_round
    if table.general:
        facts |= generals_facts(glossary, state.general, table)
    else:
        facts |= assembly_facts(glossary, state, table)
    if state.phase in BIDDING:
        facts |= bidding_facts(playthrough, table)
    compare_pairs(facts)


def compare_totals(glossary, state, table):
    """Running totals, which are slow to read and so are compared once, at the end."""
    rows = dict(zip(glossary.rows["projects"], state.holdings, strict=False))
    cards = [*table.deck, *filter(None, table.market)]
    cards += [project for country in table.countries for project in country.projects]
    for seat, country in enumerate(table.countries):
        facts = {
            "Technologies": (state.technologies_funded[seat], len(country.funded_technologies)),
            "Policies": (state.policies_funded[seat], len(country.funded_policies)),
            "Resolutions": (state.resolutions_backed[seat], len(table.backed_by(country))),
            "sectors": (
                copies(zip(SECTOR_NAMES, state.sector_projects[seat], strict=True)),
                sorted(project.sector for project in funded_projects(table, country)),
            ),
            "bonuses": (
                {(card.name, rows[card.name].bonus[seat]) for card in cards},
                {(card.name, table.bonus_on(card, country)) for card in cards},
            ),
        }
        compare_pairs({f"seat {seat}'s {fact}": pair for fact, pair in facts.items()})


def assembly_facts(glossary, state, table):
    countries = table.countries
    rows = zip(glossary.rows["resolutions"], state.standing[:], state.backers[:], strict=False)
    return {
        "tokens": (state.tokens[: len(countries)], [country.tokens for country in countries]),
        "Resolutions": (
            {(name, STANDINGS[standing], bits) for name, standing, bits in rows if standing},
            {(card.name, card.standing, bits_of(card.backers)) for card in table.resolutions},
        ),
    }


def bidding_facts(playthrough, table):
    """Until they are revealed, bids may be only in the hidden record."""
    players = len(table.countries)
    sealed = [table.sealed_bids.get(country, 0) for country in table.countries]
    facts = {
        "sealed bids": (playthrough.hidden.bids[:players], sealed),
        "bids on view": (playthrough.state.motion.bids[:players], [0] * players),
    }
    if playthrough.state.phase == Phase.BID_SIDE:
        facts["side of the last bid"] = playthrough.state.motion.bid_side, 0
    return facts


def generals_facts(glossary, compiled, table):
    general, rules = table.general, table.rules
    facts = {
        "Automa card": (
            None if compiled.card == NO_ROW else glossary.rows["automa"][compiled.card],
            general.card and general.card.name,
        ),
        "Automa cards played": (
            set(flagged(glossary.automa, compiled.played)),
            {(card.name, card.copy) for card in general.played},
        ),
        "Automa deck": (
            set(flagged(glossary.automa, ~compiled.drawn)),
            {(card.name, card.copy) for card in general.face_down},
        ),
    }
    if rules.mode == "solo":
        in_sector = sum(card.sector == rules.general_sector for card in general.projects)
        facts |= {
            "General's Prosperity": (compiled.prosperity, general.prosperity),
            "General's discards": (compiled.sector_discards, in_sector),
            "General's points": (compiled.card_points, sum(card.points for card in general.played)),
        }
    return facts


def bits_of(countries):
    return sum(1 << country.seat for country in countries)


def compare_pairs(facts):
    """Each fact is a pair: the kernel's value, then the referee's."""
    compare(
        {fact: kernel for fact, (kernel, _) in facts.items()},
        {fact: referee for fact, (_, referee) in facts.items()},
    )
