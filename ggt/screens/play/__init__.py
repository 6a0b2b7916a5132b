"""A whole game: against bots, or at a referee's table. `play` holds the other parts."""
