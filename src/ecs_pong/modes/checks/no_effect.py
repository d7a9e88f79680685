"""The table of keys that are allowed, but can have no effect beside certain others."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

from ecs_pong.sim.components import Collider
from ecs_pong.sim.mode import Blueprint


@dataclass(frozen=True)
class Context:
    """The entity and the mode that a table is in.

    Each set holds facts: the keys of components, and a few more that `warnings._facts` adds.
    """

    parts: Blueprint  # Of the entity.
    certain: set[str]  # What the entity always has,
    possible: set[str]  # what it has or may get by `becomes`,
    anywhere: set[str]  # and what anything in the mode has.

    def has(self, keys: str) -> bool:
        """Any of them."""
        return not self.certain.isdisjoint(keys.split())

    def lacks(self, keys: str) -> bool:
        return self.possible.isdisjoint(keys.split())

    def mode_lacks(self, keys: str) -> bool:
        return self.anywhere.isdisjoint(keys.split())

    def is_round(self) -> bool:
        collider = self.parts.get(Collider)
        return bool(collider and (collider.radius or collider.inside))

    def steers(self, bounce: Any) -> bool:
        return bounce.kind != "mirror" and Collider in self.parts and not self.is_round()


class Case(NamedTuple):
    """In these tables, these keys have no effect when a condition holds."""

    tables: str  # Separated by spaces, as the keys are.
    keys: str  # Empty for the whole table.
    when: Callable[[Any, Context], object]  # Given the table's values.
    why: str  # Follows "has no effect".


_RULES = "points penalty spawner grant becomes"
_LAUNCHES = "serve spawner"
_REBOUND = "kind least greatest segments restitution carry kick grip hold"
_SENSORS = "goal portal pickup"
_MOVERS = "velocity paddle_control path gravity rotor ball"

# fmt: off
NO_EFFECT = (
    Case("bounce", "", lambda _, at: at.has("ball"),
        "on a ball; give it to the solids that the ball meets"),
    Case("bounce", _REBOUND, lambda _, at: at.has(_SENSORS),
        "on a goal, a portal or a pick-up, from which nothing rebounds"),
    Case("bounce", _REBOUND, lambda _, at: at.has("meets_nothing"),
        "on a collider that meets no ball"),
    Case("bounce", "kind least greatest segments",
        lambda it, at: it.kind in ("aimed", "segments") and at.is_round(),
        "on a circle or a hollow shape, which is always a mirror"),
    Case("bounce", "least greatest", lambda it, _: it.kind not in ("aimed", "catch"),
        'unless kind is "aimed" or "catch"'),
    Case("bounce", "segments", lambda it, _: it.kind != "segments", 'unless kind is "segments"'),
    Case("bounce", "hold", lambda it, _: it.kind != "catch", 'unless kind is "catch"'),
    Case("bounce", "restitution carry kick", lambda it, at: at.steers(it),
        'on its long faces unless kind is "mirror"'),
    Case("bounce", "carry", lambda _, at: at.lacks(_MOVERS), "on a solid that never moves"),
    Case("bounce", "grip", lambda it, at: at.mode_lacks("curve") and at.steers(it),
        'unless a ball has a curve, or kind is "mirror"'),
    Case("bounce", "grip", lambda _, at: at.mode_lacks("curve") and at.lacks(_MOVERS),
        "on a solid that never moves, unless a ball has a curve"),
    Case("health", "", lambda _, at: at.has("ball"), "on a ball, which never breaks"),
    Case("health", "", lambda _, at: at.has("portal pickup meets_nothing"),
        "on a thing from which nothing rebounds"),
    Case("health", "", lambda _, at: at.has("goal") and at.mode_lacks("shot"),
        "on a goal, which only a shot can damage"),
    Case("collider", "corner angle", lambda it, _: it.radius, "on a circle"),
    Case("collider", "meets", lambda _, at: at.has("ball") and at.lacks("collides"),
        "on a ball that does not collide; give it to the solids"),
    Case("ball", "mass", lambda it, _: not it.collides, "without collides = true"),
    Case("ball", "collides mass", lambda _, at: at.mode_lacks("two_collide"),
        "unless another ball collides too"),
    Case("ball", "curve", lambda _, at: at.mode_lacks("grip"),
        "unless some solid's bounce has grip, to spin it"),
    Case("serve", "every", lambda it, _: it.toward != "alternate", 'unless toward is "alternate"'),
    Case("serve", "lead", lambda it, _: it.toward == "none", "without toward"),
    Case("serve", "toward held", lambda _, at: at.mode_lacks("paddle_control"), "with no paddles"),
    Case(_LAUNCHES, "angle flip", lambda it, _: not (it.velocity or any(it.speed)),
        "without a speed"),
    Case("spawner", "spread", lambda it, _: it.at == "goal", 'where at is "goal"'),
    Case("difficulty", "factor",
        lambda it, _: it.speeds and not (it.every_hits or it.every_seconds), "beside speeds"),
    Case("nudge", "dead_after", lambda _, at: at.lacks("serve"), "on a ball that is never served"),
    Case("smash", "", lambda _, at: at.lacks("paddle_control"), "on a thing that is no paddle"),
    Case("drag", "", lambda _, at: at.lacks(_MOVERS), "on a thing that never moves"),
    Case("velocity", "", lambda _, at: at.has("path track"), "beside a path or a track"),
    Case("track", "hold", lambda it, _: not it.button, "without button"),
    Case("gravity", "", lambda _, at: at.has("track"), "on a track"),
    Case("paddle_control", "area reach jump", lambda _, at: at.has("track"), "on a track"),
    Case(_RULES, "every", lambda it, _: it.on != "timer", 'unless on is "timer"'),
    Case(_RULES, "by", lambda it, _: it.on in ("start", "timer"),
        "with a trigger that nothing else sets off"),
    Case(_RULES, "",
        lambda it, at: it.on in ("touch", "pass") and not it.by and at.has("ball")
        and at.lacks("collides"),
        "on a ball unless `by` names what it must meet"),
    Case(_RULES, "on", lambda it, at: it.on == "goal" and at.mode_lacks("goal"), "with no goal"),
    Case(_RULES, "on", lambda it, at: it.on == "serve" and at.mode_lacks("serve"),
        "where nothing is served"),
    Case(_RULES, "on", lambda it, at: it.on == "out" and at.mode_lacks("lives"),
        "where no side has lives"),
    Case(_RULES, "on", lambda it, at: it.on == "action" and at.mode_lacks("paddle_control"),
        "with no paddles"),
    Case("points", "", lambda _, at: at.mode_lacks("score"), "where no side has a score"),
    Case("penalty when_out", "", lambda _, at: at.mode_lacks("lives"), "where no side has lives"),
    Case("grant", "to", lambda it, _: it.stat == "ball_speed", "on the speed of balls"),
    Case("becomes", "who", lambda it, _: it.entity, "beside entity"),
    Case("becomes", "outlasts_goal", lambda it, _: not it.seconds, "without seconds"),
    Case("label", "text", lambda it, _: it.show != "text", 'unless show is "text"'),
    Case("sprite", "size", lambda _, at: at.has("collider"), "on a thing with a collider"),
    Case("match", "games win_by", lambda it, _: not it.first_to, "without first_to"),
    Case("ai_levels", "attention", lambda it, _: it.strategy == "predict",
        'unless strategy is "follow"'),
    Case("ai_levels", "reaction error bounce_error aim aim_way dash dash_early",
        lambda it, _: it.strategy == "follow",
        'unless strategy is "predict"'),
    Case("ai_levels", "curve_way", lambda it, _: not it.curve, "without curve"),
    Case("ai_levels", "aim_way", lambda it, _: not it.aim, "without aim"),
    Case("ai_levels", "dash_early", lambda it, _: not it.dash, "without dash"),
)
"""For each key, the first row that applies is the one that is reported."""
# fmt: on
