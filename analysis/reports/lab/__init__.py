"""The reports of the rule lab."""
