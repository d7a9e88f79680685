"""A match in the window, from its plan to its finale."""
