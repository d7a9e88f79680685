from ecs_pong.app.match.game_session import GameSession
from ecs_pong.app.online.driver import RoomDriver
from ecs_pong.app.screens.results import ResultsScreen
from ecs_pong.app.screens.screen import Backdrop, Navigator
from ecs_pong.app.widgets.menu import Row
from ecs_pong.app.widgets.page import MIDDLE, Box, Page
from ecs_pong.net.host import Host
from ecs_pong.net.netcode.online_match import OnlineMatch

_NOTICE_SECONDS = 8.0


class OnlineResultsScreen(ResultsScreen):
    unfinished_title = "Match stopped"

    def __init__(
        self, navigator: Navigator, backdrop: Backdrop, driver: RoomDriver, online: OnlineMatch
    ) -> None:
        super().__init__(navigator, backdrop)
        self._driver, self._online = driver, online

    def on_show_view(self) -> None:
        if self._online.failure and self.navigator.session.saved_as:
            self.profile.tell(self.navigator.session.saved_as, _NOTICE_SECONDS)

    def on_update(self, delta_time: float) -> None:
        super().on_update(delta_time)
        save_if_cut_short(self._session, self._online)  # A desync may be reported only now.

    @property
    def is_still(self) -> bool:
        return False  # People come and go.

    def rows(self) -> list[Row]:
        rows = [Row("Rematch", self.rematch)] if self._can_rematch else []
        if not self._driver.farewell:
            rows.append(Row("Back to the lobby", self.back))
        return [*rows, *self.replay_rows(), Row("Leave", self.navigator.title)]

    def draw_details(self, page: Page) -> None:
        super().draw_details(page)
        if news := " ".join(dict.fromkeys([self._online.failure, self._driver.farewell])).strip():
            page.paragraph(news, Box(260, 334, 440, 62), 15, "accent")
        elif not self._online.is_host:
            news = "The host can start a rematch."
            page.write(news, complex(MIDDLE, 364), 18, "quiet", font="plain")

    def back(self) -> None:
        if self._driver.farewell:
            self.navigator.title()
        else:
            self._driver.show_lobby()

    def rematch(self) -> None:
        if self._can_rematch:
            self._driver.start()

    @property
    def _can_rematch(self) -> bool:
        room = self._driver.room
        return isinstance(room, Host) and len(room.members) > 1


def save_if_cut_short(session: GameSession, online: OnlineMatch) -> None:
    """Otherwise the next match would replace it as the last one."""
    if online.failure:
        session.is_worth_keeping = True
        if session.recorder and not (session.record or session.has_tried_saving):
            session.save_replay()
