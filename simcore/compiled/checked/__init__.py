"""The compiler for a designer's code, which has every check on, and its plain-Python twin."""
