"""What a mechanics course asks of a system: its equations of motion, its modes and its action."""
