"""Simple ways of playing, as a person who is idle, lazy or stubborn might."""

from itertools import product

from ecs_pong import Command, Flight, Position


def _ball(match):
    """The oldest in play, or the middle of the court."""
    court = match.mode.court
    flying = match.game.query(Flight, Position).values()
    return next((at for _, at in flying), Position(court.width / 2, court.height / 2))


def _chase(axes, behind=0.0):
    """Along those axes, to so many units from the ball toward its own end."""

    def steer(match, seat):
        ball, here = _ball(match), match.component(match.mode.seats[seat].paddle, Position)
        end_x, end_y = match.mode.ends[match.mode.seats[seat].side]
        x, y = ball.x + end_x * behind - here.x, ball.y + end_y * behind - here.y
        return x / 8 * ("x" in axes), y / 8 * ("y" in axes)

    return steer


def _hold(x, y):
    return lambda match, seat: (x, y)


def _shuttle(match, seat):
    way = 1 if match.tick // 45 % 2 else -1
    return way, way


STEERING = {
    "still": _hold(0, 0),
    "up-left": _hold(-1, 1),
    "down-left": _hold(-1, -1),
    "up-right": _hold(1, 1),
    "down-right": _hold(1, -1),
    "shuttle": _shuttle,
    "follow-x": _chase("x"),
    "follow-y": _chase("y"),
    "follow": _chase("xy"),
    "just-behind": _chase("xy", 12),
    "behind": _chase("xy", 30),
    "in-front": _chase("xy", -30),
}
BUTTON = {
    "never": lambda tick: False,
    "held": lambda tick: True,
    "tapped": lambda tick: tick % 20 < 2,
}


def _player(steer, presses):
    return lambda match, seat: Command(*steer(match, seat), presses(match.tick))


PLAYERS = {
    f"{way}/{button}": _player(STEERING[way], BUTTON[button])
    for way, button in product(STEERING, BUTTON)
}
