"""How a scene is seen, with or without a window: its look, its stage, and plots of its runs."""
