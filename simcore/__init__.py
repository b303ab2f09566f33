"""The engine: the game contract, chance, the play loop, rules files and run folders."""
