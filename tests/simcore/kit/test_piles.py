"""What a redeal keeps, against a list of every world that fits what one seat has seen."""

import random
from itertools import permutations

import pytest

from tippingpoint.simcore.compiled.checked.library import _entries
from tippingpoint.simcore.compiled.records import Record, array, offset_of, size_of
from tippingpoint.simcore.engine.match import copy_used
from tippingpoint.simcore.kit.piles import knowledge, moving
from tippingpoint.simcore.kit.piles.showing import KnownPile, show_piles
from tippingpoint.simcore.kit.piles.table import Pile, Slot, Table

ME, RIVAL = 0, 1
DECK, MINE, RIVALS, OPEN, ASIDE = range(5)
# Who sees each pile, and whether it has an order. The last is the spare.
PILES = (0, True), (1, False), (2, False), (3, False), (0, True), (0, False)


class Cloth(Record):
    piles: list[Pile] = array(len(PILES))
    table: Table


class Shown(Record):
    piles: list[KnownPile] = array(len(PILES))


def call(function, *arguments):
    return _entries[function](*arguments)


def laid_out(faces, seed):
    cloth, layout = Cloth(), moving.Layout()
    layout.piles, layout.cards, layout.faces = len(PILES), len(faces), max(faces) + 1
    for rule, (viewers, is_ordered) in zip(layout.rules, PILES, strict=False):
        rule.viewers, rule.is_ordered, rule.refill = viewers, is_ordered, moving.NO_REFILL
    layout.rules[DECK].refill = OPEN
    layout.face[: len(faces)], layout.key[: len(faces)] = faces, range(len(faces))
    cloth.table.chance = seed
    call(moving.lay_out, cloth.table, layout, 2)
    return cloth


def slots_in(cloth, pile):
    slots = [cloth.table.slots[pile]]
    for _ in range(cloth.piles[pile].size):
        slots.append(cloth.table.slots[slots[-1].below])
    return slots[1:]


def tidy(piles):
    return tuple(tuple(p if PILES[n][1] else sorted(p)) for n, p in enumerate(piles))


def world_of(cloth):
    return tidy([[slot.face for slot in slots_in(cloth, pile)] for pile in range(ASIDE + 1)])


def redealt(cloth, key):
    used = offset_of(Cloth, "table") + offset_of(Table, "slots") + cloth.table.end * size_of(Slot)
    guess = copy_used(cloth, used)
    call(knowledge.redeal, guess.table, ME, key)
    return guess


def guesses(cloth, count):
    guess, found = redealt(cloth, 0), set()
    for key in range(count):
        call(knowledge.redeal, guess.table, ME, key)
        found.add(world_of(guess))
    return found


def known(cloth):
    shown = Shown()
    for pile in cloth.piles:
        pile.is_changed = True
    call(show_piles, cloth.table, shown.piles[0], ME)
    return [(pile.size, pile.counts[:8], pile.top[:8]) for pile in shown.piles[: ASIDE + 1]]


class Watcher:
    """Does each thing to the true cards, and to every world that ME cannot rule out."""

    def __init__(self, faces, seed):
        self.cloth, self.chance = laid_out(faces, seed), random.Random(seed)
        self.worlds = {(order, (), (), (), ()) for order in permutations(faces)}

    def _follow(self, outcomes):
        truth = world_of(self.cloth)
        worlds = (tidy(new) for old in self.worlds for new in outcomes([list(p) for p in old]))
        self.worlds = {w for w in worlds if (w[MINE], w[OPEN]) == (truth[MINE], truth[OPEN])}
        self.cloth.table.step += 1

    def _pick(self, pile):
        """A slot, and where it may lie in any world."""
        slots = slots_in(self.cloth, pile)
        place = self.chance.randrange(len(slots))
        return slots[place], [place] if PILES[pile][1] else range(len(slots))

    def move(self, source, to):
        slot, places = self._pick(source)
        call(moving.move, self.cloth.table, slot, self.cloth.piles[to], False)

        def outcomes(piles):
            for place in places:
                new = [list(pile) for pile in piles]
                new[to].insert(0, new[source].pop(place))
                yield new

        self._follow(outcomes)

    def swap(self, here, there):
        (one, places), (other, others) = self._pick(here), self._pick(there)
        # A seat that sees one of the piles sees which card leaves it and which comes.
        leaving = {pile: slot.face for pile, slot in ((here, one), (there, other))}
        call(moving.swap, self.cloth.table, one, other)

        def outcomes(piles):
            for a, b in ((a, b) for a in places for b in others):
                new = [list(pile) for pile in piles]
                faces = {here: new[here][a], there: new[there][b]}
                new[here][a], new[there][b] = faces[there], faces[here]
                if faces == leaving or not {here, there} & {MINE, OPEN}:
                    yield new

        self._follow(outcomes)

    def show(self, pile, _):
        slot, places = self._pick(pile)
        call(moving.show, self.cloth.table, slot, 1 << ME)
        self._follow(lambda piles: [piles] * any(piles[pile][at] == slot.face for at in places))

    def look(self, pile, _):
        count, truth = 2 if PILES[pile][1] else 9, world_of(self.cloth)
        count = min(count, len(truth[pile]))
        call(moving.look, self.cloth.table, self.cloth.piles[pile], 1 << ME, count)
        self._follow(lambda piles: [piles] * (tuple(piles[pile][:count]) == truth[pile][:count]))

    def shuffle(self, pile, _):
        call(moving.shuffle, self.cloth.table, self.cloth.piles[pile])
        self._follow(lambda p: ([*p[:pile], o, *p[pile + 1 :]] for o in permutations(p[pile])))

    def pour(self, source, to):
        piles = self.cloth.piles
        call(moving.move_all, self.cloth.table, piles[source], piles[to], False)
        if PILES[to][1]:
            call(moving.shuffle, self.cloth.table, piles[to])

        def outcomes(old):
            for order in permutations(old[source] + old[to]):
                yield [{source: (), to: order}.get(number, pile) for number, pile in enumerate(old)]

        self._follow(outcomes)

    def pass_hands(self, *_):
        call(moving.pass_on, self.cloth.table, MINE, 1, 2, 1)
        self._follow(lambda p: [[p[DECK], p[RIVALS], p[MINE], *p[OPEN:]]])

    def do_something(self):
        deeds = [self.move] * 6 + [self.swap, self.show, self.look, self.shuffle, self.pour]
        deed = self.chance.choice([*deeds, self.pass_hands])
        filled = [pile for pile in range(ASIDE + 1) if self.cloth.piles[pile].size]
        source = self.chance.choice(filled)
        others = [p for p in (filled if deed == self.swap else range(ASIDE + 1)) if p != source]
        if others:
            deed(source, self.chance.choice(others))


@pytest.mark.parametrize("faces", [(0, 1, 2, 3, 4), (0, 0, 1, 1, 2)], ids=["distinct", "copies"])
def test_a_redeal_gives_exactly_the_worlds_that_fit_what_the_seat_has_seen(faces):
    open_questions = 0
    for seed in range(70):
        watcher = Watcher(faces, seed)
        for _ in range(4 + seed % 12):
            watcher.do_something()
        cloth, worlds = watcher.cloth, watcher.worlds
        assert guesses(cloth, 25 * len(worlds)) == worlds, seed
        open_questions += len(worlds) > 1
        guess = redealt(cloth, 1)
        assert known(guess) == known(cloth)
        assert world_of(redealt(guess, 2)) == world_of(redealt(cloth, 2))
    assert open_questions > 30


def test_a_redeal_of_thousands_of_cards_keeps_them_all_and_nothing_of_their_order():
    faces = [card % 7 for card in range(4000)]
    truth = laid_out(faces, 0)
    one, other = redealt(truth, 1), redealt(truth, 2)
    assert world_of(redealt(other, 1)) == world_of(one) != world_of(other)
    assert sorted(world_of(one)[DECK]) == sorted(faces)


def test_a_seat_that_has_too_many_mixes_to_remember_still_knows_the_cards_that_it_sees():
    cloth = laid_out([card % 5 for card in range(200)], 0)
    table, piles = cloth.table, cloth.piles
    call(moving.move_top, table, piles[DECK], piles[MINE], 3, False)
    for _ in range(90):
        call(moving.look, table, piles[DECK], 1 << ME, 1)
        call(moving.move_top, table, piles[DECK], piles[RIVALS], 2, False)
        call(moving.move_top, table, piles[RIVALS], piles[ASIDE], 1, False)
    guess = redealt(cloth, 1)
    assert table.mixes_used[ME] > 50
    assert known(guess) == known(cloth)
    assert world_of(guess)[MINE] == world_of(cloth)[MINE]
    assert sorted(sum(world_of(guess), ())) == sorted(sum(world_of(cloth), ()))
