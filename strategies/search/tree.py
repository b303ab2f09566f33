"""The moves after the first: a tree over what the player to move can see.

A position that playouts keep reaching gets a move of its own for each player to refine, so that a
larger budget looks further ahead. Below that, playouts follow the heuristic.
"""

import math

from ...simcore.compiled.kernels import kernel
from ...simcore.compiled.pointers import call, record_at
from ...simcore.contract.actions import MAX_OPTIONS, card_of
from ...simcore.contract.chance import mix
from ...simcore.contract.records import GameRules, GameState
from ...simcore.engine.loop import Chooser, Workspace
from .room import DEEPEST, MOST_EDGES, MOST_NODES, Node, Room, Words

_MOST_BRANCHES = 32
_NO_EDGE = -1
_CURIOSITY = 1.5
# The visits after which a position's other moves are tried. Exploring adds noise, which pays
# sooner where the playouts are random anyway.
_RIPE_IF_GUIDED, _RIPE = 16, 2


@kernel
def plant(room: Room, budget: int) -> None:
    """Start an empty tree."""
    room.decision += 1
    room.nodes_used = room.edges_used = 0
    room.slots = 64
    while room.slots < 2 * min(budget, MOST_NODES):
        room.slots *= 2


@kernel
def take_best(workspace: Workspace, key: int) -> int:
    """The best rated option that was not taken before. Chance decides between equals."""
    best, top, luck = 0, -math.inf, 0
    for option in range(workspace.options.count):
        score = workspace.scores.of[option]
        if score >= top:
            draw = mix(key, option) >> 1 & 2**62 - 1
            if score > top or draw >= luck:
                best, top, luck = option, score, draw
    workspace.scores.of[best] = math.nan
    return best


@kernel
def _sight(room: Room) -> int:
    state, sight = record_at(room.state_at, Words), 0
    for place in range(room.plan.state_bytes // 8):
        if state.words[place]:
            sight ^= mix(state.words[place], place)
    return sight


@kernel
def _node_here(room: Room) -> int:
    """Where the imagined position's node is, made if need be; -1 if the tree is full."""
    sight = _sight(room)
    slot = sight & room.slots - 1
    while room.nodes[slot].decision == room.decision:
        if room.nodes[slot].sight == sight:
            return slot
        slot = slot + 1 & room.slots - 1
    if 2 * room.nodes_used >= room.slots:
        return -1
    room.nodes_used += 1
    node = room.nodes[slot]
    node.sight, node.decision = sight, room.decision
    node.visits = node.edges = 0
    node.total = 0.0
    return slot


@kernel
def _branch(room: Room, node: Node, state: GameState, rules: GameRules, chooser: Chooser) -> None:
    workspace = room.workspace
    options = workspace.options
    if chooser.rate:
        call(chooser.rate, (state, rules, chooser.weights, options, workspace.scores))
    else:
        for option in range(options.count):
            workspace.scores.of[option] = 0.0
    forbidden = room.plan.choosers[workspace.player[state.seat]].forbidden_card
    node.first_edge, priors = room.edges_used, 0.0
    for rank in range(min(options.count, _MOST_BRANCHES)):
        action = options.actions[take_best(workspace, node.sight)]
        if not forbidden or card_of(action) != forbidden:
            edge = room.edges[node.first_edge + node.edges]
            edge.action, edge.visits, edge.total = action, 0.0, 0.0
            edge.prior = 1 / (1 + rank * (chooser.rate != 0))
            priors += edge.prior
            node.edges += 1
    room.edges_used += node.edges
    for place in range(node.first_edge, room.edges_used):
        room.edges[place].prior /= priors
    if chooser.rate and chooser.guided:
        # The playouts so far went this way.
        usual = room.edges[node.first_edge]
        usual.visits, usual.total = node.visits, node.total


@kernel
def _most_promising(room: Room, node: Node) -> int:
    best, top = 0, -math.inf
    untried, curiosity = node.total / node.visits, _CURIOSITY * math.sqrt(node.visits)
    for place in range(node.first_edge, node.first_edge + node.edges):
        edge = room.edges[place]
        hope = (edge.total + untried + curiosity * edge.prior) / (edge.visits + 1)
        best, top = place if hope > top else best, max(top, hope)
    return best


@kernel
def descend(room: Room, state: GameState, rules: GameRules, chooser: Chooser) -> tuple[bool, int]:
    """Whether the tree has an action for the imagined position, and which."""
    options = room.workspace.options
    options.count = 0
    call(room.plan.legal, (state, rules, options))
    if options.count == 1:
        return True, options.actions[0]
    is_sound = 0 < options.count < MAX_OPTIONS and room.depth < DEEPEST
    slot = _node_here(room) if is_sound else -1
    if slot < 0:
        return False, 0
    node, step = room.nodes[slot], room.path[room.depth]
    ripe = _RIPE_IF_GUIDED if chooser.rate and chooser.guided else _RIPE
    if not node.edges and node.visits >= ripe and room.edges_used + _MOST_BRANCHES < MOST_EDGES:
        _branch(room, node, state, rules, chooser)
    step.node, step.seat = slot, state.seat
    step.edge = _most_promising(room, node) if node.edges else _NO_EDGE
    room.depth += 1
    if step.edge == _NO_EDGE:
        return False, 0
    # As `choose` would, so that the players' chance stays in step between candidates.
    room.workspace.choices_made[state.seat] += 1
    return True, room.edges[step.edge].action


@kernel
def learn(room: Room) -> None:
    """Credit each move on the way down with what the ending was worth to whoever made it."""
    for depth in range(room.depth):
        step = room.path[depth]
        node, value = room.nodes[step.node], room.appraisal.values[step.seat]
        node.visits += 1
        node.total += value
        if step.edge != _NO_EDGE:
            room.edges[step.edge].visits += 1
            room.edges[step.edge].total += value
