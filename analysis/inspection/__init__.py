"""Looking at a game or at single games of it, without measuring its balance."""
