"""Chooses each thing's art, colour and effects: the mode's own, or else the theme's."""

from collections.abc import Iterator
from dataclasses import fields, replace

from ecs_pong.modes.media.sheets import FrameSequence
from ecs_pong.modes.theme import NEEDED_CLIPS, Theme
from ecs_pong.sim.components import Effects, Sprite
from ecs_pong.sim.components.looks import Art, Effect, Frame, Part, Play
from ecs_pong.sim.scene import Cue, Figure, Stage
from ecs_pong.view.animation import Clip
from ecs_pong.view.colors import Rgb, rgb

BACK_TO_FRONT = ("marking", "goal", "portal", "solid", "brick", "pickup", "paddle", "ball")
ITEM_ROLES = ("brick", "portal", "pickup")

_NO_EFFECT = Effect()


class StyleResolver:
    def __init__(self, theme: Theme, stage: Stage) -> None:
        self.style = theme.style
        self._sheet = theme.sheet
        self._stage = stage
        self._item_kinds: dict[str, int] = {}
        self._effects: dict[tuple[str, int], tuple[Effects | None, Effect]] = {}

    def clip(self, art: Art, play: Play | None = None) -> Clip | None:
        """`play` is used unless the art itself says otherwise."""
        sequence = FrameSequence(art.frames) if art.frames else None
        if art.clip and not sequence:
            sequence = self._sheet.clip(art.clip)
        if sequence is None:
            return None
        frames = sequence.frames
        if art.pixelated is not None:
            frames = tuple(replace(frame, pixelated=art.pixelated) for frame in frames)
        return Clip(frames, art.play or play or sequence.play)

    def frame(self, name: str) -> Frame:
        """The first frame of a clip that every theme has, such as a digit."""
        return (self._sheet.clip(name) or self._sheet.everything).frames[0]

    def sprite(self, figure: Figure, crowded: bool) -> Sprite:
        """What to draw for a figure, with all of its art in `parts`."""
        sprite = figure.sprite or Sprite()
        if own := self._parts_of(sprite):
            return Sprite(parts=own, flip=sprite.flip)
        shape = "circle" if figure.shape.radius else "box"
        wanted = [sprite.look or "", f"{figure.role}_{shape}", figure.role]
        if figure.role == "ball" and crowded:
            wanted.insert(1, "crowd")
        elif figure.role == "solid" and self.is_off_court(figure):
            wanted.insert(1, "edge")
        if figure.role != "marking" or any(figure.shape.extent()):
            wanted.append(shape)
        look = self.look(next((name for name in wanted if name in self.style.looks), ""))
        return replace(look, flip=sprite.flip or look.flip)

    def is_off_court(self, figure: Figure) -> bool:
        """Whether it is a box that lies just beyond an edge, as a wall does."""
        (half_width, half_height), court = figure.shape.extent(), self._stage.court
        across = abs(figure.position.x - court.width / 2) - half_width >= court.width / 2
        up = abs(figure.position.y - court.height / 2) - half_height >= court.height / 2
        return not (figure.shape.radius or figure.moves) and (across or up)

    def look(self, name: str) -> Sprite:
        """One of the theme's, with all of its art in `parts`. An unknown name gives none."""
        looks = self.style.looks
        look = looks.get(name, Sprite())
        parts = self._parts_of(look) or self._parts_of(looks.get(look.look or "", Sprite()))
        return Sprite(parts=parts, flip=look.flip)

    def color(self, figure: Figure, entity: int) -> Rgb:
        colors = self.style.colors
        own = figure.sprite.color if figure.sprite else ()
        if own and self.style.mode_colors:
            return rgb(own[entity % len(own)])
        if figure.role == "ball":
            return rgb(colors.ball)
        if figure.side and figure.role in ("paddle", "goal", "marking"):
            return self.side_color(figure.side)
        if figure.role in ITEM_ROLES:
            kind = self._item_kinds.setdefault(
                own[0] if own else figure.role, len(self._item_kinds)
            )
            return rgb(colors.item[kind % len(colors.item)])
        return rgb(colors.marking if figure.role == "marking" else colors.solid)

    def side_color(self, name: str | None) -> Rgb:
        paddles = self.style.colors.paddles
        for index, side in enumerate(self._stage.sides):
            if side.name == name:
                own = side.color if self.style.mode_colors else None
                return rgb(own or paddles[index % len(paddles)])
        return rgb(self.style.colors.text)

    def effect(self, cue: Cue) -> Effect:
        """The theme's effect, overridden by the mode's, and then by the entity's own."""
        own = cue.figure.effects if cue.figure else None
        if (cue.kind, id(own)) not in self._effects:
            effect = _NO_EFFECT
            for layer in (self.style.effects, self._stage.effects, own):
                effect = _overlaid(effect, getattr(layer, cue.kind, None) or _NO_EFFECT)
            self._effects[cue.kind, id(own)] = (
                own,
                effect,
            )  # Keeps `own` alive, so its id is unique.
        return self._effects[cue.kind, id(own)][1]

    def all_effects(self) -> Iterator[Effect]:
        for look in (self.style.effects, self._stage.effects, *self._stage.looks):
            if isinstance(look, Effects):
                yield from filter(None, (getattr(look, kind.name) for kind in fields(look)))

    def all_frames(self) -> Iterator[Frame]:
        """Every frame that this match could show."""
        sprites = [look for look in self._stage.looks if isinstance(look, Sprite)]
        arts: list[Art] = [*self.all_effects()]
        for sprite in (*sprites, *self.style.looks.values()):
            arts += self._parts_of(sprite)
        for clip in filter(None, map(self.clip, arts)):
            yield from clip.frames
        yield from map(self.frame, NEEDED_CLIPS)

    def _parts_of(self, sprite: Sprite) -> tuple[Part, ...]:
        whole = Part(
            clip=sprite.clip,
            frames=sprite.frames,
            play=sprite.play,
            scale=sprite.scale,
            tint=sprite.tint or not sprite.frames,
        )
        return tuple(
            part if part.pixelated is not None else replace(part, pixelated=sprite.pixelated)
            for part in sprite.parts or [whole]
            if self.clip(part)
        )


def _overlaid(under: Effect, over: Effect) -> Effect:
    given = {each.name: getattr(over, each.name) for each in fields(over)}
    changes = {name: value for name, value in given.items() if value not in (None, ())}
    if over.frames or over.clip:
        changes |= {each.name: given[each.name] for each in fields(Art)}
    return replace(under, **changes)
