"""Playing a whole balance study."""

from .studying import study

__all__ = ["study"]
