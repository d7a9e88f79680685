"""Plays each lesson in its own window, with Right held for a moment, and saves a picture."""

import runpy
import sys
from pathlib import Path

import esper

ROOT = Path(__file__).parents[1]
LESSONS = sorted(ROOT.glob("examples/lessons/*.py"))
# The frame to show, and the arguments of the lesson's window.
SHOTS = [(40,), (130,), (150,), (None,), (130, "solo")]


def shoot(lesson: Path, folder: Path, frame: int | None, *arguments: str) -> None:
    """With no `frame`, it waits for an explosion."""
    import arcade  # It needs the display by now.

    esper.switch_world(lesson.stem)
    names = runpy.run_path(str(lesson))
    window = names["Pong"](*arguments)
    window.on_key_press(arcade.key.RIGHT, 0)
    for count in range(frame or 3600):
        if count == 20:
            window.on_key_release(arcade.key.RIGHT, 0)
        window.on_update(1 / 60)
        playing = [] if frame else esper.get_component(names["Animation"])
        if any(not each.repeats and each.frame > 6 for _, each in playing):
            break
    window.on_draw()
    arcade.get_image().convert("RGB").reduce(2).save(folder / f"lesson-{lesson.name[0]}.png")
    window.close()


def main(folder: Path) -> None:
    for lesson, shot in zip(LESSONS, SHOTS, strict=True):
        shoot(lesson, folder, *shot)


if __name__ == "__main__":
    main(Path(sys.argv[1]) if sys.argv[1:] else ROOT / "docs/pictures")
