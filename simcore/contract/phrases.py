"""The turns of phrase that every game's narrator shares."""

from collections.abc import Mapping


def player(seat: int) -> str:
    return f"Player {seat + 1}"


def sentences(*parts: str) -> str:
    return " ".join(part for part in parts if part)


def moves(tracks: Mapping[str, tuple[int, int]]) -> list[str]:
    """Each track that went from one number to another. Its label ends in any space it needs."""
    return [f"{label}{old} -> {new}" for label, (old, new) in tracks.items() if old != new]


def grouped(heading: str, parts: list[str]) -> list[str]:
    """As one part, or as none if there is nothing under the heading."""
    return [f"{heading}: {', '.join(parts)}"] if parts else []


def bracketed(parts: list[str]) -> str:
    return f"[{'; '.join(parts)}]" if parts else ""
