"""What a study's games show."""
