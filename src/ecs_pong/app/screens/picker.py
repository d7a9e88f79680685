from collections.abc import Callable
from functools import partial
from pathlib import Path

from arcade.gl import Texture2D

from ecs_pong.app.match.demo import Demo
from ecs_pong.app.screens.screen import Backdrop, MenuScreen, Navigator
from ecs_pong.app.widgets.grid import CardGrid
from ecs_pong.app.widgets.menu import Row
from ecs_pong.app.widgets.page import Box, Page
from ecs_pong.modes import ModeError, folders, load_mode
from ecs_pong.sim.mode import Mode
from ecs_pong.view.gl.geometry import corners

_CARDS = Box(24, 52, 630, 564)
_PREVIEW = Box(682, 400, 248, 186)
_CAPTION = Box(676, 196, 260, 150)
_BACK = Box(676, 56, 260, 44)
_THUMBNAIL = Box(0, 0, 110, 70)


class PickerScreen(MenuScreen):
    """Every mode, the user's own too, with a live preview of the one in focus."""

    heading = "Modes"
    menu: CardGrid

    def __init__(
        self,
        navigator: Navigator,
        backdrop: Backdrop,
        on_chosen: Callable[[Backdrop], None] | None = None,
    ) -> None:
        super().__init__(navigator, backdrop)
        self.on_chosen = on_chosen or partial(navigator.open, "setup")
        groups = folders.grouped_modes()
        self._paths = [path for paths in groups.values() for path in paths]
        self._modes: dict[int, Mode | ModeError] = {}  # Each is loaded when it comes into view.
        self._rows = [Row(folders.name_of(path), self._choose) for path in self._paths]
        self._rows.append(Row("Back", self.back))
        self._preview: Demo | None = None
        self._thumbnails: dict[int, Texture2D] = {}
        tables = reversed(self.profile.scores.tables().items())
        # By mode, under the rules that it was last played by.
        self._best = {rules.mode: (rules, results[0]) for rules, results in tables}
        sizes = {group: len(paths) for group, paths in groups.items()}
        self.menu = CardGrid(self.rows, sizes, _CARDS, _BACK)
        names, last = list(map(folders.name_of, self._paths)), self.profile.choices.current.mode
        self.menu.focus(names.index(last) if last in names else 0)

    def rows(self) -> list[Row]:
        for index in self.menu.shown_cards:
            self._mode(index)
        return self._rows

    def on_update(self, delta_time: float) -> None:
        mode = self._in_focus()
        if self._preview and self._preview.mode is mode:
            self._preview.idle(delta_time)
        else:
            self._preview = self._demo(self.menu.index) if mode else None

    def draw(self, page: Page) -> None:
        self._render_thumbnail(page)
        super().draw(page)
        if self._preview:
            self._preview.draw_framed(page, _PREVIEW)

    def draw_front(self, page: Page) -> None:
        page.heading(self.heading)
        rows = self.rows()
        for index in self.menu.shown_cards:
            self._draw_card(page, index, rows[index])
        self.menu.draw_row(page, rows[-1], _BACK, self.menu.index == len(rows) - 1, False)
        self.draw_details(page)
        more = {"\u2193": "Your own modes"} if self.menu.has_more_below else {}
        page.key_hints({"Enter": "Choose", "Esc": "Back"} | more)

    def draw_details(self, page: Page) -> None:
        mode, left, room = self._in_focus(), _CAPTION.left, _CAPTION.width
        if not isinstance(mode, Mode):
            where = f"Modes of your own appear here if they are in\n{folders.data_folder()}/modes"
            text = str(mode or f"{where}\n\nTo install a pack, drop it on this window.")
            page.paragraph(text, Box(left, 110, room, 480), 17)
            return
        page.write(mode.title, complex(left, 368), 28, "accent", "left", room)
        page.paragraph(mode.description, _CAPTION, 18)
        if mode.name in self._best:
            rules, best = self._best[mode.name]
            page.write(f"{best.name}: {best.score}", complex(left, 176), 20, "accent", "left", room)
            page.paragraph(f"Best in {rules.caption}", Box(left, 104, room, 58), 14, "quiet")

    def _draw_card(self, page: Page, index: int, row: Row) -> None:
        box, is_focused = self.menu.box_of(index).inset(4, 2), index == self.menu.index
        top, x, room = box.bottom + box.height, box.centre.real, box.width - 10
        if heading := self.menu.headings.get(index):
            page.write(heading.upper(), complex(box.left + 2, top + 12), 14, "quiet", "left")
        page.card(box, *(("accent", 1.0) if is_focused else ("quiet", 0.16)), 8)
        if texture := self._thumbnails.get(index):
            outline = corners(complex(x, top - 39), _THUMBNAIL.width, -_THUMBNAIL.height)
            page.graphics.canvas.draw_texture(texture, outline, (255, 255, 255, 255))
        name, best = ("background", "background") if is_focused else ("text", "accent")
        y = box.bottom + (27 if row.value else 19)
        page.write(row.label, complex(x, y), 15, name, room=room)
        page.write(row.value or "", complex(x, y - 16), 12, best, room=room)

    def _render_thumbnail(self, page: Page) -> None:
        """One a frame, so that the screen opens at once."""
        for index in self.menu.shown_cards:
            if index not in self._thumbnails and (demo := self._demo(index)):
                _, _, width, height = page.pixels_of(_THUMBNAIL)
                self._thumbnails[index] = demo.thumbnail(2 * max(width, 110), 2 * max(height, 70))
                return

    def _demo(self, index: int) -> Demo | None:
        mode = self._mode(index)
        try:
            return Demo(self.window, mode) if isinstance(mode, Mode) else None
        except ModeError as error:  # Its art could not be loaded.
            self._set_mode(index, error)
            return None

    def _mode(self, index: int) -> Mode | ModeError:
        if index not in self._modes:
            try:
                self._set_mode(index, load_mode(self._paths[index]))
            except ModeError as error:
                self._set_mode(index, error)
        return self._modes[index]

    def _set_mode(self, index: int, mode: Mode | ModeError) -> None:
        path, self._modes[index] = self._paths[index], mode
        if isinstance(mode, Mode):
            best = f"Best {self._best[mode.name][1].score}" if mode.name in self._best else None
            self._rows[index] = Row(_caption(path, mode), self._choose, best)
        else:
            self._rows[index] = Row(f"{folders.name_of(path)} (broken)")

    def _in_focus(self) -> Mode | ModeError | None:
        return self._mode(self.menu.index) if self.menu.index < len(self._paths) else None

    def _choose(self) -> None:
        self.on_update(0.0)
        if self._preview:
            self.on_chosen(self._preview)


def _caption(path: Path, mode: Mode) -> str:
    """A user's mode may have inherited its title, so its file's name is shown too."""
    is_clear = folders.is_shipped(path) or mode.title.casefold() == mode.name.casefold()
    return mode.title if is_clear else f"{mode.title} ({mode.name})"
