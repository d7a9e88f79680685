"""The canvas, textures and fonts of one window. They are kept from match to match."""

import arcade

from ecs_pong.view.canvas import Canvas
from ecs_pong.view.lettering import Lettering
from ecs_pong.view.pictures import Pictures


class Kit:
    def __init__(self, context: arcade.ArcadeContext) -> None:
        self.canvas = Canvas(context)
        self.pictures = Pictures(context)
        self.lettering = Lettering(self.canvas)
