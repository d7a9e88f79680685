"""Draws the things on the court, in a theme."""
