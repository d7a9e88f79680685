from collections.abc import Callable
from typing import Protocol, cast

from ecs_pong.app.finale import Finale
from ecs_pong.app.gif_saver import GIF_KEY
from ecs_pong.app.menu import Row
from ecs_pong.app.screens.screen import Backdrop, MenuScreen, Navigator
from ecs_pong.app.ui import MIDDLE, Box, Page
from ecs_pong.sim.mode import Court
from ecs_pong.store.scores import TOP
from ecs_pong.view.verdict import final_score, headline


class _FinishedMatch(Protocol):
    finale: Finale


class ResultsScreen(MenuScreen):
    """Its menu waits until the players have stopped pressing the keys that they played with."""

    menu_box = Box(280, 80, 400, 252)
    row_height = 42
    veil = 0.4

    def __init__(self, navigator: Navigator, backdrop: Backdrop) -> None:
        super().__init__(navigator, backdrop)
        navigator.end_match()  # At once: a name can be put right later.
        self._session = session = navigator.session
        self._rank = session.entry.rank if session.entry and session.entry.rank <= TOP else None
        self.overlays: list[Callable[[Page], None]] = []
        """Each draws on the page, over the results."""
        self._finale = cast(_FinishedMatch, backdrop).finale
        self.has_menu = self._finale.is_calm
        if session.is_worth_celebrating:
            self._finale.celebrate()

    @property
    def is_still(self) -> bool:
        return self.has_menu and super().is_still

    def on_update(self, delta_time: float) -> None:
        super().on_update(delta_time)
        if self._finale.is_calm and not self.has_menu:
            self.has_menu = self.window.stale = True

    def draw(self, page: Page) -> None:
        self.backdrop.draw_court()
        page.dim(self.veil)
        self._finale.draw_celebration(page)
        with page.drawing():
            if self.has_menu:
                self.draw_front(page)
            else:
                self.draw_details(page)
            for overlay in self.overlays:
                overlay(page)

    def rows(self) -> list[Row]:
        session = self._session
        rows = [Row("Play again", self._rematch)]
        if self._rank:
            rows.append(self.link(f"Name: {self.profile.settings.name}", "name"))
        if session.recorder:
            rows.append(Row("Watch replay", lambda: self.navigator.watch(session.recording())))
            rows.append(Row("Save replay (V)", session.save_replay))
        if self._finale.can_save_gif:
            rows.append(Row(f"Save as GIF ({GIF_KEY.upper()})", self._finale.save_gif))
        return [*rows, Row("Main menu", self.back)]

    def draw_details(self, page: Page) -> None:
        scene, stats, sides = self._session.scene, self._session.stats, self._session.own_sides
        bottom = self.menu.box_of(len(self.rows()) - 1).bottom - 20
        bottom = bottom if self.has_menu else 336
        page.panel(Box(240, bottom, 480, 640 - bottom))
        title = headline(scene, sides) if scene.board.ending else "Well played"
        page.write(
            title,
            complex(MIDDLE, 582),
            60,
            "accent" if self._session.is_worth_celebrating else "quiet",
            room=440,
        )
        page.write(final_score(scene, sides), complex(MIDDLE, 512), 38, room=440)
        facts = {
            "Longest rally": f"{stats.longest_rally} hit{'s' * (stats.longest_rally != 1)}",
            "Fastest ball": _as_a_crossing(stats.top_speed, scene.stage.court),
        }
        for index, (fact, value) in enumerate(facts.items()):
            page.write(fact, complex(300, 450 - 34 * index), 22, "quiet", "left")
            page.write(value, complex(660, 450 - 34 * index), 22, "text", "right", 210)
        if rank := self._rank:
            news = "New record!" if rank == 1 else f"Number {rank} in the high scores"
            page.write(news, complex(MIDDLE, 364), 26, "accent", room=440)

    def back(self) -> None:
        self.navigator.title()

    def on_key(self, name: str) -> None:
        if name == GIF_KEY:
            self._finale.save_gif()
        elif name == "escape":
            self.back()
        elif not self.has_menu:
            self._finale.note_press()
        elif name == "r":
            self._rematch()
        elif name == "v":
            self._session.save_replay()
        else:
            super().on_key(name)

    def on_intent(self, intent: str) -> None:
        if self.has_menu:
            super().on_intent(intent)
        else:
            self._finale.note_press()

    def on_pointer(self, place: complex, clicked: bool) -> None:
        if self.has_menu:
            super().on_pointer(place, clicked)
        elif clicked:
            self._finale.note_press()

    def _rematch(self) -> None:
        self.navigator.play(self._session.plan)


def _as_a_crossing(speed: float, court: Court) -> str:
    return f"end to end in {max(court.width, court.height) / speed:.1f} s" if speed >= 1 else "-"
