"""Estimates, paired differences and the one rule of significance. No prose, and no files."""
