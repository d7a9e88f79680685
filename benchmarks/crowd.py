"""The crowd scene, the same for every contender: four walls, 40 blocks and N balls."""

import math
from random import Random

WIDTH, HEIGHT = 800, 600
BLOCK_WIDTH, BLOCK_HEIGHT = 40, 12
RADIUS, SPEED = 4, 300
BLOCKS = [(85 + 90 * column, 100 + 100 * row) for column in range(8) for row in range(5)]
WALLS = [
    (-20, HEIGHT / 2, 40, HEIGHT + 80),
    (WIDTH + 20, HEIGHT / 2, 40, HEIGHT + 80),
    (WIDTH / 2, -20, WIDTH + 80, 40),
    (WIDTH / 2, HEIGHT + 20, WIDTH + 80, 40),
]
SOLIDS = WALLS + [(x, y, BLOCK_WIDTH, BLOCK_HEIGHT) for x, y in BLOCKS]


def balls(count):
    """Each as (x, y, velocity x, velocity y), clear of every block."""
    random, found = Random(1), []
    while len(found) < count:
        x, y = random.uniform(10, WIDTH - 10), random.uniform(10, HEIGHT - 10)
        if all(abs(x - at_x) > 26 or abs(y - at_y) > 12 for at_x, at_y in BLOCKS):
            angle = random.uniform(0, math.tau)
            found.append((x, y, SPEED * math.cos(angle), SPEED * math.sin(angle)))
    return found


def as_mode(count):
    """The text of an ordinary mode file."""
    lines = [f"court = {{ width = {WIDTH}, height = {HEIGHT} }}"]
    lines += [f"prefabs.ball = {{ ball = {{}}, collider = {{ radius = {RADIUS} }} }}", "[entities]"]
    for index, (x, y, width, height) in enumerate(SOLIDS):
        shape = f"collider = {{ width = {width}, height = {height} }}"
        lines.append(f"solid{index} = {{ position = {{ x = {x}, y = {y} }}, {shape} }}")
    for index, (x, y, speed_x, speed_y) in enumerate(balls(count)):
        motion = f"position = {{ x = {x}, y = {y} }}, velocity = {{ x = {speed_x}, y = {speed_y} }}"
        lines.append(f'ball{index} = {{ is = "ball", {motion} }}')
    return "\n".join(lines)
