"""The screen on which a scene is played."""
