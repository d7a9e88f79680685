"""Chooses the music for whatever is on the screen."""

from ecs_pong.app.screens.screen import Navigator


def play_music(navigator: Navigator, seconds: float) -> None:
    """It is quieter behind a pause, and stops when a match ends, to let the result be heard."""
    window, playing = navigator.window, navigator.playing
    speaker, rally = window.speaker, 0
    if playing:
        piece = () if playing.match.finished else playing.theme.style.music.play
        rally = playing.session.scene.status.rally()
    else:
        piece = window.profile.theme().style.music.title
    is_silent = speaker.muted or window.is_minimised
    volume = 0 if is_silent else speaker.volume * window.profile.settings.music / 100
    speaker.music.update(seconds, piece, volume, rally, playing not in (None, window.showing))
