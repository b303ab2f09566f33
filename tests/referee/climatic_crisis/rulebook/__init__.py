"""Climatic Crisis in plain Python. A rule is a generator: it yields questions and gets moves."""
