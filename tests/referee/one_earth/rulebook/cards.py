"""Cards Anatomy. Each object is one physical card."""

from dataclasses import dataclass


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


def print_deck(kind, faces):
    """The cards of a deck given as {name: {column: value}}."""
    return [
        kind(name, copy, **{column: face[column] for column in face if column != "copies"})
        for name, face in faces.items()
        for copy in range(face["copies"])
    ]
