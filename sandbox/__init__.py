"""Least Action: a real-time 2D physics sandbox."""

__version__ = "0.1.0"
