"""Functions that stop to ask a player something, and later go on from where they stopped.

The engine calls a game one action at a time, and `search` copies a game between two actions. So a
function that asks is rewritten, as source, into one that returns at each question. The variables
that it still needs are kept in a record, from which the next call finds its way back.

A verb that asks is plain code: it stores its question somewhere, and then returns `wait()`.
"""

from .script import Script, ask_again
from .verbs import asks, offering, together, wait

__all__ = ["Script", "ask_again", "asks", "offering", "together", "wait"]
