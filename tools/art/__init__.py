"""The sprite sheets. All of the art is white, and takes its colour from the theme."""
