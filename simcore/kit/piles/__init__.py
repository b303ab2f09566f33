"""Piles of cards: where each card lies, what each seat knows of it, and what a game sees."""
