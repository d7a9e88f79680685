"""A bot for either end of `ai`. It works out where the ball will arrive, and waits there.

python -m ecs_pong --mode ai --player top=examples.bot:play
"""

from ecs_pong import Collider, Command, Position, Velocity


def play(match, seat):
    ball, velocity = match.component("ball", Position), match.component("ball", Velocity)
    paddle = match.component(seat, Position)
    radius, width = match.component("ball", Collider).radius, match.mode.court.width

    target = width / 2
    if (paddle.y - ball.y) * velocity.y > 0:  # It is coming this way.
        seconds = (abs(paddle.y - ball.y) - 17) / abs(velocity.y)
        # Each wall folds the ball's straight line back onto the court.
        span = width - 2 * radius
        folded = (ball.x - radius + velocity.x * seconds) % (2 * span)
        target = radius + min(folded, 2 * span - folded)
    return Command(x=(target - paddle.x) / 10)  # The paddle moves 10 units a tick.
