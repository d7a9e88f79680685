"""The canvas, textures and fonts of one window. They are kept from match to match."""

import arcade

from ecs_pong.view.gl.canvas import Canvas
from ecs_pong.view.gl.pictures import Pictures
from ecs_pong.view.gl.text_renderer import TextRenderer


class Graphics:
    def __init__(self, context: arcade.ArcadeContext) -> None:
        self.canvas = Canvas(context)
        self.pictures = Pictures(context)
        self.text_renderer = TextRenderer(self.canvas)
