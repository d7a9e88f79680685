from collections.abc import Callable

from ecs_pong.app.screens.end_screen import EndScreen
from ecs_pong.app.screens.screen import Backdrop, Navigator
from ecs_pong.app.widgets.menu import Row
from ecs_pong.app.widgets.page import MIDDLE, Box, Page, counted
from ecs_pong.scene.result_text import final_score, headline
from ecs_pong.sim.mode import Court
from ecs_pong.store.scores import TOP


class ResultsScreen(EndScreen):
    unfinished_title = "Well played"
    menu_box = Box(280, 80, 400, 252)
    row_height = 42
    dimming = 0.4

    def __init__(self, navigator: Navigator, backdrop: Backdrop) -> None:
        super().__init__(navigator, backdrop)
        self._session = session = navigator.session
        self._rank = session.entry.rank if session.entry and session.entry.rank <= TOP else None
        if session.is_worth_celebrating:
            self.finale.celebrate()

    def rows(self) -> list[Row]:
        session = self._session
        rows = [Row("On with the cup" if session.plan.in_cup else "Play again", self.rematch)]
        if self._rank:
            rows.append(self.link(f"Name: {session.names[session.entry_seat]}", "name"))
        return [*rows, *self.replay_rows(), Row("Main menu", self.back)]

    def draw_details(self, page: Page) -> None:
        scene, stats, sides = self._session.scene, self._session.stats, self._session.own_sides
        bottom = self.menu.box_of(len(self.rows()) - 1).bottom - 20
        bottom = bottom if self.has_menu else 336
        page.panel(Box(240, bottom, 480, 640 - bottom))
        names = {side: style.name for side, style in self._session.side_styles.items()}
        title = self.unfinished_title
        if scene.board.ending:
            title = headline(scene, sides, names, self._rank == 1)
        color = "accent" if self._session.is_worth_celebrating else "text"
        page.write(title, complex(MIDDLE, 582), 60, color, room=440)
        score = final_score(scene, sides, names, self._session.knocked_out)
        page.write(score, complex(MIDDLE, 512), 38, room=440)
        facts = {
            "Longest rally": counted(stats.longest_rally, "hit"),
            "Fastest ball": _crossing_time(stats.top_speed, scene.layout.court),
        }
        for index, (fact, value) in enumerate(facts.items()):
            page.write(fact, complex(300, 450 - 34 * index), 22, "quiet", "left", 140)
            page.write(value, complex(660, 450 - 34 * index), 22, "text", "right", 210)
        if len(self._session.names) == len(sides) == 2:
            (first, second), tally = self.profile.two_names, self.profile.choices.current.tally
            standing = f"In matches:   {first}  ({tally[0]} - {tally[1]})  {second}"
            page.write(standing, complex(MIDDLE, 364), 24, color, room=440)
        elif (rank := self._rank) and title != "New record!":
            best = "New record!" if self._session.is_worth_celebrating else "Your best so far"
            news = best if rank == 1 else f"Number {rank} in the high scores"
            page.write(news, complex(MIDDLE, 364), 26, color, room=440)

    def back(self) -> None:
        self.navigator.title()

    def shortcuts(self) -> dict[str, Callable[[], None]]:
        return super().shortcuts() | {"r": self.rematch}

    def rematch(self) -> None:
        if self._session.plan.in_cup:
            self.navigator.open("cup", self.backdrop)
        else:
            self.navigator.play(self._session.plan)


def _crossing_time(speed: float, court: Court) -> str:
    return f"end to end in {max(court.width, court.height) / speed:.1f} s" if speed >= 1 else "-"
