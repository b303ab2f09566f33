"""What the commands in cli.py are built from."""
