"""Writes frames as a small GIF."""

from io import BytesIO

from PIL import Image

FRAMES_PER_SECOND = 25  # GIF counts in hundredths of a second, so 30 and 60 cannot be had.

_SAMPLES = 8


def encode_gif(frames: list[Image.Image]) -> bytes:
    """One palette serves every frame, so that what does not move costs nothing.

    It empties the list as it goes, to free each frame's memory.
    """
    palette, file = _palette_for(frames), BytesIO()
    first, *rest = (
        frames.pop(0).quantize(palette=palette, dither=Image.Dither.NONE)
        for _ in range(len(frames))
    )
    first.save(
        file, "GIF", save_all=True, append_images=rest, duration=1000 // FRAMES_PER_SECOND, loop=0
    )
    return file.getvalue()


def _palette_for(pictures: list[Image.Image]) -> Image.Image:
    samples = pictures[:: max(1, len(pictures) // _SAMPLES)]
    width, height = samples[0].size
    strip = Image.new("RGB", (width, height * len(samples)))
    for index, sample in enumerate(samples):
        strip.paste(sample, (0, height * index))
    # One method gives its colours to wide dim gradients, and the other to small bright things.
    colors: list[int] = []
    for count, method in ((160, Image.Quantize.MEDIANCUT), (95, Image.Quantize.MAXCOVERAGE)):
        colors += strip.quantize(count, method).getpalette() or []
    palette = Image.new("P", (1, 1))
    palette.putpalette(colors)
    return palette
