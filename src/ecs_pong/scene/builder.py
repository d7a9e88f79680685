"""Keeps a `Scene` up to date with a live match. It only reads."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from ecs_pong.scene.scene import Board, Cue, Figure, Finish, Layout, Meets, Scene, Side
from ecs_pong.scene.status import StatusBuilder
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
    Penalty,
    Pickup,
    Points,
    Portal,
    Position,
    Recovery,
    Rotation,
    Shot,
    Spin,
    Sprite,
    Velocity,
)
from ecs_pong.sim.match import Match
from ecs_pong.sim.mode import Blueprint, Mode
from ecs_pong.sim.physics.shape import Shape
from ecs_pong.sim.units import TICK, clamp, rotated, unit

_ROLES = {
    Shot: "shot",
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
CUES = {
    events.Served: "serve",
    events.Released: "serve",
    events.Passed: "passed",
    events.GameWon: "level",
    events.PaddleHit: "paddle",
    events.Smashed: "smash",
    events.Whiffed: "whiff",
    events.Dashed: "dash",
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
_RECOVERING_WEAR = 0.65  # A paddle that can make no move looks cracked.
_LEAST_SPIN = 40  # Units a second. Less hardly bends a ball, and is not shown.
_SPIN_FOR_A_RADIAN = 25  # Shown as a radian a second. The true rate would be a blur,
_MOST_TURN = 0.5  # and so would more than this in a tick.


class SceneBuilder:
    def __init__(self, match: Match) -> None:
        self._match = match
        self._game = game = match.game
        self._changed = game.changes.watch(game.entities())
        self._flights = game.query(Flight)
        self._countdowns = game.query(Countdown)
        self._spins = game.query(Spin)
        self._shots = game.query(Shot, Velocity)
        self._status = StatusBuilder(game)
        self.scene = Scene(_layout(match.mode))
        self.update()

    def update(self, happened: Sequence[events.Event] = ()) -> None:
        """Call after each tick with its events, and after changing the match in any other way."""
        scene, match, progress = self.scene, self._match, self._game.progress
        scene.tick = progress.tick
        scene.cues = self._cues(happened)  # First, while what has just broken is still a figure.
        self._status.note_events(happened)
        self._game.obstacles.mark_edits()
        for entity in sorted(self._changed):
            parts = self._game.components(entity)
            figure = _figure(parts)
            self._status.note_pickup(entity, parts if Pickup in parts else None)
            if figure and (old := scene.figures.get(entity)) and figure.sprite:
                # A thing that gains a new sprite starts its animation then.
                born = min(old.born, scene.tick) if old.sprite is figure.sprite else scene.tick
                figure = replace(figure, born=born)
            scene.put(entity, figure)
        self._changed.clear()
        if self._spins or self._shots:
            self._turn_balls()
        serving = next(iter(self._countdowns), 0)
        serve_at = progress.tick + self._countdowns[serving][0].ticks_left if serving else 0
        outcome = progress.ending, progress.winner, match.games or None
        scene.board = Board(match.scores, match.lives, progress.level, serving, serve_at, *outcome)
        scene.status = self._status.status()

    def is_stale(self) -> bool:
        """Places are live, so moves alone need no update."""
        self._game.obstacles.mark_edits()
        return bool(self._changed)

    def _turn_balls(self) -> None:
        """To the rules a ball has no angle. It is given one to show its spin or a shot's course."""
        scene = self.scene
        for entity, (spin,) in self._spins.items():
            figure = scene.figures.get(entity)
            if figure is None or figure.role != "ball":
                continue
            if bool(figure.rotation) != (abs(spin.speed) >= _LEAST_SPIN):
                scene.put(entity, replace(figure, rotation=None if figure.rotation else Rotation()))
            elif rotation := figure.rotation:
                step = clamp(spin.speed / _SPIN_FOR_A_RADIAN * TICK, -_MOST_TURN, _MOST_TURN)
                rotation.turn_to(rotated((rotation.x, rotation.y), unit(1.0, step)))
        for entity, (_, velocity) in self._shots.items():
            figure = scene.figures.get(entity)
            if figure and (velocity.x or velocity.y):
                x, y = unit(velocity.y, -velocity.x)  # The top of its art leads.
                if figure.rotation:
                    figure.rotation.turn_to((x, y))
                else:
                    scene.put(entity, replace(figure, rotation=Rotation(x, y, x, y)))

    def _cues(self, happened: Iterable[events.Event]) -> list[Cue]:
        cues = []
        counts = dict.fromkeys(CUES.values(), 0)
        for event in happened:
            kind = CUES.get(type(event))
            if kind is None or counts[kind] == _MOST_CUES_OF_A_KIND:
                continue
            figure = self.scene.figures.get(event.entity)
            cue = Cue(kind, event.entity, figure, event.x, event.y)
            if isinstance(event, events.Bounced | events.PaddleHit):
                if kind == "wall" and figure and figure.role not in ("solid", "ball"):
                    continue  # A paddle or a brick has a cue of its own.
                rally = self._flights[event.ball][0].hits if event.ball in self._flights else 0
                cue = cue._replace(normal_x=event.normal_x, normal_y=event.normal_y, rally=rally)
            elif isinstance(event, events.Smashed | events.Dashed):
                sign = 1 if kind == "smash" else -1  # Sparks follow a ball, and trail a paddle.
                cue = cue._replace(normal_x=sign * event.way_x, normal_y=sign * event.way_y)
            counts[kind] += 1
            cues.append(cue)
        return cues


def _figure(parts: Blueprint) -> Figure | None:
    """None if there is nothing to draw."""
    role = next((role for kind, role in _ROLES.items() if kind in parts), None)
    out_of_play = Ball in parts and Flight not in parts and Countdown not in parts
    if role is None or Position not in parts or out_of_play:
        return None
    sprite, health, shape = parts.get(Sprite), parts.get(Health), Shape()
    meets: Meets = "all"
    if Collider in parts:
        shape = parts[Collider].shape()
        if parts[Collider].meets is not None:
            meets = "some" if parts[Collider].meets else "none"
    elif sprite and sprite.size:
        shape = Shape(abs(sprite.size.x) / 2, abs(sprite.size.y) / 2)
    return Figure(
        role=role,
        position=parts[Position],
        shape=shape,
        moves=Velocity in parts,
        side=parts[Owner].side if Owner in parts else None,
        wear=health.damage / health.hits if health else _RECOVERING_WEAR * (Recovery in parts),
        born=parts[Identity].born,
        sprite=sprite,
        label=parts.get(Label),
        effects=parts.get(Effects),
        # A ball or a shot is turned only for show, which must never reach the match's component.
        rotation=None if Ball in parts or Shot in parts else parts.get(Rotation),
        meets=meets,
    )


def _layout(mode: Mode) -> Layout:
    blueprints = mode.blueprints
    colors = {  # For a side with no paddle.
        each[Owner].side: each[Sprite].color[0]
        for each in reversed(blueprints)
        if Owner in each and Sprite in each and each[Sprite].color
    }
    for seat in reversed(mode.seats.values()):
        sprite = mode.entities[seat.paddle].get(Sprite)
        colors[seat.side] = sprite.color[0] if sprite and sprite.color else None
    looks = {
        id(each[kind]): each[kind]
        for each in blueprints
        for kind in (Sprite, Effects)
        if kind in each
    }
    return Layout(
        title=mode.title,
        court=mode.court,
        sides=tuple(
            Side(side, colors.get(side), mode.ends.get(side, (0.0,))[0]) for side in mode.sides
        ),
        theme=mode.theme,
        backdrop=mode.backdrop,
        effects=mode.effects,
        time_limit=mode.rules.time_limit,
        has_levels=bool(mode.levels),
        shows_lives=any(Lives in each and each[Lives].count > 1 for each in blueprints),
        looks=tuple(looks.values()),
        games=mode.rules.games,
        finish=Finish(
            first_to=mode.rules.first_to or 0,
            win_by=mode.rules.win_by,
            score=_least_amount(blueprints, Points),
            penalty=_least_amount(blueprints, Penalty) if mode.rules.last_standing else 0,
        ),
    )


def _least_amount(blueprints: list[Blueprint], kind: type) -> int:
    amounts = [rule.amount for each in blueprints if kind in each for rule in each[kind].all()]
    return min([amount for amount in amounts if amount > 0], default=0)
