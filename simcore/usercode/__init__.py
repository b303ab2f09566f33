"""Running a designer's own functions: compiled with every check on, or as plain Python."""
