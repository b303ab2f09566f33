"""From totals to estimates and findings."""
