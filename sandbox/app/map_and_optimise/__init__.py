"""Designing in the window: a map of a result over two parameters, and the optimiser."""
