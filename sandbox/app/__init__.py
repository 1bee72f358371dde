"""The pygame window: its loop, its input, its screens and its panels."""
