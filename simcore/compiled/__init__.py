"""What lets rules written as plain Python run as machine code."""
