"""Machines as data: what the editor edits and the rigid engine runs."""
