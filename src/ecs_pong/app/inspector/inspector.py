"""Lays the inspector out, and takes its keys and clicks."""

from collections.abc import Callable
from functools import partial
from time import perf_counter

from ecs_pong.app.inspector import lists, overlay
from ecs_pong.app.inspector.debugger import Debugger, Field
from ecs_pong.app.inspector.frame_graph import FrameGraph
from ecs_pong.app.inspector.pane import TYPE_SIZE, Pane, PaneLine
from ecs_pong.app.match.presenter import Presenter
from ecs_pong.app.widgets.page import Box, Page
from ecs_pong.ecs.world import Entity
from ecs_pong.session.session import Session
from ecs_pong.sim.command import Command
from ecs_pong.sim.components import Ball
from ecs_pong.sim.game import MATCH
from ecs_pong.sim.units import TICKS_PER_SECOND

_COURT = Box(8, 296, 640, 416)
_REFRESH_SECONDS = 0.1  # Seconds. Numbers that change faster than this cannot be read.
_TYPED = {"minus": "-", "num_subtract": "-", "period": ".", "comma": "."}


class Inspector:
    def __init__(
        self, session: Session, presenter: Presenter, commands: Callable[[], dict[str, Command]]
    ) -> None:
        self.debugger = debugger = Debugger(session, commands, presenter.advance)
        self.selected: Entity = next(iter(session.match.game.query(Ball)), MATCH)
        self._presenter = presenter
        self._graph = FrameGraph(Box(438, 8, 210, 50))
        self._editing: Field | None = None
        self._typed = self._error = ""
        self._since_refresh = _REFRESH_SECONDS
        self._render_microseconds = 0.0
        self._status = ""
        self.entities = Pane("Entities", Box(660, 520, 292, 192))
        self.components = Pane("Components: click a number to edit", Box(660, 8, 292, 508))
        self.systems = Pane("Systems: microseconds", Box(8, 8, 205, 226))
        self.more_systems = Pane("(click to switch off)", Box(221, 8, 205, 226))
        self.events = Pane("Events", Box(438, 80, 210, 154))
        self._panes = self.entities, self.components, self.systems, self.more_systems, self.events
        self._buttons: dict[str, tuple[str, Callable[[], None]]] = {
            "f4": ("back 1 s", partial(self._step_back, TICKS_PER_SECOND)),
            "f5": ("back 1 tick", partial(self._step_back, 1)),
            "f6": ("hold / run", self._hold_or_run),
            "f7": ("one system", self._step_system),
            "f8": ("one tick", debugger.step_tick),
        }

    def run(self, ticks: int, seconds: float) -> None:
        self._graph.seconds.append(seconds)
        self._since_refresh += seconds
        if not (self.debugger.held or self._editing):
            for _ in range(ticks):
                self.debugger.run_tick()

    def close(self) -> None:
        """Leave the match whole: no tick half done, and no system off."""
        if self.debugger.next_system:
            self.debugger.run_tick()
        self.debugger.match.schedule.switched_off = frozenset()

    def on_key(self, name: str) -> bool:
        """Whether the key was the inspector's."""
        self._since_refresh = _REFRESH_SECONDS
        if name in self._buttons:
            self._editing = None
            self._buttons[name][1]()
        elif self._editing:
            self._type(self._editing, name)
        else:
            return False
        return True

    def on_click(self, place: complex) -> None:
        self._since_refresh, self._editing = _REFRESH_SECONDS, None
        for index, (_, press) in enumerate(self._buttons.values()):
            if _button_box(index).contains(place):
                press()
        for pane in self._panes:
            pane.click(place)
        if _COURT.contains(place):
            court = self.debugger.match.mode.court
            scale = min(_COURT.width / court.width, _COURT.height / court.height)
            on_court = (place - _COURT.centre) / scale + complex(court.width, court.height) / 2
            if entity := overlay.entity_at(self.debugger, on_court, slack=8 / scale):
                self._select(entity)
                self.entities.first = self._listed().index(entity) - 4

    def on_scroll(self, place: complex, rows: int) -> None:
        self._since_refresh = _REFRESH_SECONDS
        for pane in self._panes:
            pane.first += 3 * rows * pane.box.contains(place)

    def draw(self, page: Page) -> None:
        debugger, court = self.debugger, self.debugger.match.mode.court
        if self._since_refresh >= _REFRESH_SECONDS:
            self._since_refresh = 0.0
            self._refresh()
        render, area = self._presenter.render, page.pixels_of(_COURT)
        began = perf_counter()
        render.process(area, 1.0, show_result=True)  # Not interpolated, so the overlay fits.
        self._render_microseconds = (perf_counter() - began) * 1e6
        with page.graphics.canvas.layer(render.viewport(area), court.width, court.height):
            overlay.draw_overlay(page.graphics.canvas, debugger, self.selected)
        with page.drawing():
            page.card(_COURT.inset(-1, -1), "quiet", 0.4, corner=0, line=1)
            self._draw_controls(page)
            self._graph.draw(page)
            for pane in self._panes:
                pane.draw(page)

    def _listed(self) -> list[Entity]:
        """Scenery, which is numbered below zero, goes last."""
        return sorted(self.debugger.match.game.entities(), key=lambda entity: entity < 0)

    def _refresh(self) -> None:
        debugger, selected = self.debugger, self.selected
        self.entities.title = f"Entities: {len(debugger.match.game)}"
        self.entities.lines = [
            lists.entity_line(debugger, entity, selected, self._select)
            for entity in self.entities.in_view(self._listed())
        ]
        components = lists.component_lines(
            debugger, selected, self._edit, self._editing, self._typed
        )
        self.components.lines = self.components.in_view([*components])
        render = PaneLine("     Render", f"{self._render_microseconds:.0f}")
        systems = [*lists.system_lines(debugger), render]
        self.systems.lines = systems[: self.systems.fitting]
        self.more_systems.lines = self.more_systems.in_view(systems[self.systems.fitting :])
        self.events.lines = self.events.in_view([*lists.event_lines(debugger)])
        self._status = lists.status(debugger)
        if field := self._editing:
            self._status = f"{field.kind.__name__}.{field.name} = {self._typed}_  {self._error}"

    def _draw_controls(self, page: Page) -> None:
        for index, (key, (label, _)) in enumerate(self._buttons.items()):
            box = _button_box(index)
            page.box(box, "accent", 0.2)
            page.write(f"{key.upper()} {label}", box.centre, TYPE_SIZE, font="plain")
        page.write(self._status, complex(8, 250), TYPE_SIZE, "accent", "left", 640, "mono")
        keys = {"collider": overlay.COLLIDER, "velocity": overlay.VELOCITY}
        keys |= {"normal": overlay.NORMAL, "AI path": overlay.FORECAST}
        for index, (word, paint) in enumerate(() if self._editing else keys.items()):
            page.graphics.text_renderer.write(
                word, complex(436 + 62 * index, 250), TYPE_SIZE, paint, "plain"
            )

    def _select(self, entity: Entity) -> None:
        self.selected, self.components.first = entity, 0

    def _edit(self, field: Field) -> None:
        self._editing, self._typed, self._error = field, "", "(Enter sets it, Esc does not)"

    def _type(self, field: Field, name: str) -> None:
        if name in ("enter", "num_enter"):
            self._error = self.debugger.edit(field, self._typed)
            self._editing = field if self._error else None
        elif name == "escape":
            self._editing = None
        elif name == "backspace":
            self._typed = self._typed[:-1]
        elif (character := _TYPED.get(name, name.removeprefix("num_"))) in set("0123456789-."):
            self._typed = (self._typed + character)[:12]

    def _step_system(self) -> None:
        self.debugger.step_system()
        if system := self.debugger.next_system:
            index = self.debugger.match.schedule.systems.index(system)
            self.more_systems.scroll_to(index - self.systems.fitting)

    def _hold_or_run(self) -> None:
        self.debugger.held = not self.debugger.held

    def _step_back(self, ticks: int) -> None:
        self.debugger.step_back(ticks)
        self._presenter.reset()


def _button_box(index: int) -> Box:
    return Box(8 + 129 * index, 264, 124, 24)
