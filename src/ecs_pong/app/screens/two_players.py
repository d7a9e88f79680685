"""The screens for two people: their names and tally, and their cup."""

from functools import partial

from ecs_pong.app.match.two_players import CUP_MATCHES, champion, new_cup, two_player_plan
from ecs_pong.app.screens.screen import Backdrop, MenuScreen, Navigator
from ecs_pong.app.widgets.menu import Row, choice
from ecs_pong.app.widgets.page import MIDDLE, Box, Page
from ecs_pong.modes import folders, load_mode
from ecs_pong.store.choices import MOST_HANDICAP


class TwoPlayersScreen(MenuScreen):
    heading = "Two players"
    menu_box = Box(170, 64, 620, 416)

    def on_show_view(self) -> None:
        self._titles = {name: load_mode(name).title for name in folders.defaults().sofa_modes}

    def rows(self) -> list[Row]:
        now, change = self.profile.choices.current, self.profile.choices.change
        names, titles = self.profile.two_names, self._titles
        mode = now.sofa_mode if now.sofa_mode in titles else next(iter(titles))
        steps = range(-MOST_HANDICAP, MOST_HANDICAP + 1)
        fair = "A head start for the weaker player. Such a match sets no high score."
        return [
            Row("Play", lambda: self.navigator.play(two_player_plan(mode, now.handicap))),
            choice("Mode", [*titles], mode, lambda it: change(sofa_mode=it), titles.__getitem__),
            self.link("Cup", "cup", "The best of five matches, in modes drawn by lot."),
            choice(
                "Handicap",
                steps,
                now.handicap,
                lambda it: change(handicap=it),
                self._handicap_title,
                fair,
            ),
            Row("First name", lambda: self.navigator.open("first_name", self.backdrop), names[0]),
            Row("Second name", lambda: self.navigator.open("second_name", self.backdrop), names[1]),
            Row("Clear the tally", lambda: change(tally=(0, 0))),
            Row("Back", self.back),
        ]

    def draw_details(self, page: Page) -> None:
        _draw_standing(page, self.profile.two_names, self.profile.choices.current.tally)

    def _handicap_title(self, steps: int) -> str:
        amount = ("a little", "more", "a lot")[abs(steps) - 1]
        return f"Help {self.profile.two_names[steps > 0]} {amount}" if steps else "None"


class CupScreen(MenuScreen):
    heading = "The cup"
    menu_box = Box(300, 64, 360, 156)

    def __init__(self, navigator: Navigator, backdrop: Backdrop) -> None:
        super().__init__(navigator, backdrop)
        modes, known = self.profile.choices.current.cup_modes, folders.defaults().sofa_modes
        if len(modes) != CUP_MATCHES or not set(modes) <= set(known):
            new_cup(self.profile.choices)
        self._titles = {name: load_mode(name).title for name in known}

    def rows(self) -> list[Row]:
        now = self.profile.choices.current
        rows = [Row("New cup", lambda: new_cup(self.profile.choices)), Row("Back", self.back)]
        if champion(now.cup_winners) is not None:
            return rows
        mode = now.cup_modes[len(now.cup_winners)]
        plan = partial(two_player_plan, mode, now.handicap, in_cup=True)
        return [Row(f"Play {self._titles[mode]}", lambda: self.navigator.play(plan())), *rows]

    def draw_details(self, page: Page) -> None:
        now, names = self.profile.choices.current, self.profile.two_names
        winners, holder = now.cup_winners, champion(now.cup_winners)
        _draw_standing(page, names, (winners.count(0), winners.count(1)))
        for index, mode in enumerate(now.cup_modes):
            box = Box(48 + 176 * index, 330, 160, 130)
            is_next = index == len(winners) and holder is None
            page.card(box, "quiet", 0.13)
            page.card(box, "accent", float(is_next), line=3)
            page.write(f"Match {index + 1}", box.centre + 42j, 16, "quiet")
            page.write(self._titles[mode], box.centre + 6j, 23, room=140)
            result = names[winners[index]] if index < len(winners) else "Next" * is_next
            page.write(result, box.centre - 36j, 20, "accent", room=140)
        if holder is None:
            page.write("Three wins take the cup.", complex(MIDDLE, 275), 22, "quiet")
        else:
            page.write(f"{names[holder]} wins the cup!", complex(MIDDLE, 275), 48, "accent")


def _draw_standing(page: Page, names: tuple[str, str], wins: tuple[int, int]) -> None:
    page.card(Box(MIDDLE - 100, 510, 200, 84), "accent", 0.55, 16, line=2)
    page.write(f"{wins[0]} - {wins[1]}", complex(MIDDLE, 552), 52, "accent", room=170)
    page.write(names[0], complex(MIDDLE - 124, 552), 32, "text", "right", 300)
    page.write(names[1], complex(MIDDLE + 124, 552), 32, "text", "left", 300)
