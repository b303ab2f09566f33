"""`learn`: teach a player the rules, and see how strong it is and what it does differently."""
