"""Explosions, sparks, recoil, shake and flash.

Each is a function of its age alone, so it is the same at any frame rate and freezes with time.
"""

import cmath
from collections import deque
from dataclasses import dataclass
from math import pi, sin
from random import Random

from ecs_pong.scene.scene import Cue, Scene
from ecs_pong.sim.components.looks import Effect
from ecs_pong.view.court.animation import Clip
from ecs_pong.view.court.painter import Painter
from ecs_pong.view.gl.colors import WHITE, Rgb, rgb, rgba
from ecs_pong.view.gl.geometry import corners, flipped

FLASH_GAP = 0.5
"""Seconds. Nothing flashes, shakes or explodes on a large scale more often than this."""

_DEFAULT_SECONDS = 0.45
_RECOIL_SECONDS = 0.22
_MAX_BURSTS = 24
_REFERENCE_SIDE = 480  # Effects are sized for a court whose short side is this long.


@dataclass(slots=True)
class Burst:
    """The effects of one cue."""

    start: float
    seconds: float
    entity: int
    place: complex
    color: Rgb
    clip: Clip | None
    tint: bool  # The theme's clips are white, and take `color`. An artist's keep their own.
    scale: complex  # Across and up. A negative part mirrors the clip.
    sparks: list[complex]  # Where each will end up, from `place`.
    recoil: complex
    squash: complex  # Along the normal, and as long as the share that is lost.
    shake: float
    flash: float

    def share_left(self, now: float) -> float:
        """Of its time, from 1 down to 0."""
        return min(1.0, max(0.0, 1 - (now - self.start) / self.seconds))

    def is_over(self, now: float) -> bool:
        return now - self.start >= max(self.seconds, self.clip.length if self.clip else 0.0)


class EffectPlayer:
    def __init__(self, painter: Painter, scene: Scene) -> None:
        self._painter, self._styles = painter, painter.styles
        self._scene = scene
        self._unit = min(scene.layout.court.width, scene.layout.court.height) / _REFERENCE_SIDE
        self._random = Random(0)  # The view's own, so that drawing never disturbs the match.
        self._last_big = -FLASH_GAP
        self.bursts: deque[Burst] = deque(maxlen=_MAX_BURSTS)

    def advance(self, now: float, crowded: bool) -> None:
        """Call once a tick."""
        self.bursts = deque((each for each in self.bursts if not each.is_over(now)), _MAX_BURSTS)
        for cue in self._scene.cues:
            self._start(cue, now, crowded)

    def recoils(self, now: float) -> dict[int, complex]:
        return {
            burst.entity: burst.recoil * sin(pi * (age / _RECOIL_SECONDS) ** 0.5)
            for burst in self.bursts
            if burst.recoil and 0 <= (age := now - burst.start) < _RECOIL_SECONDS
        }

    def squashes(self, now: float) -> dict[int, complex]:
        return {
            burst.entity: burst.squash * sin(pi * (1 - left) ** 0.5)
            for burst in self.bursts
            if burst.squash and (left := burst.share_left(now))
        }

    def shake(self, now: float) -> complex:
        return sum(
            burst.shake * burst.share_left(now) ** 2 * complex(sin(now * 71), sin(now * 53 + 1))
            for burst in self.bursts
            if burst.shake
        )

    def flashed(self, background: Rgb, now: float) -> Rgb:
        """The background with any flash added, which is cheaper than an overlay."""
        for burst in self.bursts:
            if burst.flash:
                light = rgba(burst.color, burst.flash * burst.share_left(now) ** 3)
                red, green, blue = (min(255, background[at] + light[at]) for at in range(3))
                background = red, green, blue
        return background

    def draw(self, now: float) -> None:
        canvas, pictures = self._painter.canvas, self._painter.pictures
        for burst in self.bursts:
            if burst.clip and now - burst.start < burst.clip.length:
                picture = pictures[burst.clip.frame_at(now - burst.start)]
                size = picture.width * burst.scale.real, picture.height * burst.scale.imag
                quad = corners(burst.place, *size, pivot=picture.pivot)
                canvas.draw(picture, quad, rgba(burst.color if burst.tint else WHITE))
        pixels = 4 * self._unit * canvas.pixels_per_unit
        spark = self._painter.picture("spark").texture(4 * pixels, pixels)
        for burst in self.bursts:
            if burst.sparks and (left := burst.share_left(now)):
                head = 1 - left**3
                tail = max(0.0, head - 0.22 * left - 0.02)
                tint = rgba(burst.color, min(1.0, 1.6 * left), glow=True)
                for way in burst.sparks:
                    ends = burst.place + way * tail, burst.place + way * head
                    canvas.line(*ends, 4 * self._unit, tint, spark)

    def _start(self, cue: Cue, now: float, crowded: bool) -> None:
        effect = self._styles.effect(cue)
        is_big = bool(effect.flash or effect.shake)
        if is_big and now - self._last_big < FLASH_GAP:
            effect = Effect(sparks=effect.sparks)
        elif is_big:
            self._last_big = now
        elif crowded:  # With a thousand balls, a few sparks for each are enough.
            effect = Effect(sparks=min(effect.sparks or 0, 3)) if cue.kind != "wall" else Effect()
        clip = self._styles.clip(effect, "once") if effect.scale != 0 else None
        if not (clip or effect.sparks or effect.recoil or effect.squash or is_big):
            return
        normal = complex(cue.normal_x, cue.normal_y)
        accent, moves = rgb(self._styles.style.colors.accent), self._styles.allows_motion
        self.bursts.append(
            Burst(
                start=now,
                seconds=effect.seconds or _DEFAULT_SECONDS,
                entity=cue.entity,
                place=complex(cue.x, cue.y),
                color=self._styles.color(cue.figure, cue.entity) if cue.figure else accent,
                clip=clip,
                tint=not effect.frames,
                scale=flipped(1 + 1j, effect.flip) * (effect.scale or 1.0) * self._unit,
                sparks=[self._spark(normal, is_big) for _ in range(effect.sparks or 0)],
                recoil=-normal * (effect.recoil or 0.0) * self._unit,
                squash=normal * (effect.squash or 0.0) if moves else 0,
                shake=(effect.shake or 0.0) * self._unit if moves else 0.0,
                flash=(effect.flash or 0.0) if moves else 0.0,
            )
        )

    def _spark(self, normal: complex, is_big: bool) -> complex:
        """Sparks fly away from a surface, or all ways if there is none."""
        fan = self._random.uniform(-1, 1) * (1.3 if normal else pi)
        distance = self._random.uniform(0.25, 1) * (230 if is_big else 62) * self._unit
        return cmath.rect(distance, fan) * (normal or 1)
