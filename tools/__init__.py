"""Scripts that make what is stored under assets/ and docs/."""
