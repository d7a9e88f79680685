"""Small sprite sheets, made on the spot."""

import json

from PIL import Image

RED, GREEN, BLUE, WHITE = (255, 0, 0), (0, 255, 0), (0, 0, 255), (255, 255, 255)


def strip(folder, name="art", colors=(RED, GREEN, BLUE), **meta):
    """An Aseprite export of plain 8x8 frames that last 100, 200, 300 ... ms."""
    image = Image.new("RGBA", (8 * len(colors), 8))
    frames = []
    for index, color in enumerate(colors):
        image.paste(color, (8 * index, 0, 8 * index + 8, 8))
        rect = {"x": 8 * index, "y": 0, "w": 8, "h": 8}
        frames.append({"filename": f"frame {index}", "frame": rect, "duration": 100 * (index + 1)})
    folder.mkdir(parents=True, exist_ok=True)
    image.save(folder / f"{name}.png")
    sheet = {
        "frames": frames,
        "meta": {"app": "https://www.aseprite.org/", "image": f"{name}.png"} | meta,
    }
    (folder / f"{name}.json").write_text(json.dumps(sheet), "utf-8")
    return folder / f"{name}.json"


def rewrite(sheet, change):
    content = json.loads(sheet.read_text("utf-8"))
    change(content)
    sheet.write_text(json.dumps(content), "utf-8")


def tag(first, last, **more):
    return [{"name": "Spin", "from": first, "to": last, **more}]
