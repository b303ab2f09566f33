"""What the worker process does for the page. Only here are the designer's files run."""
