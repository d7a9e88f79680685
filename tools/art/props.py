"""What stands in the arenas: faces, kings, stones, nets and pool balls."""

import numpy as np

from tools.art.shapes import arc, box, plane, solid, stroke
from tools.art.sheet import Sheet

_EYES = 0.1 + 0.26j, 0.56 + 0.26j  # A face looks to the right.


def _nearest(*distances):
    return np.minimum.reduce(distances)


def _eyes(z):
    return _nearest(*(box(z - eye, 0.18, 0.23, 0.18) for eye in _EYES))


def _features(z, is_blinking=False):
    smile = stroke(z, arc(0.3 - 0.08j, 0.36, 215, 325)) - 0.055
    if is_blinking:
        return _nearest(smile, stroke(z, *([eye - 0.11, eye + 0.11] for eye in _EYES)) - 0.05)
    pupils = (abs(z - eye - 0.05 - 0.04j) - 0.1 for eye in _EYES)
    return _nearest(smile, abs(_eyes(z)) - 0.02, *pupils)


def _crown(z):
    z = abs(z.real) + 1j * z.imag
    points = z.imag - 0.56 - 0.36 * abs(z.real % 0.62 / 0.31 - 1)
    return _nearest(
        np.maximum.reduce([points * 0.6, z.real - 0.64, 0.3 - z.imag]),
        *(abs(z - tip) - 0.09 for tip in (0.9j, 0.62 + 0.9j)),
    )


def _king(z):
    """His head, with the eyes and the moustache cut out."""
    z = abs(z.real) + 1j * z.imag
    head = np.maximum(abs(z + 0.24j) - 0.72, z.imag - 0.22)
    moustache = stroke(z, [-0.38j, 0.2 - 0.5j, 0.4 - 0.42j]) - 0.075
    return np.maximum(head, -_nearest(abs(z - (0.27 - 0.08j)) - 0.11, moustache))


def _stone(z):
    joints = stroke(z, [-1, 1], [0.3 + 0j, 0.3 + 1j], [-0.3 + 0j, -0.3 - 1j]) - 0.06
    return np.maximum(box(z, 0.98, 0.98, 0.16), -joints)


def _basket(z):
    """A net that narrows below its ring, which is along the top."""
    across = z.real / (0.76 + 0.22 * z.imag)
    cords = (abs((across * 2.5 + way * z.imag * 1.5) % 1 - 0.5) / 3.2 for way in (1, -1))
    return np.maximum(_nearest(*cords, abs(abs(across) - 1)) - 0.028, abs(across) - 1.03)


def _pool_ball(z):
    """A stripe between two holes, which tells it from a plain ball in any colour."""
    return np.maximum(abs(z) - 0.99, -np.maximum(0.32 - abs(z.imag), abs(z) - 0.8))


def _draw(shape):
    """`shape` turns a function of place, and its size in big pixels, into a picture."""
    sheet = Sheet()
    sheet.add("head", shape(lambda z: abs(z) - 0.99, 24))
    eyes, nothing = shape(_eyes, 32), np.zeros((4, 4))
    sheet.add("eyes", eyes, nothing, milliseconds=(3000, 130))
    faces = (shape(lambda z, it=it: _features(z, it), 32) for it in (False, True))
    sheet.add("features", *faces, milliseconds=(3000, 130), shade=0)
    sheet.add("king", shape(_king, 16))
    sheet.add("crown", shape(_crown, 16))
    sheet.add("stone", shape(_stone, 16))
    sheet.add("basket", shape(_basket, 32))
    sheet.add("pool_ball", shape(_pool_ball, 16))
    sheet.add("hole", shape(lambda z: abs(z) - 0.99, 16), shade=0)
    return sheet


def smooth():
    return _draw(lambda distance, _: solid(distance(plane(160))))


def blocky():
    def blocks(distance, cells):
        return np.kron(distance(plane(cells)) <= 0.2 / cells, np.ones((192 // cells,) * 2))

    return _draw(blocks)
