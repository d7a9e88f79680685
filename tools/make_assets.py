"""Makes the icon, and every sprite sheet, sound and piece of music in assets/."""

from pathlib import Path

from tools import music, sounds
from tools.art import arenas, flat, icon, neon, props


def make(assets):
    (assets / "sprites").mkdir(parents=True, exist_ok=True)
    for name, draw in {"neon": neon.draw, "retro": flat.retro, "contrast": flat.contrast}.items():
        draw().save(assets / "sprites" / f"{name}.json")
    props.smooth().save(assets / "sprites" / "props.json")
    props.blocky().save(assets / "sprites" / "props-blocks.json")
    icon.draw().save(assets / "sprites" / "icon.png", optimize=True)
    arenas.save(assets / "sprites" / "arenas")
    for name, samples in sounds.sounds().items():
        sounds.save(samples, assets / "sounds" / f"{name}.wav")
    music.save(assets / "music")


if __name__ == "__main__":
    make(Path(__file__).parents[1] / "assets")
