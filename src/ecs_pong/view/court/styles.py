"""Chooses each thing's art, colour and effects: the mode's own, or else the theme's."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, fields, replace

from ecs_pong.modes.media.sheets import FrameSequence
from ecs_pong.modes.theme import NEEDED_CLIPS, Theme
from ecs_pong.scene.result_text import side_title
from ecs_pong.scene.scene import Cue, Figure, Layout
from ecs_pong.sim.components import Effects, Sprite
from ecs_pong.sim.components.looks import Art, Effect, Frame, Part, Play
from ecs_pong.view.court.animation import Clip
from ecs_pong.view.gl.colors import Rgb, rgb

BACK_TO_FRONT = ("marking", "goal", "portal", "solid", "brick", "pickup", "shot", "paddle", "ball")
ITEM_ROLES = ("brick", "portal", "pickup")

_ALWAYS_LOADED = (
    *BACK_TO_FRONT,
    *("box", "circle", "rounded", "hollow", "gate", "waiting"),
    *("crowd", "edge", "cracks", "spin", "heat", "smashed", "logo"),
)
_NO_EFFECT = Effect()
_PLAIN_RIM = Sprite(parts=(Part(clip="trail", fit="outline", height=4, tint=True),))


def depth_of(figure: Figure) -> int:
    """A place in BACK_TO_FRONT. Play goes on within a hollow thing, so that is at the back."""
    return 0 if figure.shape.is_hollow else BACK_TO_FRONT.index(figure.role)


def is_item(figure: Figure) -> bool:
    """Whether a theme gives each kind of it a colour, as players must tell the kinds apart."""
    is_filter = figure.role == "solid" and figure.meets == "some"
    return (figure.role in ITEM_ROLES or is_filter) and not takes_side_color(figure)


def takes_side_color(figure: Figure) -> bool:
    is_plain_brick = figure.role == "brick" and not (figure.sprite and figure.sprite.color)
    roles = "paddle", "goal", "marking", "shot"
    return bool(figure.side) and (figure.role in roles or is_plain_brick)


@dataclass(frozen=True)
class SideStyle:
    """What is particular to whoever plays a side."""

    name: str = ""  # On the court, in place of the side's own.
    paddle: str = ""  # One of the theme's looks, for paddles that the mode gives no art.
    trail: tuple[Rgb, ...] = ()  # Colours, head first, for a ball that this side hit last.


_DEFAULT_SIDE = SideStyle()


class StyleResolver:
    def __init__(
        self,
        theme: Theme,
        layout: Layout,
        sides: Mapping[str, SideStyle] | None = None,
        allows_motion: bool = True,
    ) -> None:
        self.style = theme.style
        self.allows_motion = allows_motion
        self._sides = sides or {}
        self._sheet = theme.sheet
        self._layout = layout
        has_own = layout.backdrop and layout.backdrop in self.style.looks
        self.backdrop = str(layout.backdrop) if has_own else "backdrop"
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
        look = Sprite(parts=self._parts_of(sprite))
        if not look.parts:
            look = self._theme_look(figure, crowded)
        parts = list(look.parts)
        if figure.wear and not figure.shape.is_hollow:
            strength = min(1.0, 0.35 + figure.wear)
            parts += [replace(part, opacity=strength) for part in self.look("cracks").parts]
        if figure.role == "ball" and figure.rotation:
            parts += self.look("spin").parts
        fitted = tuple(_fitted(part, figure) for part in parts)
        scale = _scale_of_whole(sprite) * look.scale
        return Sprite(parts=fitted * bool(sprite.scale), flip=sprite.flip or look.flip, scale=scale)

    def _theme_look(self, figure: Figure, crowded: bool) -> Sprite:
        role, shape, looks = figure.role, figure.shape, self.style.looks
        named = (figure.sprite and figure.sprite.look) or ""
        if shape.is_hollow:  # Only an outline will do, since anything else would cover the court.
            gate = "gate" if figure.meets == "none" else ""
            for look in map(self.look, (named, gate, f"{role}_hollow", "hollow")):
                if rim := tuple(part for part in look.parts if part.fit == "outline"):
                    return Sprite(parts=rim)
            return _PLAIN_RIM
        forms = ["circle"] if shape.is_circle() else ["rounded", "box"] if shape.radius else ["box"]
        wanted = [f"{named}_{forms[0]}", named]
        if role == "paddle" and figure.meets != "none":
            chosen = self.side_style(figure.side).paddle
            wanted.append(f"{chosen}_{forms[0]}")
            wanted += [] if shape.is_circle() else [chosen]
        if figure.meets == "none" and role in ("paddle", "solid", "brick"):
            wanted.append("waiting" if role == "paddle" else "gate")
            if looks.keys().isdisjoint(wanted):
                return _PLAIN_RIM
        elif role == "ball" and crowded:
            wanted.append("crowd")
        elif role == "solid" and self.is_off_court(figure):
            wanted.append("edge")
        wanted += [*(f"{role}_{form}" for form in forms), role]
        if role != "marking" or any(shape.extent()):
            wanted += forms
        return self.look(next((name for name in wanted if name in looks), ""))

    def is_off_court(self, figure: Figure) -> bool:
        """Whether it is a box that lies just beyond an edge, as a wall does."""
        (half_width, half_height), court = figure.shape.extent(), self._layout.court
        across = abs(figure.position.x - court.width / 2) - half_width >= court.width / 2
        up = abs(figure.position.y - court.height / 2) - half_height >= court.height / 2
        is_fixed_box = not (figure.shape.radius or figure.shape.is_hollow or figure.moves)
        return is_fixed_box and (across or up)

    def look(self, name: str) -> Sprite:
        """One of the theme's, with all of its art in `parts`. An unknown name gives none."""
        looks = self.style.looks
        look = looks.get(name, Sprite())
        parts = self._parts_of(look) or self._parts_of(looks.get(look.look or "", Sprite()))
        return Sprite(parts=parts, flip=look.flip, scale=_scale_of_whole(look))

    def color(self, figure: Figure, entity: int) -> Rgb:
        colors = self.style.colors
        own = figure.sprite.color if figure.sprite else ()
        if own and self.style.mode_colors:
            return rgb(own[entity % len(own)])
        if figure.role == "ball":
            return rgb(colors.ball)
        if takes_side_color(figure):
            return self.side_color(figure.side)
        if figure.role == "shot":
            return rgb(colors.accent)
        if is_item(figure):
            kind = self._item_kinds.setdefault(
                own[0] if own else figure.role, len(self._item_kinds)
            )
            names = [side.name for side in self._layout.sides]
            if figure.side in names:  # The order of first sight would change with a seek.
                kind = names.index(figure.side)
            return rgb(colors.item[kind % len(colors.item)])
        return rgb(colors.marking if figure.role == "marking" else colors.solid)

    def side_style(self, side: str | None) -> SideStyle:
        return self._sides.get(side or "", _DEFAULT_SIDE)

    def side_name(self, side: str) -> str:
        return self.side_style(side).name or side_title(side)

    def side_color(self, name: str | None) -> Rgb:
        paddles = self.style.colors.paddles
        for index, side in enumerate(self._layout.sides):
            if side.name == name:
                own = side.color if self.style.mode_colors else None
                return rgb(own or paddles[index % len(paddles)])
        return rgb(self.style.colors.text)

    def text_color(self, side: str | None) -> Rgb:
        """A side's colour, made more like that of text if it is too near the background's."""
        color, colors = self.side_color(side), self.style.colors
        if max(abs(a - b) for a, b in zip(color, rgb(colors.background), strict=True)) >= 128:
            return color
        red, green, blue = ((2 * a + b) // 3 for a, b in zip(color, rgb(colors.text), strict=True))
        return red, green, blue

    def effect(self, cue: Cue) -> Effect:
        """The theme's effect, overridden by the mode's, and then by the entity's own."""
        own = cue.figure.effects if cue.figure else None
        if (cue.kind, id(own)) not in self._effects:
            effect = _NO_EFFECT
            for layer in (self.style.effects, self._layout.effects, own):
                effect = _overlaid(effect, getattr(layer, cue.kind, None) or _NO_EFFECT)
            # `own` is stored too, so that its id cannot be reused.
            self._effects[cue.kind, id(own)] = own, effect
        return self._effects[cue.kind, id(own)][1]

    def all_effects(self) -> Iterator[Effect]:
        for look in (self.style.effects, self._layout.effects, *self._layout.looks):
            if isinstance(look, Effects):
                yield from filter(None, (getattr(look, kind.name) for kind in fields(look)))

    def all_frames(self) -> Iterator[Frame]:
        """Every frame that this match could show."""
        sprites = [look for look in self._layout.looks if isinstance(look, Sprite)]
        arts: list[Art] = [*self.all_effects()]
        for sprite in sprites:
            arts += self._parts_of(sprite)
        wanted = (*_ALWAYS_LOADED, self.backdrop, *filter(None, (it.look for it in sprites)))
        for name in self.style.looks:
            # A look with an image of its own, such as an arena, is read only if it is wanted.
            parts = self.look(name).parts
            if name.startswith(wanted) or not any(part.frames for part in parts):
                arts += parts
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


def _scale_of_whole(sprite: Sprite) -> float:
    """A lone clip is made into a part, and that takes the scale instead."""
    return 1.0 if (sprite.clip or sprite.frames) and not sprite.parts else sprite.scale


def _fitted(part: Part, figure: Figure) -> Part:
    """A theme's clip that fills a box is cut to round corners, and gets smooth slanted edges."""
    shape = figure.shape
    is_plain = shape.is_circle() or not (shape.radius or shape.axis_y or figure.rotation)
    fills = part == Part(
        clip=part.clip, play=part.play, tint=part.tint, opacity=part.opacity, glow=part.glow
    )
    return replace(part, fit="area") if fills and not is_plain and any(shape.extent()) else part


def _overlaid(under: Effect, over: Effect) -> Effect:
    given = {each.name: getattr(over, each.name) for each in fields(over)}
    changes = {name: value for name, value in given.items() if value not in (None, ())}
    if over.frames or over.clip:
        changes |= {each.name: given[each.name] for each in fields(Art)}
    return replace(under, **changes)
