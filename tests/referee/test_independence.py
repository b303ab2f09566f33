import ast
import sys
from pathlib import Path

import pytest

HERE = Path(__file__).parent


@pytest.mark.parametrize("rulebook", sorted(HERE.glob("*/rulebook")), ids=lambda at: at.parent.name)
def test_referee_shares_no_code_with_the_simulator(rulebook):
    for path in [HERE / "protocol.py", *rulebook.glob("*.py")]:
        outside = set(imported_by(path)) - sys.stdlib_module_names
        assert outside <= {"referee.protocol"}, path.name


def imported_by(path):
    """Every module but its own siblings."""
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.level != 1:
            yield "." * node.level + (node.module or "")
