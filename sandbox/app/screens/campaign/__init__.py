"""The campaign: its map, and the workshop in which a puzzle is solved."""
