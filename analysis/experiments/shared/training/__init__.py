"""Searching for better weights of a heuristic."""
