"""A bot whose every command is new, as with a mouse: the most traffic and the most rollbacks."""

from random import uniform

from ecs_pong import Command


def play(match, seat):
    axis = match.mode.seats[seat].axis
    return Command(uniform(-1, 1) * (axis != "y"), uniform(-1, 1) * (axis != "x"))
