"""The sprite sheets. All but the arenas are white, and take their colour from the theme."""
