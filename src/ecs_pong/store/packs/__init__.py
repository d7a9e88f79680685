"""A pack is a mode with all that it needs, as one zip file."""
