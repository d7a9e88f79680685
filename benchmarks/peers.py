"""The crowd scene as each peer's documentation teaches it. Prints the median frame in ms.

    python -m benchmarks.peers NAME BALLS FRAMES

Each is tuned as a careful user would: no multisampling, no vsync, no GL error checks, one shared
texture, and a spatial hash where the library has one.
"""

import sys
from functools import partial
from statistics import median
from time import perf_counter

from benchmarks import crowd


def arcade_window(draw):
    """Also a function that shows one frame, to completion."""
    import pyglet

    pyglet.options.debug_gl = False
    import arcade

    window = arcade.Window(crowd.WIDTH, crowd.HEIGHT, antialiasing=False, vsync=False)

    def frame():
        window.dispatch_events()
        draw()
        window.flip()
        window.ctx.finish()

    return window, frame


def arcade_scene(count):
    def draw():
        window.clear()
        solids.draw()
        sprites.draw()

    window, frame = arcade_window(draw)
    import arcade

    solids = arcade.SpriteList(use_spatial_hash=True, spatial_hash_cell_size=32)
    for x, y, width, height in crowd.SOLIDS:
        solids.append(arcade.SpriteSolidColor(width, height, x, y))
    sprites = arcade.SpriteList()
    texture = arcade.make_circle_texture(2 * crowd.RADIUS, arcade.color.WHITE)
    square = arcade.Texture(texture.image, hit_box_algorithm=arcade.hitbox.algo_bounding_box)
    for x, y, speed_x, speed_y in crowd.balls(count):
        sprite = arcade.Sprite(square, center_x=x, center_y=y)
        sprite.velocity = speed_x / 60, speed_y / 60
        sprites.append(sprite)
    return solids, sprites, frame


def empty_frame(_):
    """No contender: no OpenGL program can do less than clear the window and show it."""
    return points_still(0)


def points_still(count):
    """No contender: the cheapest way to draw the balls, at rest, with no blocks and no physics."""

    def draw():
        gl.glClear(gl.GL_COLOR_BUFFER_BIT)
        if count:
            points.draw(quad, 2 * crowd.RADIUS, (2 / crowd.WIDTH, 2 / crowd.HEIGHT, -1, -1))

    window, frame = arcade_window(draw)
    import numpy as np
    from pyglet import gl

    from ecs_pong.view.gl.renderers import PointRenderer, Quad

    window.ctx.enable(window.ctx.BLEND)
    points, texture = PointRenderer(window.ctx), window.ctx.texture((8, 8), data=b"\x80" * 256)
    texture.filter = window.ctx.NEAREST, window.ctx.NEAREST
    places = np.array([complex(x, y) for x, y, *_ in crowd.balls(count)], np.complex64)
    quad = Quad(texture, (0j,) * 4, (255,) * 4, places)
    return frame


def arcade_still(count):
    """No contender: this is what drawing alone costs, with nothing moving or colliding."""
    return arcade_scene(count)[2]


def arcade_sprites(count):
    """One collision check a ball. A second, to find the axis, is made only after a hit."""
    solids, sprites, draw = arcade_scene(count)
    from arcade import check_for_collision_with_list

    def frame():
        for ball in sprites:
            (x, y), (step_x, step_y) = ball.position, ball.velocity
            ball.position = x + step_x, y + step_y
            if check_for_collision_with_list(ball, solids):
                ball.position = x + step_x, y
                if check_for_collision_with_list(ball, solids):
                    ball.change_x = -step_x
                else:
                    ball.change_y = -step_y
                ball.position = x, y
        draw()

    return frame


def pymunk_scene(count):
    import pymunk

    space = pymunk.Space()
    space.use_spatial_hash(2 * crowd.RADIUS + 4, count * 10)
    for x, y, width, height in crowd.SOLIDS:
        body = pymunk.Body(body_type=pymunk.Body.STATIC)
        body.position = x, y
        box = pymunk.Poly.create_box(body, (width, height))
        box.elasticity = 1
        space.add(body, box)
    bodies = []
    for x, y, speed_x, speed_y in crowd.balls(count):
        body = pymunk.Body(1, float("inf"))
        body.position, body.velocity = (x, y), (speed_x, speed_y)
        circle = pymunk.Circle(body, crowd.RADIUS)
        circle.elasticity, circle.filter = 1, pymunk.ShapeFilter(group=1)
        space.add(body, circle)
        bodies.append(body)
    return partial(space.step, 1 / 60), bodies


def arcade_pymunk(count):
    _, sprites, draw = arcade_scene(count)
    step, bodies = pymunk_scene(count)
    pairs = list(zip(sprites, bodies, strict=True))

    def frame():
        step()
        for sprite, body in pairs:
            sprite.position = body.position
        draw()

    return frame


def pygame_group(count):
    import pygame

    pygame.display.init()
    screen = pygame.display.set_mode((crowd.WIDTH, crowd.HEIGHT))
    solids = [pygame.FRect(x - w / 2, y - h / 2, w, h) for x, y, w, h in crowd.SOLIDS]
    image = pygame.Surface((2 * crowd.RADIUS,) * 2, pygame.SRCALPHA).convert_alpha()
    pygame.draw.aacircle(image, "white", (crowd.RADIUS,) * 2, crowd.RADIUS)

    class Ball(pygame.sprite.Sprite):
        def __init__(self, x, y, speed_x, speed_y):
            super().__init__()
            self.image, self.rect = image, image.get_frect(center=(x, y))
            self.step_x, self.step_y = speed_x / 60, speed_y / 60

        def update(self):
            rect = self.rect
            rect.move_ip(self.step_x, self.step_y)
            if (hit := rect.collidelist(solids)) >= 0:
                shared = rect.clip(solids[hit])
                rect.move_ip(-self.step_x, -self.step_y)
                if shared.width < shared.height:
                    self.step_x = -self.step_x
                else:
                    self.step_y = -self.step_y

    group = pygame.sprite.Group(Ball(*ball) for ball in crowd.balls(count))

    def frame():
        pygame.event.pump()
        group.update()
        screen.fill("black")
        for solid in solids:
            pygame.draw.rect(screen, "gray", solid)
        group.draw(screen)
        pygame.display.flip()

    return frame


def median_ms(frame, frames):
    times = []
    for _ in range(10 + frames):
        began = perf_counter()
        frame()
        times.append(perf_counter() - began)
    return median(times[10:]) * 1000


if __name__ == "__main__":
    print(median_ms(globals()[sys.argv[1]](int(sys.argv[2])), int(sys.argv[3])))
