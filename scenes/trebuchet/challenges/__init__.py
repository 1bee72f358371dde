"""Challenges of a few shots each: their rules, their look, and the three that need no castle."""
