"""Cards Anatomy. Each object is one physical card."""

from dataclasses import dataclass, field


@dataclass(eq=False)
class Technology:
    name: str
    copy: int
    cost: int
    effect: str
    amount: int


@dataclass(eq=False)
class Project:
    name: str
    copy: int
    sector: str
    cost: int
    prosperity: int
    emissions: int
    technology: str | None
    banned_by: str | None
    boosted_by: str | None
    curbed_by: str | None
    upgrade: Technology | None = None

    def __repr__(self):
        return f"{self.name} #{self.copy}"

    def takes(self, technology):
        return self.upgrade is None and self.technology == technology.name

    @property
    def actual_prosperity(self):
        match self.upgrade:
            case Technology(effect="add-prosperity", amount=amount):
                return self.prosperity + amount
            case Technology(effect="multiply-prosperity", amount=amount):
                return self.prosperity * amount
        return self.prosperity

    @property
    def actual_emissions(self):
        match self.upgrade:
            case Technology(effect="cut-emissions", amount=amount) if self.emissions > 0:
                return max(0, self.emissions - amount)
        return self.emissions


@dataclass(eq=False)
class Policy:
    name: str
    copy: int
    cost: int
    cut: int


@dataclass(eq=False)
class Event:
    name: str
    copy: int
    effect: str
    everyone: int | None
    highest: int | None
    lowest: int | None
    all_tied: int | None


@dataclass(eq=False)
class Leader:
    """The default is the blank card that stands in for a Leader in the standard mode."""

    name: str = ""
    copy: int = 0
    power: str = "none"
    uses: int | None = None
    prosperity: int | None = None
    emissions: int | None = None
    global_emissions: int | None = None
    income: int | None = None
    income_cap: int | None = None
    sector: str | None = None
    bonus: str = "none"
    bonus_points: int | None = None
    bonus_level: int | None = None
    small_games: bool = True


@dataclass(eq=False)
class Resolution:
    name: str
    copy: int
    kind: str
    amount: int | None
    threshold: int | None
    reward: int | None
    standing: str = "in deck"
    # The countries whose tokens lie on it, or a colony's members.
    backers: list = field(default_factory=list)

    def __post_init__(self):
        self.amount, self.threshold = self.amount or 0, self.threshold or 0
        self.reward = self.reward or 0

    @property
    def is_voted_on(self):
        return self.kind not in ("mandatory-aid", "colony")

    def change_to(self, project, owner):
        """What it adds to a Project's Prosperity once it has passed."""
        if self.kind == "revalue" or (self.kind == "programme" and owner in self.backers):
            is_boosted, is_curbed = project.boosted_by == self.name, project.curbed_by == self.name
            return self.amount * (is_boosted - is_curbed)
        return 0


@dataclass(eq=False)
class Automa:
    name: str
    copy: int
    tier: int
    first_slot: int | None
    second_slot: int | None
    technologies: int
    policies: int
    two_player_emissions: int
    solo_emissions: int
    solo_prosperity: int
    points: int


def print_deck(kind, faces):
    """The cards of a deck given as {name: {column: value}}."""
    return [
        kind(name, copy, **{column: face[column] for column in face if column != "copies"})
        for name, face in faces.items()
        for copy in range(face["copies"])
    ]
