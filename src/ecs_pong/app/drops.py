"""Installs the packs that are dropped on the window."""

from functools import partial
from pathlib import Path

from ecs_pong.app.match.demo import Demo
from ecs_pong.app.screens.picker import PickerScreen
from ecs_pong.app.screens.screen import Navigator
from ecs_pong.modes import folders, load_mode


def install_packs(navigator: Navigator, x: int, y: int, paths: list[str]) -> None:
    from ecs_pong.app.screens.install import InstallScreen  # Most runs need no zipfile.

    navigator.screens[-1].on_focus_lost()  # A match that is under way pauses.
    backdrop = Demo(navigator.window, load_mode(folders.defaults().mode))
    on_installed = partial(_note_new_mode, navigator)
    screens = [InstallScreen(navigator, backdrop, Path(it), on_installed) for it in paths]
    for screen in reversed(screens):
        navigator.push(screen)


def _note_new_mode(navigator: Navigator) -> None:
    """A pack may have put new art at the paths of the old."""
    navigator.window.is_art_stale = True
    if not navigator.playing:  # A paused match still needs its own.
        navigator.window.forget_stale_art()
    for place, screen in enumerate(navigator.screens):
        if isinstance(screen, PickerScreen):
            navigator.screens[place] = PickerScreen(navigator, screen.backdrop, screen.on_chosen)
