"""The free-body diagram of a declared system: each force on each body, where it acts."""
