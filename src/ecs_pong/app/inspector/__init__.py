"""The debugger that F3 opens. It knows no component and no system by name."""
