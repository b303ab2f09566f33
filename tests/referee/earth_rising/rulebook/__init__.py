"""Earth Rising in plain Python, a module for each chapter. It imports nothing from tippingpoint.

A game is a generator: it yields a `Question` and is sent the `Move` chosen. It has no randomness
of its own, but asks a dealer how each shuffle and roll fell, and objects if it could not have.
"""
