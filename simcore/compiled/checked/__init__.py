"""The compiler for a designer's code, with every check on, and the same checks for plain Python."""
