"""The files that commands write, and the recording of a match with no window."""

from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager

from ecs_pong.cli import interrupts
from ecs_pong.cli.terminal import writing
from ecs_pong.session.session import Session
from ecs_pong.sim.match import Match
from ecs_pong.store.output import Output
from ecs_pong.store.recording.writer import Writer, recording_file


def checked(output: Output) -> Output:
    """Before the work, rather than after it."""
    with writing(output.path):
        output.check()
    return output


def chosen_recording(options: Namespace) -> Output | None:
    return checked(recording_file(options.record, options.force)) if options.record else None


@contextmanager
def unattended_session(
    match: Match, record: Output | None, failures: list[str]
) -> Iterator[Session]:
    """However the block is left, the match is ended. Call `interrupts.check` between ticks.

    If the recording could not be saved, `failures` is told why.
    """
    writer = Writer(failures.append)
    with interrupts.deferred():
        session = Session(match, writer if record else None)
        try:
            if record:
                writer.add_file(record)
            yield session
        finally:
            session.end()
            if record and writer.is_saved(record) and not writer.is_full:
                failures.clear()  # A later attempt saved all of it.
