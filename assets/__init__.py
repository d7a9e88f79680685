"""Modes, themes, art and sound. Installed as `ecs_pong.assets`."""
