"""The built-in games. Each folder exports `GAME` and is found by its presence here."""
