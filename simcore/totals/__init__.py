"""From played games to integer totals that merge exactly."""
