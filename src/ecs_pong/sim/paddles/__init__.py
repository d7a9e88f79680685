"""The geometry of paddles: their tracks, their steering and their reach."""
