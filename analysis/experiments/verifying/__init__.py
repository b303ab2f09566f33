"""Checking that a game keeps the engine's contract."""
