"""A window into the running world. It knows no component and no system by name."""
