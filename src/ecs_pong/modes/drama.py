"""The part of a theme that builds a match up, and marks its end."""

from typing import Annotated

from ecs_pong.ecs.declare import Bounds, setting, table
from ecs_pong.sim.quantities import Color, Count, Seconds, Share


@table
class Heat:
    """One step in the heating of a ball."""

    hits: Count = setting("The length of rally at which it begins.")
    color: Color = setting("Of the look `heat`, the trail and the rally counter.")
    scale: Annotated[float, Bounds(0.1, 10)] = setting("Multiplies the size of that look.", 1.0)


@table
class Words:
    """What the court says. An empty text shows nothing."""

    rally: str = setting("Under the rally counter.", "Rally")
    match_point: str = setting("When the next point can win the match.", "Match point")
    game_point: str = setting("When it can win one game of several.", "Game point")
    last_life: str = setting("When a lone side is down to one life.", "Last life")
    rerun: str = setting("Over the slow motion.", "The winning shot")


@table
class Drama:
    """Long rallies, moves, match point, the winning shot and the celebration."""

    rally_from: Annotated[int, Bounds(0, 1_000_000)] = setting(
        "The hits from which a rally is counted on the court. 0 never counts.", 4
    )
    heat: tuple[Heat, ...] = setting("How a ball heats up in a rally.", ())
    smash_color: Color | None = setting(
        "Of the look `smashed`, and that ball's trail. The accent if left out.", None
    )
    curve_twist: Share = setting("How widely two strands twist round a spinning ball's trail.", 0.7)
    dash_blur: Share = setting("How strong a dashing paddle's afterimages are.", 0.5)
    recovery_color: Color | None = setting(
        "Of the bar in a paddle that has dashed or missed a smash. The background if left out.",
        None,
    )
    announce_seconds: Seconds = setting("How long match point is written large.", 1.5)
    rerun_seconds: Annotated[float, Bounds(0, 4)] = setting(
        "The most play that is shown again in slow motion. 0 shows none.", 1.8
    )
    rerun_speed: Annotated[float, Bounds(0.2, 1)] = setting("Its speed, where 1 is normal.", 0.45)
    confetti: Annotated[int, Bounds(0, 300)] = setting("The pieces thrown for a win.", 120)
    confetti_colors: tuple[Color, ...] = setting("The paddles' colours if left out.", ())
    words: Words = setting("What the court says.", Words())

    def heat_after(self, hits: int) -> Heat | None:
        reached = (step for step in self.heat if hits >= step.hits)
        return max(reached, key=lambda step: step.hits, default=None)
