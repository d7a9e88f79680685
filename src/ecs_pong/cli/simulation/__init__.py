"""Plays the matches of `simulate`."""
