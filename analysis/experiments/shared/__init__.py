"""What several commands use: factors, goals, robustness checks and training."""
