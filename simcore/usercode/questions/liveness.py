"""Which variables a function still needs at each of its statements."""

import ast
from collections.abc import Sequence

Names = frozenset[str]
_NONE: Names = frozenset()


class Liveness:
    """`after[statement]` are the names that some later line may read before it sets them."""

    def __init__(self, body: Sequence[ast.stmt]) -> None:
        self.after: dict[ast.stmt, Names] = {}
        self.at_start = self._block(body, _NONE, _NONE, _NONE)

    def _block(self, body: Sequence[ast.stmt], live: Names, out: Names, again: Names) -> Names:
        """`out` is what is live where `break` leads, and `again` where `continue` does."""
        for statement in reversed(body):
            self.after[statement] = live
            live = self._statement(statement, live, out, again)
        return live

    def _statement(self, node: ast.stmt, live: Names, out: Names, again: Names) -> Names:
        if isinstance(node, ast.Break | ast.Continue):
            return out if isinstance(node, ast.Break) else again
        if isinstance(node, ast.If):
            ways = (self._block(body, live, out, again) for body in (node.body, node.orelse))
            return _before(node.test, _NONE.union(*ways))
        if isinstance(node, ast.While | ast.For):
            done, top, last = self._block(node.orelse, live, out, again), _NONE, None
            while top != last:
                last, inside = top, self._block(node.body, top, live, top)
                if isinstance(node, ast.For):
                    top = _before(node.target, inside) | done
                else:
                    is_endless = isinstance(node.test, ast.Constant) and node.test.value
                    top = inside if is_endless else _before(node.test, inside | done)
            return _before(node.iter, top) if isinstance(node, ast.For) else top
        return _before(node, _NONE if isinstance(node, ast.Return | ast.Raise) else live)


def _before(node: ast.AST, live: Names) -> Names:
    """What is live before `node`, which has no statements inside it."""
    if isinstance(node, ast.Name):
        return live - {node.id} if isinstance(node.ctx, ast.Store) else live | {node.id}
    if isinstance(node, ast.GeneratorExp | ast.ListComp):
        inside = _before(node.elt, _NONE)
        for clause in reversed(node.generators):
            for part in (*reversed(clause.ifs), clause.target, clause.iter):
                inside = _before(part, inside)
        return live | inside
    if isinstance(node, ast.AugAssign) and isinstance(node.target, ast.Name):
        return _before(node.value, live) | {node.target.id}
    if isinstance(node, ast.AnnAssign) and node.value is None:
        return live
    parts = list(ast.iter_child_nodes(node))
    # An assignment lists its target first, but sets it last.
    is_assignment = isinstance(node, ast.Assign | ast.AnnAssign | ast.NamedExpr)
    for inner in parts if is_assignment else reversed(parts):
        live = _before(inner, live)
    return live
