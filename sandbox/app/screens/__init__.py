"""What fills the window, and moving from one screen to the next."""
