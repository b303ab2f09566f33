"""One sixth of the board."""

from .components import BLOCKED, ECOLOGIST, VACANT, Counter


class Sector:
    def __init__(self, name, character, rules):
        self.name, self.character, self._rules = name, character, rules
        self.strain = rules.starting_strain
        self.base = [VACANT] * rules.base_circles
        # The circles of each flipped Burden: the Major's, then the Minor's.
        self.expansions = []

    @property
    def major_is_flipped(self):
        return len(self.expansions) >= 1

    @property
    def minor_is_flipped(self):
        return len(self.expansions) == 2

    @property
    def circles(self):
        return [circle for row in (self.base, *self.expansions) for circle in row]

    @property
    def counters(self):
        return [circle for circle in self.circles if isinstance(circle, Counter)]

    @property
    def sustainable(self):
        return sum(counter.is_sustainable for counter in self.counters)

    @property
    def housed(self):
        room = sum(circle is not BLOCKED for circle in self.circles)
        return min(room, self._rules.people_per_practice * len(self.counters))

    @property
    def has_room(self):
        return VACANT in self.circles

    @property
    def tolerance(self):
        minor = 0 if self.minor_is_flipped else self._rules.minor_tolerance
        major = 0 if self.major_is_flipped else self._rules.major_tolerance
        return minor + major

    def balance(self):
        """The Strain on the Minor and on the Major, laid out a token at a time."""
        if self.major_is_flipped:
            return self.strain, 0
        minor = major = 0
        for _ in range(self.strain):
            is_minors_turn = minor <= major or major == self._rules.major_tolerance
            if is_minors_turn and minor < self._rules.minor_tolerance:
                minor += 1
            else:
                major += 1
        return minor, major

    def practice_strain(self):
        if not self.counters:
            return self._rules.empty_sector_strain
        return sum(self._strain_of(counter) for counter in self.counters)

    def _strain_of(self, counter):
        if not counter.is_sustainable:
            return self._rules.unsustainable_strain
        extra = self._rules.regeneration_relief if counter.token == ECOLOGIST else 0
        return -self._rules.sustainable_relief - extra

    def relieve(self, amount):
        self.strain = max(0, self.strain - amount)

    def place(self, counter):
        row = next(row for row in (self.base, *self.expansions) if VACANT in row)
        right_most = max(place for place, circle in enumerate(row) if circle is VACANT)
        row[right_most] = counter

    def lift(self, counter):
        row = next(row for row in (self.base, *self.expansions) if counter in row)
        row[row.index(counter)] = VACANT
