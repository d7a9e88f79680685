"""pyglet's sound output, kept from ending the game when a device fails or is unplugged.

A driver can raise from a direct call, from an event that it posts, from a callback that it has
put on pyglet's clock, or on its own thread. Each of the four is guarded here.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from traceback import walk_tb
from typing import Any

import arcade  # noqa: F401 (it chooses the drivers, so it must come before pyglet.media)
import pyglet
from pyglet.media import Player
from pyglet.media.codecs.base import AudioData, AudioFormat, Source, StaticMemorySource


class AudioOutput:
    def __init__(self, notify: Callable[[str], None]) -> None:
        self._notify = notify
        self._has_reported = False
        self._thread_error: Exception | None = None
        clock: Any = pyglet.clock.get_default()
        clock.call_scheduled_functions = partial(self._run_clock, clock)

    @contextmanager
    def guarded(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:  # Each driver fails in ways of its own.
            self._report(error)

    def run_on_driver_thread(self, work: Callable[[], None]) -> None:
        try:
            work()
        except Exception as error:
            self._thread_error = error  # Only the main thread may show a notice.

    def _run_clock(self, clock: pyglet.clock.Clock, seconds: float) -> bool:
        if self._thread_error:
            self._report(self._thread_error)
        try:
            return type(clock).call_scheduled_functions(clock, seconds)
        except Exception as error:
            frames = (frame for frame, _ in walk_tb(error.__traceback__))
            if not any(
                it.f_globals.get("__name__", "").startswith("pyglet.media") for it in frames
            ):
                raise
            self._report(error)
            return True

    def _report(self, error: Exception) -> None:
        if not self._has_reported:
            self._has_reported = True
            self._notify(f"A sound could not be played ({error}). The game goes on without it.")


class Voice(Player):
    """One sound that is playing."""

    def __init__(self, output: AudioOutput) -> None:
        super().__init__()
        self._output = output

    def start(self, stereo: bytes, rate: int, volume: float) -> None:
        """The samples are 16 bits each, left then right."""
        self.volume = volume
        self.queue(_Samples(stereo, AudioFormat(channels=2, sample_size=16, sample_rate=rate)))
        self.play()

    def stream(self, read: Callable[[int], bytes], rate: int) -> None:
        """Starts silent, and never ends. The driver's thread calls `read` for so many samples."""
        self.volume = 0.0
        self.queue(_Stream(read, rate))
        self.play()

    def dispatch_event(self, event_type: str, *args: Any) -> Any:
        with self._output.guarded():
            return super().dispatch_event(event_type, *args)

    def delete(self) -> None:
        """Stops it. If its device has gone, it is silent already."""
        with suppress(Exception):
            self.pause()
        with suppress(Exception):
            super().delete()

    def _create_audio_player(self) -> None:
        super()._create_audio_player()
        stream: Any = self._audio_player
        if stream:
            stream.work = partial(self._output.run_on_driver_thread, stream.work)


class _Samples(StaticMemorySource):
    def get_queue_source(self) -> "_Samples":
        """It is played once, so it needs no copy."""
        return self


class _Stream(Source):
    def __init__(self, read: Callable[[int], bytes], rate: int) -> None:
        self.audio_format: Any = AudioFormat(channels=2, sample_size=16, sample_rate=rate)
        self._read = read

    def is_precise(self) -> bool:
        return True

    def get_audio_data(self, num_bytes: int, compensation_time: float = 0.0) -> AudioData:
        stereo = self._read(max(1, num_bytes // 4))
        return AudioData(stereo, len(stereo))
