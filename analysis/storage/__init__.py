"""The versioned formats that experiments are kept in."""
