"""Draws what is written over the court."""
