"""Declaring a mechanical system, and deriving its motion, its events and its energy."""
