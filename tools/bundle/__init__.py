"""`python -m tools.bundle`: a folder that holds the game and all that it needs, Python included."""
