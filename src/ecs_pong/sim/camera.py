"""Keeps a `Scene` up to date with a live match. It only reads."""

from collections.abc import Iterable
from typing import Any

from ecs_pong.sim import events
from ecs_pong.sim.components import (
    Ball,
    Collider,
    Countdown,
    Effects,
    Flight,
    Goal,
    Health,
    Identity,
    Label,
    Lives,
    Owner,
    PaddleControl,
    Pickup,
    Portal,
    Position,
    Sprite,
    Velocity,
)
from ecs_pong.sim.match import Match
from ecs_pong.sim.mode import Mode
from ecs_pong.sim.scene import Board, Cue, Figure, Scene, Side, Stage
from ecs_pong.sim.world import Entity

_ROLES = {
    Ball: "ball",
    PaddleControl: "paddle",
    Goal: "goal",
    Portal: "portal",
    Pickup: "pickup",
    Health: "brick",
    Collider: "solid",
    Sprite: "marking",
    Label: "marking",
}
_CUES = {
    events.Served: "serve",
    events.PaddleHit: "paddle",
    events.Bounced: "wall",
    events.Missed: "goal",
    events.Damaged: "damage",
    events.Broken: "broken",
    events.Collected: "pickup",
    events.Teleported: "portal",
    events.SpedUp: "faster",
    events.Nudged: "nudge",
    events.LevelStarted: "level",
    events.MatchEnded: "end",
}
_MOST_CUES_OF_A_KIND = 8  # In one tick. No eye or ear could tell more apart.


class Camera:
    def __init__(self, match: Match) -> None:
        self._match = match
        self._game = game = match.game
        self._changed = game.watch()
        self._flights = game.query(Flight)
        self._countdowns = game.query(Countdown)
        self._measured: dict[Entity, tuple[Collider, float, float, float, float]] = {}
        self.scene = Scene(_stage(match.mode))
        self.update()

    def update(self, happened: Iterable[events.Event] = ()) -> None:
        """Call after each tick with its events, and after changing the match in any other way."""
        scene, match, progress = self.scene, self._match, self._game.progress
        scene.tick = progress.tick
        scene.cues = self._cues(happened)  # First, while what has just broken is still a figure.
        for entity, (collider, radius, width, height, stretch) in self._measured.items():
            if (
                collider.radius != radius
                or collider.stretch != stretch
                or (not radius and (collider.width != width or collider.height != height))
            ):
                self._changed.add(entity)
        if self._changed:
            for entity in sorted(self._changed):
                self._refigure(entity)
            self._changed.clear()
            scene.revision += 1
        serving = serve_at = 0
        for serving, (countdown,) in self._countdowns.items():  # noqa: B007
            serve_at = progress.tick + countdown.ticks_left
            break
        outcome = progress.ending, progress.winner
        scene.board = Board(match.scores, match.lives, progress.level, serving, serve_at, *outcome)

    def _cues(self, happened: Iterable[events.Event]) -> list[Cue]:
        cues = []
        counts = dict.fromkeys(_CUES.values(), 0)
        for event in happened:
            kind = _CUES.get(type(event))
            if kind == "damage":
                self._changed.add(event.entity)
            if kind is None or counts[kind] == _MOST_CUES_OF_A_KIND:
                continue
            figure = self.scene.figures.get(event.entity)
            cue = Cue(kind, event.entity, figure, event.x, event.y)
            if isinstance(event, events.Bounced | events.PaddleHit):
                if kind == "wall" and figure and figure.role != "solid":
                    continue  # A paddle or a brick has a cue of its own.
                rally = self._flights[event.ball][0].hits if event.ball in self._flights else 0
                cue = cue._replace(normal_x=event.normal_x, normal_y=event.normal_y, rally=rally)
            counts[kind] += 1
            cues.append(cue)
        return cues

    def _refigure(self, entity: Entity) -> None:
        parts: dict[type, Any] = {}
        if entity in self._game:
            parts = {type(part): part for part in self._game.components(entity)}
        role = next((role for kind, role in _ROLES.items() if kind in parts), None)
        out_of_play = Ball in parts and Flight not in parts and Countdown not in parts
        self._measured.pop(entity, None)
        if role is None or Position not in parts or out_of_play:
            self.scene.figures.pop(entity, None)
            return
        sprite, health, shape = parts.get(Sprite), parts.get(Health), (0.0, 0.0, 0.0)
        if collider := parts.get(Collider):
            shape = collider.shape()
            sizes = collider.radius, collider.width, collider.height, collider.stretch
            self._measured[entity] = (collider, *sizes)
        elif sprite and sprite.size:
            shape = abs(sprite.size.x) / 2, abs(sprite.size.y) / 2, 0.0
        self.scene.figures[entity] = Figure(
            role=role,
            position=parts[Position],
            shape=shape,
            moves=Velocity in parts,
            side=parts[Owner].side if Owner in parts else None,
            wear=health.damage / health.hits if health else 0.0,
            born=parts[Identity].born if Identity in parts else 0,
            sprite=sprite,
            label=parts.get(Label),
            effects=parts.get(Effects),
        )


def _stage(mode: Mode) -> Stage:
    colors = {}
    for seat in reversed(mode.seats.values()):
        sprite = mode.entities[seat.paddle].get(Sprite)
        colors[seat.side] = sprite.color[0] if sprite and sprite.color else None
    blueprints = [*mode.entities.values(), *mode.prefabs.values()]
    looks = {
        id(each[kind]): each[kind]
        for each in blueprints
        for kind in (Sprite, Effects)
        if kind in each
    }
    return Stage(
        title=mode.title,
        court=mode.court,
        sides=tuple(
            Side(side, colors.get(side), mode.ends.get(side, (0.0,))[0]) for side in mode.sides
        ),
        theme=mode.theme,
        effects=mode.effects,
        time_limit=mode.rules.time_limit,
        has_levels=bool(mode.levels),
        shows_lives=any(Lives in each and each[Lives].count > 1 for each in blueprints),
        looks=tuple(looks.values()),
    )
