"""`tune`: find numbers that meet my goals."""
