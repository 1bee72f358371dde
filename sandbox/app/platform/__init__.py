"""The window and its devices. Nothing else in the app uses pygame."""
