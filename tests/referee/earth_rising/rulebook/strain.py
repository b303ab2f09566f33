"""Adding Strain: overflow, and the two Strain phases."""

from .collapse import collapse


def add_strain(table, sector, amount):
    for _ in range(amount):
        following = table.after(sector)
        minor, _ = following.balance()
        if sector.major_is_flipped or sector.strain < sector.tolerance:
            sector.strain += 1
        elif minor < table.rules.minor_tolerance:
            following.strain += 1
            table.note("overflow")
            table.note("overflow: into an expanded sector", following.major_is_flipped)
        else:
            collapse(table, sector)


def strain_from_people(table):
    sectors = table.clockwise()
    for token in range(table.poverty // table.rules.poverty_per_strain + table.temperature):
        add_strain(table, sectors[token % len(sectors)], 1)


def strain_from_practices(table):
    for sector in table.clockwise():
        table.note("strain: from an empty sector", not sector.counters)
        net = sector.practice_strain()
        if net > 0:
            add_strain(table, sector, net)
        else:
            sector.relieve(-net)
