"""The first screen, where a scene is chosen."""
