"""The equations of motion: deriving them, and solving them for the accelerations at one instant."""
