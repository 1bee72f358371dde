"""The siege: the shot passes to pymunk, to knock down castles of loose blocks."""
