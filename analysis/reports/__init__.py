"""The Document that every command answers with, and its renderers."""
