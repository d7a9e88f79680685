from datetime import date, datetime
from typing import TYPE_CHECKING

from ecs_pong.app.menu import Row
from ecs_pong.app.screens.name import NameScreen
from ecs_pong.app.screens.recordings import watch
from ecs_pong.app.screens.screen import MenuScreen
from ecs_pong.app.ui import MIDDLE, Box, Page
from ecs_pong.store.files import unused
from ecs_pong.store.recording.container import SUFFIX
from ecs_pong.store.scores import TOP, Entry, Result
from ecs_pong.view.verdict import final_score, headline

if TYPE_CHECKING:
    from ecs_pong.app.screens.play import PlayScreen


class ResultsScreen(MenuScreen):
    menu_box = Box(280, 96, 400, 230)
    row_height = 46
    veil = 0.4

    def __init__(self, play: "PlayScreen") -> None:
        super().__init__(play.window, play, previous=None)
        self._play = play
        self._entry = self._enter_score()  # At once: a name can be put right later.
        play.on_quit()

    def rows(self) -> list[Row]:
        play = self._play
        rows = [Row("Play again", self._rematch)]
        if self._entry and self._entry.rank <= TOP:
            name = self.profile.settings.name
            rows.append(Row(f"Name: {name}", lambda: NameScreen(self, self._rename).show()))
        if play.session.recorder:
            rows += [Row("Watch replay", self._watch), Row("Save replay (V)", self._save)]
        return [*rows, Row("Main menu", self.back)]

    def draw_details(self, page: Page) -> None:
        play = self._play
        scene, stats = play.session.scene, play.session.stats
        bottom = self.menu.box_of(len(self.rows()) - 1).bottom - 20
        page.panel(Box(240, bottom, 480, 640 - bottom))
        title = headline(scene, play.people.sides) if play.match.finished else "Well played"
        page.write(title, complex(MIDDLE, 582), 60, "accent", room=440)
        page.write(final_score(scene, play.people.sides), complex(MIDDLE, 512), 38, room=440)
        facts = {
            "Longest rally": f"{stats.longest_rally} hit{'s' * (stats.longest_rally != 1)}",
            "Fastest ball": f"{stats.top_speed:.0f} units/s",
        }
        for index, (fact, value) in enumerate(facts.items()):
            page.write(fact, complex(300, 450 - 34 * index), 22, "quiet", "left")
            page.write(value, complex(660, 450 - 34 * index), 22, "text", "right")
        if self._entry and self._entry.rank <= TOP:
            rank = self._entry.rank
            news = "New record!" if rank == 1 else f"Number {rank} in the high scores"
            page.write(news, complex(MIDDLE, 364), 26, "accent", room=440)

    def back(self) -> None:
        self._play.launcher.title()

    def on_key(self, name: str) -> None:
        if name == "r":
            self._rematch()
        elif name == "v":
            self._save()
        else:
            super().on_key(name)

    def _enter_score(self) -> Entry | None:
        play = self._play
        scores = play.match.scores
        own = [side for side in scores if side in play.people.sides]
        if not own or play.session.tampered or not any(scores[side] > 0 for side in own):
            return None
        best = max(own, key=scores.__getitem__)
        conceded = max((points for side, points in scores.items() if side != best), default=None)
        rally, today = play.session.stats.longest_rally, date.today().isoformat()
        result = Result(self.profile.settings.name, scores[best], conceded, rally, today)
        return self.profile.scores.add(play.plan.rules(play.match.players, play.slowest), result)

    def _rename(self, name: str) -> None:
        self.profile.change(name=name)
        if self._entry:
            self.profile.scores.rename(self._entry, name)

    def _rematch(self) -> None:
        self._play.launcher.play(self._play.plan)

    def _watch(self) -> None:
        if self.profile.save_recording(self._play.session, self.profile.last_match):
            watch(self.profile.last_match, self)

    def _save(self) -> None:
        stem = f"{self._play.match.mode.name}-{datetime.now():%Y-%m-%d-%H%M%S}"
        path = unused(self.profile.recordings, stem, SUFFIX)
        if self.profile.save_recording(self._play.session, path):
            self.profile.tell(f"Saved as {path}")
        elif not self._play.session.recorder:
            self.profile.tell("A crowd is recorded only if the game is started with --record.")
