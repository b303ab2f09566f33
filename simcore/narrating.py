"""The turns of phrase that every game's narrator shares."""


def player(seat: int) -> str:
    return f"Player {seat + 1}"


def sentences(*parts: str) -> str:
    return " ".join(part for part in parts if part)
