"""From runs to numbers, charts and reports."""
