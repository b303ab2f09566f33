"""One package for each command that plays games."""
