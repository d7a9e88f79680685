"""The `render` command."""

from argparse import Namespace
from collections.abc import Callable, Iterator
from functools import partial
from io import BytesIO
from pathlib import Path

from PIL import Image
from tqdm import tqdm

from ecs_pong.cli import interrupts
from ecs_pong.cli.commands.recordings import opened, reading
from ecs_pong.cli.matches import chosen_mode, chosen_players
from ecs_pong.cli.saving import checked, chosen_recording, unattended_session
from ecs_pong.cli.terminal import CommandError, complain, say, writing
from ecs_pong.modes import folders
from ecs_pong.modes.theme import load_theme
from ecs_pong.scene.scene import Scene
from ecs_pong.session.session import Session
from ecs_pong.sim.match import Match
from ecs_pong.sim.units import TICKS_PER_SECOND
from ecs_pong.store.output import Output
from ecs_pong.store.picture_mark import is_marked, marked
from ecs_pong.store.recording.playback import Playback
from ecs_pong.view.gif import FRAMES_PER_SECOND, encode_gif
from ecs_pong.view.platform.display import opening_a_window, size_for

_USUAL_TICK = 4 * TICKS_PER_SECOND  # Well after the first serve.
_RUN_UP = 3 * TICKS_PER_SECOND  # Longer than any shipped effect lasts.
_MOST_GIF_PIXELS = 1_000_000_000  # Over all frames, which are held in memory.

_progress = partial(tqdm, delay=1, leave=False, disable=None)


def render(options: Namespace) -> None:
    out: Path = options.out
    is_gif = out.suffix.lower() == ".gif"
    if not is_gif and out.suffix.lower() != ".png":
        raise CommandError(f"expected a name that ends in .png or .gif, not {out.name!r}")
    if options.replay and (options.mode or options.set or options.player or options.record):
        raise CommandError(
            "--replay shows a match that is over, so it takes no options for a new one"
        )
    picture, record = checked(Output(out, is_marked, options.force)), chosen_recording(options)
    if record and record.path.resolve() == out.resolve():
        raise CommandError(f"{out} cannot hold both the picture and the recording")
    failures: list[str] = []
    tick = (0 if is_gif else _USUAL_TICK) if options.tick is None else options.tick
    seconds = options.seconds if is_gif else 0
    if options.replay:
        with reading(options.replay):
            frames = _frames_of_recording(options, tick, seconds)
    else:
        mode = chosen_mode(options)
        match = Match(mode, options.seed or 0, chosen_players(options, mode, unattended=True))
        with unattended_session(match, record, failures) as session:
            frames = _frames_of_match(options, session, tick, seconds)
    with writing(out):
        picture.write(marked(_encoded(frames, is_gif)))
    say(f"Wrote {out}")
    if failures:
        raise CommandError(failures[0])


def _frames_of_recording(options: Namespace, tick: int, seconds: float) -> list[Image.Image]:
    playback = Playback(opened(options.replay))
    if playback.missing_art:
        complain(playback.missing_art)
    last = playback.recording.ticks
    if options.tick is not None and tick > last:
        raise CommandError(f"{options.replay} ends at tick {last}, before tick {tick}")
    tick = min(tick, last)
    seconds = min(seconds, (last - tick) / TICKS_PER_SECOND + 0.5)
    playback.seek(tick - _RUN_UP)
    return list(_frames(options, playback.scene, playback.step, tick - playback.played, seconds))


def _frames_of_match(
    options: Namespace, session: Session, tick: int, seconds: float
) -> list[Image.Image]:
    def step() -> None:
        interrupts.check()
        session.tick({})

    for _ in _progress(range(tick - _RUN_UP), unit="tick"):
        step()
    return list(_frames(options, session.scene, step, min(tick, _RUN_UP), seconds))


def _frames(
    options: Namespace, scene: Scene, step: Callable[[], None], run_up: int, seconds: float
) -> Iterator[Image.Image]:
    """Play `run_up` ticks, so that effects are under way, and then take pictures for a time."""
    theme = load_theme(options.theme or scene.layout.theme or folders.defaults().theme)
    size = options.size or size_for(scene.layout.court, (640, 480) if seconds else (1200, 720))
    frames = max(1, round(seconds * FRAMES_PER_SECOND))
    if frames * size[0] * size[1] > _MOST_GIF_PIXELS:
        raise CommandError(f"that GIF is over the limit of {_MOST_GIF_PIXELS:,} pixels in all")
    with opening_a_window():
        from ecs_pong.view.offscreen import Offscreen, hidden_context
        from ecs_pong.view.render import RenderSystem

        offscreen = Offscreen(hidden_context(), size)
    system = RenderSystem(offscreen.graphics, scene, theme, options.reduced_motion)
    played = 0
    for frame in _progress(range(frames), unit="frame"):
        due = run_up + frame * TICKS_PER_SECOND / FRAMES_PER_SECOND
        while played < due:
            step()
            system.advance()
            played += 1
        yield offscreen.capture(system, interpolation=1 - (played - due))


def _encoded(frames: list[Image.Image], is_gif: bool) -> bytes:
    if is_gif:
        return encode_gif(frames)
    content = BytesIO()
    frames[0].save(content, "PNG")
    return content.getvalue()
