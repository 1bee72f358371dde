"""A declared system, written out as a textbook would write it, for the Equations tab."""
