"""Runs inside the game: counts frames from each key press until the paddle's pixels change."""

from tests.support.probe import action

_lags = []


@action
def lags(window) -> list[int]:
    return _lags


@action
def watch(window) -> None:
    flip, press = window.flip, window.keys.press
    frames = row = None

    def pressed(name):
        nonlocal frames
        frames = 0
        press(name)

    def flipped():
        nonlocal frames, row
        before, row = row, window.ctx.screen.read(viewport=(0, 2, window.width, 1))
        if frames is not None:
            frames += 1
            if row != before:
                _lags.append(frames)
                frames = None
        flip()

    window.flip, window.keys.press = flipped, pressed
