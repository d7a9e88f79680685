"""The art and sound that a mode or a theme names."""
