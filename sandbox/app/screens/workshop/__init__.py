"""The workshop: the screen on which machines are built with the mouse, and run."""
