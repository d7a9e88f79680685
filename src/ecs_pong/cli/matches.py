"""From options to a mode and its players."""

from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from ecs_pong.app.session import Session
from ecs_pong.cli import interrupts
from ecs_pong.cli.terminal import CommandError
from ecs_pong.modes import folders, load_mode
from ecs_pong.modes.plugins import load_bot
from ecs_pong.sim.match import Bot, Match, computers, seated
from ecs_pong.sim.mode import Mode
from ecs_pong.store.files import reason
from ecs_pong.store.output import Output
from ecs_pong.store.recording.writer import Writer, recording_file


def chosen_mode(options: Namespace) -> Mode:
    return load_mode(folders.defaults().mode if options.mode is None else options.mode, options.set)


def chosen_players(
    options: Namespace, mode: Mode, unattended: bool = False
) -> dict[str, str | Bot]:
    """If nobody is there to play, the computer takes every seat that is not given."""
    players: dict[str, str | Bot] = {**computers(mode)} if unattended else {}
    players |= {seat: load_bot(who) if ":" in who else who.lower() for seat, who in options.player}
    seated(mode, players)  # Fail now, before a window opens.
    return players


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
                failures.clear()  # The trouble has passed.


@contextmanager
def writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise CommandError(f"cannot write {path}: {reason(error)}") from None
