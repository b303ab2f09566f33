"""`train`: can a strategy be found that breaks the game?"""
