"""What opens over the whole window, and stops play while it is there."""
