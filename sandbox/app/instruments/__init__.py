"""Ways to see and measure any scene, all derived from its declaration."""
