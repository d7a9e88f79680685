"""All that differs between X11, Windows and macOS."""
