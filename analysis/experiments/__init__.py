"""The questions that a designer asks, one function each."""
