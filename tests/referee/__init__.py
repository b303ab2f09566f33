"""Independent referees: each game written again, plainly, to check the compiled one step by step.

A game's `rulebook` package is the second implementation, and may import only `protocol`.
"""
