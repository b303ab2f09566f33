"""How players choose. Each game's heuristic is the module, or package, named after the game."""
