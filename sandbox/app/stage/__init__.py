"""The stage: what a scene draws, and what is laid over it."""
