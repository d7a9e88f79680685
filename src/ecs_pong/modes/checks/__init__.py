"""Faults that no single value shows, found once a mode is built."""
