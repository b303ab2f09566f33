"""What the browser shows. Each view draws a project, and passes what the user does on to it."""
