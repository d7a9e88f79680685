"""Drawing and sound. It reads a `Scene` and changes nothing. Start at `render.py`."""
