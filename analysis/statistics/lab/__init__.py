"""From the totals of an experiment to its answer."""
