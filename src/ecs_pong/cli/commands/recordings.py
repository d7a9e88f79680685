"""The `replay` command."""

from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from tqdm import tqdm

from ecs_pong.cli.commands.windows import open_window, run
from ecs_pong.cli.terminal import CommandError, complain, say
from ecs_pong.sim.mode import Court
from ecs_pong.sim.units import TICKS_PER_SECOND, clock
from ecs_pong.store.recording.container import RecordingError
from ecs_pong.store.recording.reader import Recording
from ecs_pong.store.recording.verify import first_difference


@contextmanager
def reading(path: Path) -> Iterator[None]:
    try:
        yield
    except RecordingError as error:
        raise CommandError(f"{path}: {error}") from None


def opened(path: Path) -> Recording:
    recording = Recording(path)
    if recording.is_cut_short:
        complain(f"{path}: it was cut short, and holds the first {clock(recording.ticks)}")
    return recording


def replay(options: Namespace) -> int:
    with reading(options.file):
        recording = opened(options.file)
        if options.verify:
            return _verify(recording)
        window = open_window(options, Court(*recording.header["court"]))

        from ecs_pong.app.navigator import ScreenStack

        navigator = ScreenStack(window)
        navigator.watch(recording)
        run(navigator)
    return 0


def _verify(recording: Recording) -> int:
    seconds = recording.ticks // TICKS_PER_SECOND
    with tqdm(total=seconds, unit="s", delay=1, leave=False, disable=None) as progress:
        second = first_difference(recording, progress.update)
    if second is None:
        say(f"{recording.path}: all {recording.ticks:,} ticks are the same")
        return 0
    cause = (
        "it was changed in the inspector" if recording.header["tampered"] else "the rules differ"
    )
    say(f"{recording.path}: first differs in second {second}, as {cause}. It can still be watched.")
    return 1
