"""The charts of the rule lab."""
