"""The arenas, each the size of its mode's court. All are dark, so that the ball stands out."""

import numpy as np

from tools.art.painters import BlockPainter, Painter
from tools.art.shapes import box, stroke


def _repeated(value, every):
    """The distance, with its sign, to the nearest multiple."""
    return (value + every / 2) % every - every / 2


def _only(where, distance):
    return np.where(where, distance, 99)


def _falloff(distance, reach):
    return np.exp(-((abs(distance) / reach) ** 2))


def _shades(column, row):
    """A fixed number from 0 to 1 for each cell of a grid."""
    table = np.random.default_rng(3).random((64, 64))
    return table[np.floor(column).astype(int) % 64, np.floor(row).astype(int) % 64]


def _courses(it, width, height, color, joint):
    """Boards or stones, each row shifted from the last, and each piece its own shade."""
    row = np.floor(it.z.imag / height)
    along = it.z.real + row * width * 0.43
    it.wash(_shades(along / width, row) * 0.5, color)
    gap = np.minimum(abs(_repeated(along, width)), abs(_repeated(it.z.imag, height)))
    it.fill(gap - joint, "black", 0.4)


def _stars(it, where):
    cell = it.z.real / 46 + 0.5, it.z.imag / 46 + 0.5
    near = _repeated(it.z.real, 46) + 1j * _repeated(it.z.imag, 46)
    shift = (_shades(*cell) + 1j * _shades(*cell[::-1]) - 0.5 - 0.5j) * 38
    is_lit = where & (_shades(cell[0] + 9, cell[1]) < 0.5)
    it.fill(_only(is_lit, abs(near - shift) - 1), "#4c5078")


def rink(it):
    x, z = it.folded.real, it.folded
    it.wash(1, "#0b2138")
    it.wash(_falloff(it.centred, 380), "#17405f")
    sheen = _repeated(it.z.real - it.z.imag * 0.7, 330)
    it.wash(0.16 * _falloff(sheen, 34) + 0.12 * _falloff(sheen - 62, 9), "#33607f")
    holes = abs(_repeated(it.z.real, 24) + 1j * _repeated(it.z.imag, 24))
    it.fill(holes - 0.9, "#06182a", 0.5)
    it.fill(abs(z - 420) - 110, "#1b4f86", 0.55)
    it.line(abs(z - 420) - 110, "#8e2c45", 3)
    it.line(x - 130, "#2153a0", 7)
    it.line(abs(z - (250 + 140j)) - 52, "#7d2c48")
    it.line(np.maximum(abs(z - (250 + 140j)) - 2, 0), "#8e2c45", 9)
    it.wash(_falloff(box(it.centred, 420, 240), 26) * 0.55, "#040d18")


def beach(it):
    x, y, z = it.z.real, it.z.imag, it.z
    it.wash(1, "#0b0e2e")
    it.wash(_falloff(y - 130, 200), "#3a1a55")
    it.wash(_falloff(y - 130, 85), "#7c2a4a")
    _stars(it, y > 290)
    it.wash(_falloff(z - (400 + 130j), 190) * 0.6, "#8a3530")
    sun = abs(z - (400 + 140j)) - 104
    it.fill(np.maximum(sun, (205 - y) / 22 - abs(_repeated(y, 15))), "#8a3e18")
    it.line(_only(y > 130, sun), "#8a3e18", 0.1)
    for middle, length in ((170 + 268j, 78), (225 + 254j, 60), (625 + 300j, 88), (570 + 286j, 46)):
        it.fill(box(z - middle, length, 6, 6), "#552659", 0.6)
    it.fill(y - 130, "#0c2f4d")
    it.wash((y < 130) * _falloff(y - 60, 45), "#0f4a5e")
    ripple = abs(_repeated(y + 1.6 * np.sin(x / 17 + y), 11)) - 1.1
    glitter = _falloff(x - 400 + 22 * np.sin(y / 3.5), 95) * (y < 128)
    it.fill(ripple, "#8a4228", glitter)
    it.line(y - 130, "#1c4468", 1.5)
    shore = y - 56 - 5 * np.sin(x / 70) - 2 * np.sin(x / 23)
    it.fill(shore, "#57422a")
    it.wash((shore < 0) * _falloff(y, 45) * 0.5, "#33261c")
    it.line(shore - 2, "#3c5a63", 4)
    side = 400 - it.folded.real + 1j * y
    trunk = [complex(18 + 50 * t**2, 44 + 250 * t) for t in np.linspace(0, 1, 8)]
    it.line(stroke(side, trunk), "#090a1c", 10)
    along = np.linspace(0, 1, 7)
    for angle in (-8, 28, 66, 112, 152, 190):
        leaf = trunk[-1] + 92 * along * np.exp(1j * np.radians(angle)) - 40j * along**2
        width = 7 * np.sin(np.pi * np.clip(abs(side - trunk[-1]) / abs(leaf[-1] - leaf[0]), 0, 1))
        it.line(np.maximum(stroke(side, leaf) - width, 0), "#090a1c", 1.5)


def table(it):
    it.wash(1, "#120e14")
    top = box(it.centred, 352, 232, 5)
    it.fill(top, "#0c2b5c")
    it.wash(it.inside(top) * _falloff(it.centred, 330), "#12428a")
    it.line(top + 3, "#43577d", 5)
    it.wash(it.inside(top) * _falloff(it.centred.real - 9, 11) * 0.6, "#04122b")
    it.fill(box(it.centred, 5, 240), "#0a1730")
    it.line(box(it.folded - 236j, 7, 4, 2), "#43577d", 4)


def pitch(it):
    z = it.folded
    it.wash(1, "#0c3018")
    it.fill(abs(_repeated(it.centred.real, 144)) - 36, "#103c1e")
    it.wash(_falloff(it.centred, 340) * 0.3, "#1c5a2a")
    for shape in (box(it.centred, 412, 232), box(z - 412, 118, 150), box(z - 412, 44, 110)):
        it.line(_only(z.real < 414, shape), "#3c6045")
    it.line(_only(z.imag < 232, it.centred.real), "#3c6045")
    it.line(_only(z.real < 294, abs(z - 335) - 66), "#3c6045")
    it.line(_only((z.real < 412) & (z.imag < 232), abs(z - (412 + 232j)) - 20), "#3c6045")
    it.wash(_falloff(box(it.centred, 420, 240), 30) * 0.45, "#031208")


def gym(it):
    x, y = it.z.real, it.z.imag
    it.wash(1, "#0d0e20")
    for row, color in enumerate(("#2a2547", "#221f3d", "#1b1a33", "#15152a")):
        seat = x + row * 17
        fan = _repeated(seat, 34) + 1j * (y - 112 - row * 38 - 7 * _shades(seat / 34 + 0.5, row))
        person = np.minimum(abs(fan - 17j) - 7.5, box(fan + 2j, 12, 11, 7))
        it.fill(person, color, _shades(seat / 34 + 0.5, row + 8) > 0.15)
    spread = it.folded.real - 170 - (480 - y) * 0.1
    it.wash(_falloff(spread, 24 + (480 - y) * 0.24) * (0.08 + y / 1900), "#4a4470")
    string = y - 440 + 26 * np.cos(_repeated(x - 100, 200) / 64)
    flag = np.maximum(string, abs(_repeated(x, 25)) * 2 - string - 19)
    it.fill(flag, "#4d2238", _repeated(x + 12.5, 50) > 0)
    it.fill(flag, "#173d57", _repeated(x + 12.5, 50) <= 0)
    it.fill(y - 104, "#141b3a")
    it.line(y - 104, "#283468", 3)
    floor = y - 72
    it.fill(floor, "#472a14")
    across = it.centred.real / (1 - y / 260)
    it.wash((floor < 0) * _shades(across / 26, 0) * 0.45, "#301b0c")
    it.line(floor, "#57381c")
    it.line(_only(floor < 0, it.centred.real), "#573f26")
    it.line((np.hypot(it.centred.real / 3.6, y - 36) - 24) * 1.6, "#573f26", 3)
    it.line(_only(floor < 0, (np.hypot((400 - it.folded.real) / 6, y - 36) - 30) * 2), "#573f26", 3)


def wall_court(it):
    x, y = it.z.real, it.z.imag
    it.wash(1, "#2b1a0e")
    _courses(it, 150, 20, "#422812", 0.5)
    it.wash(_falloff(it.centred - 60j, 300) * 0.3, "#5c3c1c")
    it.fill(y - 72, "#0e1420", 0.6)
    it.line(y - 250, "#8a2c28", 4)
    it.line(_only((y < 250) & (y > 72), x - 320), "#8a2c28", 4)
    it.line(box(it.folded.real - 320 + 1j * (y - 205), 100, 45), "#8a2c28", 4)
    it.wash(_falloff(y - 480, 60) * 0.7, "#0c0704")


def castle_yard(it):
    z, radius = it.folded, abs(it.centred)
    it.wash(1, "#14161f")
    _courses(it, 52, 32, "#272a38", 1.1)
    keep = abs(z - (320 + 320j))
    it.fill(keep - 172, "#0b1c12", 0.92)
    it.line(keep - 172, "#2c3040", 5)
    it.fill(radius - 92, "#1e2030")
    it.line(radius - 92, "#3a3b50", 4)
    it.line(radius - 76, "#30324a", 2)
    points = abs(_repeated(np.angle(it.centred), np.pi / 4))
    it.fill((radius - 68 + points * 105) * 0.4, "#3d3526")
    for torch in (306 + 0j, 306j):
        it.wash(_falloff(z - torch, 85) * 0.45, "#74390f")
        it.line(abs(z - torch) - 8, "#0b0b10", 4)
        it.fill(abs(z - torch) - 6, "#8c4410")


def playfield(it):
    z = it.z
    edge = box(z - (230 + 225j), 220, 435, 200)
    within = it.inside(edge)
    it.wash(within, "#170c33")
    sun = z - (213 + 90j)
    rays = (abs(_repeated(np.angle(sun), np.pi / 11)) - np.pi / 44) * abs(sun)
    it.fill(rays, "#33124f", within * _falloff(sun, 420))
    it.wash(within * _falloff(z - (218 + 475j), 130) * 0.7, "#4a1448")
    for radius in (96, 108):
        it.line(abs(z - (218 + 475j)) - radius, "#4d2468", 2)
    middle = abs(z.real - 213) + 1j * z.imag
    for step, color in enumerate(("#6b2a55", "#70392e", "#5e4c1c")):
        tip = (215 + 36 * step) * 1j
        it.line(stroke(middle, [tip, tip + 30 - 22j]), color, 9)
    it.fill(np.maximum(edge, np.maximum(421 - z.real, z.imag - 460)), "#0a0a20", 0.85)


def space(it):
    z, radius = it.centred, abs(it.centred)
    it.wash(_falloff(z - (-170 + 130j), 240) * 0.8, "#24104a")
    it.wash(_falloff(z - (190 - 150j), 230) * 0.8, "#082c48")
    _stars(it, radius > 110)
    for orbit in (140, 215):
        dashes = _repeated(np.angle(z), np.pi / 30) > 0
        it.line(_only(dashes, radius - orbit), "#262c58", 1.5)
    it.wash(_falloff(radius - 66, 20) * 0.6, "#1c4a80")
    it.fill(radius - 70, "#16386a")
    bands = np.sin((z * np.exp(0.35j)).imag / 7 + np.sin(z.real / 26))
    it.fill(radius - 70, "#1d5578", 0.4 + 0.4 * bands)
    it.fill(radius - 70, "#040818", 1 - _falloff(z - (-34 + 34j), 82))
    it.line(radius - 70, "#1c4470", 1)


def stadium(it):
    z = it.folded
    it.wash(1, "#090b1e")
    for end, color in ((-1, "#07384d"), (1, "#451238")):
        it.wash(_falloff(it.centred.real - end * z.real.max(), 300), color)
    half = z.real.max() + 1j * z.imag.max()
    cell = np.array([36, 36 * 3**0.5])
    tiles = [
        abs(_repeated(z.real + shift[0], cell[0])) + 1j * abs(_repeated(z.imag + shift[1], cell[1]))
        for shift in (cell * 0, cell / 2)
    ]
    hexagon = np.minimum(*(np.maximum(t.real, t.real / 2 + t.imag * 0.75**0.5) for t in tiles))
    it.fill(17.3 - hexagon, "#3a4a80", 0.22 * (1 - _falloff(it.centred, 260)))
    it.line(abs(z) - 84, "#2f3870", 3)
    it.line(abs(z) - 96, "#1c2248", 1.5)
    it.line(abs(z - half.real - 90) - 270, "#38406e", 2.5)
    for step in range(3):
        tip = 190 + 26 * step
        it.line(stroke(z, [tip + 0j, tip - 18 + 24j]), "#232a55", 6)


def baize(it):
    z = it.z - (440 + 240j)
    rail, cloth = box(z, 412, 222, 26), box(z, 380, 190)
    it.fill(rail, "#3d2110")
    it.line(rail + 2, "#57331a", 3)
    it.fill(cloth, "#0a331f")
    it.wash(it.inside(cloth) * _falloff(z, 340), "#0f4d2c")
    it.line(_only(cloth < 0, z.real + 180), "#2c6042", 1.5)
    it.line(_only(z.real < -180, abs(z + 180) - 62), "#2c6042", 1.5)


ARENAS = {
    rink: (840, 480),
    beach: (800, 480),
    table: (800, 480),
    pitch: (840, 480),
    gym: (800, 480),
    wall_court: (640, 480),
    castle_yard: (640, 640),
    playfield: (460, 720),
    space: (720, 640),
    stadium: (880, 480),
    baize: (880, 520),
}


def save(folder):
    folder.mkdir(parents=True, exist_ok=True)
    for draw, size in ARENAS.items():
        for suffix, painter in (("", Painter(*size)), ("-blocks", BlockPainter(*size))):
            draw(painter)
            painter.image().save(folder / f"{draw.__name__}{suffix}.png")
