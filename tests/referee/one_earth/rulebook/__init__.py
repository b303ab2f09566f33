"""One Earth in plain Python, a module for each chapter. It imports nothing from tippingpoint.

A game is a generator: it yields a `Question` and is sent the `Move` chosen. It has no randomness
of its own, but asks a dealer which card came up, and objects if that card could not have.
"""
