from ecs_pong.app.menu import Row
from ecs_pong.app.screens.screen import Backdrop, MenuScreen, Navigator
from ecs_pong.app.ui import MIDDLE, Box, Page
from ecs_pong.store.scores import TOP
from ecs_pong.view.verdict import final_score, headline


class ResultsScreen(MenuScreen):
    menu_box = Box(280, 96, 400, 230)
    row_height = 46
    veil = 0.4

    def __init__(self, navigator: Navigator, backdrop: Backdrop) -> None:
        super().__init__(navigator, backdrop)
        navigator.end_match()  # At once: a name can be put right later.
        self._session = session = navigator.session
        self._rank = session.entry.rank if session.entry and session.entry.rank <= TOP else None

    def rows(self) -> list[Row]:
        session = self._session
        rows = [Row("Play again", self._rematch)]
        if self._rank:
            rows.append(self.link(f"Name: {self.profile.settings.name}", "name"))
        if session.recorder:
            rows.append(Row("Watch replay", lambda: self.navigator.watch(session.recording())))
            rows.append(Row("Save replay (V)", session.save_replay))
        return [*rows, Row("Main menu", self.back)]

    def draw_details(self, page: Page) -> None:
        scene, stats, sides = self._session.scene, self._session.stats, self._session.own_sides
        bottom = self.menu.box_of(len(self.rows()) - 1).bottom - 20
        page.panel(Box(240, bottom, 480, 640 - bottom))
        title = headline(scene, sides) if scene.board.ending else "Well played"
        page.write(title, complex(MIDDLE, 582), 60, "accent", room=440)
        page.write(final_score(scene, sides), complex(MIDDLE, 512), 38, room=440)
        facts = {
            "Longest rally": f"{stats.longest_rally} hit{'s' * (stats.longest_rally != 1)}",
            "Fastest ball": f"{stats.top_speed:.0f} units/s",
        }
        for index, (fact, value) in enumerate(facts.items()):
            page.write(fact, complex(300, 450 - 34 * index), 22, "quiet", "left")
            page.write(value, complex(660, 450 - 34 * index), 22, "text", "right")
        if rank := self._rank:
            news = "New record!" if rank == 1 else f"Number {rank} in the high scores"
            page.write(news, complex(MIDDLE, 364), 26, "accent", room=440)

    def back(self) -> None:
        self.navigator.title()

    def on_key(self, name: str) -> None:
        if name == "r":
            self._rematch()
        elif name == "v":
            self._session.save_replay()
        else:
            super().on_key(name)

    def _rematch(self) -> None:
        self.navigator.play(self._session.plan)
