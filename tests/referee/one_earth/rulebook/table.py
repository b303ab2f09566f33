"""Game Contents: the countries, the decks and the markers."""

from collections import Counter
from dataclasses import dataclass, field

from .cards import Automa, Event, Leader, Policy, Project, Resolution, Technology, print_deck
from referee.protocol import FoulError


@dataclass(eq=False)
class Country:
    seat: int
    currency: int = 0
    prosperity: int = 0
    emissions: int = 0
    income_change: int = 0
    projects: list = field(default_factory=list)
    discarded_projects: list = field(default_factory=list)
    funded_technologies: list = field(default_factory=list)
    funded_policies: list = field(default_factory=list)
    # A Technology is listed once for each use. A saved use fits only a Project as it is funded.
    loose_technologies: list = field(default_factory=list)
    saved_technologies: list = field(default_factory=list)
    leader: Leader = field(default_factory=Leader)
    power_uses: int = 0
    tokens: int = 0
    # The most that it has given to a colony without getting a place, if that can be topped up.
    deposit: int = 0
    # The currency that it must hand to each of these countries when it next earns.
    aid_owed: dict = field(default_factory=dict)
    promises: set = field(default_factory=set)
    promises_kept: int = 0
    promises_broken: int = 0

    def projects_taking(self, technology):
        return [project for project in self.projects if project.takes(technology)]


@dataclass
class EventDeck:
    name: str
    face_down: list
    drawn: list = field(default_factory=list)

    def reshuffle(self):
        self.face_down += self.drawn
        self.drawn = []


@dataclass
class General:
    """The opponent that the Automa cards play."""

    face_down: list
    played: list = field(default_factory=list)
    card: Automa | None = None
    projects: list = field(default_factory=list)
    prosperity: int = 0


class Table:
    """`rules` has an attribute for each rule value. `seen` counts the rare rules applied."""

    def __init__(self, rules, faces, dealer):
        self.rules, self.dealer = rules, dealer
        self.seen = Counter()
        self.countries = [Country(seat) for seat in range(rules.players)]
        self.first_player = self.countries[0]
        self.round = 1
        self.global_emissions = 0
        self.sanctioned = None
        # Groups of countries, in the order in which they first reached the target.
        self.arrivals = []
        # The ending that made this round the last.
        self.final_round = None
        self.scores_points = rules.mode != "standard"

        self.deck = print_deck(Project, faces["projects"])
        # A slot that could not be refilled holds None.
        self.market = []
        self.box = []
        self.technologies = print_deck(Technology, faces["technologies"])
        self.policies = print_deck(Policy, faces["policies"])
        self.warnings = EventDeck("warnings", print_deck(Event, faces["warnings"]))
        self.criticals = EventDeck("criticals", print_deck(Event, faces["criticals"]))
        self.leaders = print_deck(Leader, faces["leaders"])
        is_advanced = rules.mode == "advanced"
        self.resolutions = print_deck(Resolution, faces["resolutions"]) if is_advanced else []
        self.general = General(print_deck(Automa, faces["automa"])) if rules.players < 3 else None
        self.technology_names = {technology.name for technology in self.technologies}
        # Technologies that a Resolution will share as soon as somebody funds them, by name.
        self.to_be_shared = set()
        self.sealed_bids = {}

    def note(self, rule, applies=True):
        if applies:
            self.seen[rule] += 1

    def left_of(self, country):
        return self.countries[(country.seat + 1) % len(self.countries)]

    def clockwise(self):
        first = self.first_player.seat
        return self.countries[first:] + self.countries[:first]

    def highest_emitters(self):
        most = max(country.emissions for country in self.countries)
        return [country for country in self.countries if country.emissions == most]

    def lowest_emitters(self):
        least = min(country.emissions for country in self.countries)
        return [country for country in self.countries if country.emissions == least]

    def passed(self, kind=None):
        in_force = [card for card in self.resolutions if card.standing == "passed"]
        return [card for card in in_force if kind in (None, card.kind)]

    def backed_by(self, country):
        return [card for card in self.passed() if card.is_voted_on and country in card.backers]

    def bonus_on(self, project, owner):
        """Prosperity from the owner's Leader and from Resolutions."""
        bonus, leader = sum(card.change_to(project, owner) for card in self.passed()), owner.leader
        if leader.power == "sector-prosperity" and leader.sector == project.sector:
            bonus += leader.prosperity or 0
        return bonus

    def worth(self, project, owner):
        return project.actual_prosperity + self.bonus_on(project, owner)

    def refill(self, slot):
        self.note("market: a slot stays empty", not self.deck)
        self.market[slot] = self.turn_up(slot) if self.deck else None

    def draw_project(self, name, copy):
        for project in self.deck:
            if (project.name, project.copy) == (name, copy):
                self.deck.remove(project)
                return project
        raise FoulError(f"{name} #{copy} was dealt, but is not in the Project deck")

    def turn_up(self, slot):
        return self.draw_project(*self.dealer.project_in(slot))

    def draw_event(self, deck):
        name = self.dealer.event_from(deck.name)
        for event in deck.face_down:
            if event.name == name:
                deck.face_down.remove(event)
                deck.drawn.append(event)
                return event
        raise FoulError(f"{name} was drawn, but is not among the face-down {deck.name}")

    def move_prosperity(self, country, change):
        country.prosperity = self._on_track("Prosperity", country.prosperity + change)

    def move_emissions(self, country, change):
        before = country.emissions
        country.emissions = self._on_track("Emissions", before + change)
        if self.rules.zero_floors == "linked":
            self.note("floors: linked markers stop together", country.emissions - before != change)
            change = country.emissions - before
        self.move_global_emissions(change)

    def move_global_emissions(self, change):
        self.global_emissions = self._on_track("Global Emissions", self.global_emissions + change)

    def _on_track(self, marker, position):
        if position >= 0:
            return position
        if self.rules.zero_floors == "none":
            self.note(f"floors: {marker} below 0")
            return position
        self.note(f"floors: {marker} held at 0")
        return 0
