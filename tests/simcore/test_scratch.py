from tippingpoint.simcore.compiled.kernels import Entry
from tippingpoint.simcore.compiled.records import Record, array
from tippingpoint.simcore.compiled.scratch import scratch


class Notes(Record):
    of: list[int] = array(4)


def sum_of_squares(count: int) -> int:
    notes = scratch(Notes)
    for place in range(count):
        notes.of[place] = place * place
    total = 0
    for place in range(count):
        total += notes.of[place]
    return total


def test_writes_to_a_scratch_records_list_are_not_dropped_as_dead_code():
    assert Entry(sum_of_squares, "a test")(4) == 0 + 1 + 4 + 9
