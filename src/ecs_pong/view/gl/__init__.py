"""Pictures, shapes and text on the graphics card. It knows no theme."""
