"""One file a screen. Each is an Arcade view."""
