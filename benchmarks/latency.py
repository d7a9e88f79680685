"""Runs inside the game: counts frames from each key press until the paddle's pixels change."""


def watch(window):
    window.lags, flip, press = [], window.flip, window.keys.press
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
                window.lags.append(frames)
                frames = None
        flip()

    window.flip, window.keys.press = flipped, pressed
