"""An online match in the window. All that is kept of it comes from the confirmed match."""

from ecs_pong.app.game_session import GameSession
from ecs_pong.app.plan import Plan
from ecs_pong.app.profile import Profile
from ecs_pong.net.online_match import OnlineMatch
from ecs_pong.store.output import Output
from ecs_pong.view.styles import SideStyle


class OnlineSession(GameSession):
    def __init__(self, profile: Profile, online: OnlineMatch, record: Output | None) -> None:
        match, own = online.rollback.confirmed, [online.seat] if online.seat else []
        super().__init__(profile, Plan(match.mode), record, match, own)
        self.online = online
        self._must_save = bool(self.recorder and not record)
        for seat, name in online.start.names.items():
            self.side_styles.setdefault(match.mode.seats[seat].side, SideStyle(name=name))

    def end(self) -> None:
        """A match that is cut short is saved, since the next one would replace the last match."""
        super().end()
        if self.online.failure and self._must_save:
            self._must_save = False
            self.save_replay()
        self.is_worth_keeping |= bool(self.online.failure)

    def _enter_score(self) -> None:
        """The high scores compare results against the same opponents, so this is not for them."""
