"""The `verify-game` command."""
