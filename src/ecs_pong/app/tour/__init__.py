"""The screens of a tour. Nothing here is imported until the player goes there."""
