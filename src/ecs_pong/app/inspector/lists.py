"""The inspector's lists, as lines of text."""

from collections.abc import Callable, Iterator
from dataclasses import fields, is_dataclass
from functools import partial

from ecs_pong.app.inspector.debugger import Debugger, Field
from ecs_pong.app.inspector.pane import PaneLine
from ecs_pong.ecs.declare import LOOKS
from ecs_pong.ecs.values import field_names
from ecs_pong.ecs.world import Entity
from ecs_pong.sim.components import Identity, Position, Rule, Velocity


def status(debugger: Debugger) -> str:
    state = "held" if debugger.held else "running"
    if debugger.next_system:
        state = f"next: {debugger.next_system.title()}"
    elif debugger.match.finished:
        state = "over (Esc leaves)"
    return f"Tick {debugger.match.tick}, {state}" + ", no high score" * debugger.session.tampered


def brief(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.2f}".rstrip("0").rstrip(".")
    if isinstance(value, tuple | list):
        return f"[{', '.join(map(brief, value[:8]))}]"
    if isinstance(value, type):
        return value.__name__
    if is_dataclass(value):
        return " ".join(f"{each.name}={brief(getattr(value, each.name))}" for each in fields(value))
    return str(value)


def entity_line(
    debugger: Debugger, entity: Entity, selected: Entity, select: Callable[[Entity], None]
) -> PaneLine:
    identity = debugger.match.game.get(entity, Identity)
    changed = any(field.entity == entity for field in debugger.changed)
    color = "accent" if entity == selected else "text"
    text = f"{'>' if entity == selected else ' '}{entity:>4} {identity.name if identity else ''}"
    return PaneLine(text, "changed" * changed, color, changed, partial(select, entity))


def component_lines(
    debugger: Debugger,
    entity: Entity,
    edit: Callable[[Field], None],
    editing: Field | None,
    typed: str,
) -> Iterator[PaneLine]:
    game = debugger.match.game
    parts = game.components(entity).values()
    for part in sorted(parts, key=lambda part: not isinstance(part, Position | Velocity)):
        kind: type = type(part)
        if kind is Identity:
            continue
        yield PaneLine(kind.__name__, "drawn only" if kind in LOOKS else "", "accent")
        for name in () if kind in LOOKS else field_names(kind):
            field = Field(entity, kind, name)
            if _is_unset(part, name) and field not in debugger.changed:
                continue
            click = partial(edit, field) if debugger.is_editable(field) else None
            value, color = brief(getattr(part, name))[:26], "text" if click else "quiet"
            marked = field in debugger.changed or field == editing
            yield PaneLine(
                f"  {name}", f"{typed}_" if field == editing else value, color, marked, click
            )
        for number, rule in enumerate(part.others if isinstance(part, Rule) else (), start=2):
            yield PaneLine(f"{kind.__name__} {number}", color="accent")
            for name in field_names(kind):
                if not _is_unset(rule, name):
                    yield PaneLine(f"  {name}", brief(getattr(rule, name))[:26], "quiet")


def _is_unset(part: object, name: str) -> bool:
    """An empty `meets` means something. A rule's `others` get rows of their own."""
    value = getattr(part, name)
    if isinstance(part, Rule) and name == "others":
        return True
    return value is None or (value == () and name != "meets")


def system_lines(debugger: Debugger) -> Iterator[PaneLine]:
    schedule = debugger.match.schedule
    for system in schedule.systems:
        is_off, is_next = system in schedule.switched_off, system is debugger.next_system
        took = debugger.microseconds.get(system)
        timing = "off" if is_off else "idle" if took is None else f"{took:.1f}"
        text = f"{'>' if is_next else ' '}[{' ' if is_off else 'x'}] {system.title()}"
        color = "quiet" if is_off or took is None else "text"
        yield PaneLine(text, timing, color, is_next, partial(debugger.toggle, system))


def event_lines(debugger: Debugger) -> Iterator[PaneLine]:
    """Newest first. This tick's are bright."""
    for tick, event in reversed(debugger.recent_events):
        identity = debugger.match.game.get(event.entity, Identity)
        text = f"{tick} {type(event).__name__} {identity.name if identity else event.entity}"
        yield PaneLine(text, color="accent" if tick == debugger.match.tick else "quiet")
