"""Packs pictures into one PNG, with JSON in the form that Aseprite exports."""

import json

import numpy as np
from PIL import Image

_WIDTH = 1536


class Sheet:
    def __init__(self):
        self._images, self._frames, self._tags = [], [], []

    def add(self, name, *opacities, milliseconds=100, pivot=None, shade=255):
        """A clip of one or more frames, each an array of opacity from 0 to 1.

        `milliseconds` is one number, or one for each frame.
        """
        first = len(self._frames)
        durations = np.broadcast_to(milliseconds, len(opacities)).tolist()
        for opacity, duration in zip(opacities, durations, strict=True):
            alpha = Image.fromarray(np.round(np.clip(opacity, 0, 1) * 255).astype(np.uint8))
            self._images.append(Image.merge("LA", [Image.new("L", alpha.size, shade), alpha]))
            frame = {"duration": duration}
            self._frames.append(
                frame | {"pivot": dict(zip("xy", pivot, strict=True))} if pivot else frame
            )
        self._tags.append({"name": name, "from": first, "to": len(self._frames) - 1})

    def save(self, path):
        x = y = shelf = 0
        pairs = sorted(
            zip(self._images, self._frames, strict=True), key=lambda pair: -pair[0].height
        )
        for image, frame in pairs:
            if x + image.width > _WIDTH:
                x, y, shelf = 0, y + shelf, 0
            frame["frame"] = {"x": x, "y": y, "w": image.width, "h": image.height}
            x, shelf = x + image.width, max(shelf, image.height)
        packed = Image.new("LA", (_WIDTH, y + shelf))
        for image, frame in pairs:
            packed.paste(image, (frame["frame"]["x"], frame["frame"]["y"]))
        packed.save(path.with_suffix(".png"), optimize=True)
        meta = {"image": f"{path.stem}.png", "frameTags": self._tags}
        text = json.dumps({"frames": self._frames, "meta": meta})
        path.write_text(text.replace("}, {", "},\n  {") + "\n", encoding="utf-8", newline="\n")
