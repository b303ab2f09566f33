"""Rules as data: declaring, reading, changing and writing them."""
