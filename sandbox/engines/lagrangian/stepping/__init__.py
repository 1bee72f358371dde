"""Integrating the motion from event to event, for one run or for many at once."""
