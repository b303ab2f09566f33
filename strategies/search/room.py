"""A search's working memory, which one thread uses for one decision at a time."""

import ctypes

import numpy as np
from numpy.typing import NDArray

from ...simcore.compiled.records import Int32, Record, array, record_in, size_of
from ...simcore.engine.loop import Plan, Workspace
from ...simcore.engine.stopping import Stop
from ...simcore.rules.ruleset import RuleSet
from ..appraisal import Appraisal, prepare_appraisal

MOST_NODES = 2**17
MOST_EDGES = 2**19
MOST_CANDIDATES = 64
DEEPEST = 64


class Candidate(Record):
    """`lead` sums how much better it did than the usual choice, in the same deals."""

    option: int
    lead: float
    lead_squared: float


class Edge(Record):
    action: int
    prior: float
    visits: float
    total: float


class Node(Record):
    """What some player sees when it is their move. It is vacant unless its `decision` is this."""

    sight: int
    total: float
    visits: Int32
    decision: Int32
    first_edge: Int32
    edges: Int32


class Step(Record):
    node: int
    edge: int
    seat: int


class Words(Record):
    words: list[int] = array(2**27)


class Room(Record):
    """Imagined games use this `plan` and `workspace`, and the records at two addresses."""

    state_at: int
    hidden_at: int
    stop_at: int
    plan: Plan
    workspace: Workspace
    appraisal: Appraisal
    alive: int
    candidates: list[Candidate] = array(MOST_CANDIDATES)
    depth: int
    path: list[Step] = array(DEEPEST)
    decision: int
    slots: int
    nodes_used: int
    edges_used: int
    nodes: list[Node] = array(2 * MOST_NODES)
    edges: list[Edge] = array(MOST_EDGES)


def new_room(rules: RuleSet, stop: Stop) -> NDArray[np.uint8]:
    """The system hands over pages only as they are touched, so a small budget uses little."""
    state_from = size_of(Room)
    hidden_from = state_from + size_of(rules.game.state)
    memory = np.zeros(hidden_from + size_of(rules.game.hidden) + 1, np.uint8)
    room = record_in(memory, Room)
    room.state_at, room.hidden_at = (memory.ctypes.data + at for at in (state_from, hidden_from))
    room.stop_at = ctypes.addressof(stop)  # type: ignore[arg-type]
    prepare_appraisal(room.appraisal, rules)
    return memory
