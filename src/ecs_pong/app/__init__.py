"""The window, its screens, and the devices that send commands. Start at `window.py`."""
