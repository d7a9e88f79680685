"""What a tour file holds."""

from typing import Literal

from ecs_pong.ecs.declare import setting, table
from ecs_pong.sim.components.computer import AILevel
from ecs_pong.sim.quantities import Color, Count, Name, Names
from ecs_pong.tour.goals import StarGoal

STARS_A_STAGE = 3
MOST_ENTRIES = 200  # In each of a tour's tables, such as its stages.
MOST_CHANGES = 50  # In a stage's `set`.
MOST_LETTERS = 120  # In anything that is shown.


def _require_short(*texts: str) -> None:
    if max(map(len, texts)) > MOST_LETTERS:
        raise ValueError(f"its words are over the limit of {MOST_LETTERS} letters each")


@table
class Face:
    """A portrait, put together from parts."""

    color: Color = setting("Its skin.", "#ffd23f")
    head: Literal["round", "square", "tall", "wide"] = setting("Its outline.", "round")
    eyes: Literal["open", "sleepy", "angry", "glasses", "visor", "one"] = setting("", "open")
    mouth: Literal["smile", "grin", "flat", "smirk", "fangs", "moustache"] = setting("", "smile")
    top: Literal["none", "tuft", "spikes", "cap", "ears", "aerial", "horns", "crown"] = setting(
        "What is on its head.", "none"
    )


@table
class Rival:
    """An AI level with a name."""

    title: str = setting("Its name on the screen.")
    line: str = setting("What it says before a match.", "")
    habit: str = setting("What a player should look out for.", "")
    like: Name = setting("The AI level that it starts from.", "normal")
    level: AILevel = setting("The keys of that level that it changes.", AILevel())
    face: Face = setting("Its portrait.", Face())

    def __post_init__(self) -> None:
        _require_short(self.title, self.line, self.habit)


@table
class Stage:
    """One match, and the goals that earn its stars."""

    title: str = setting("Its name on the screen.")
    mode: str = setting("A mode's name, or a path from the tour's folder.")
    stars: tuple[StarGoal, ...] = setting("Three goals. The first clears the stage.")
    set: tuple[str, ...] = setting("Changes to the mode, as `--set` takes them.", ())
    rival: Name | None = setting("Who takes every seat that is against the player.", None)
    act: str = setting("The title of the act that begins here.", "")
    about: str = setting("What to do.", "")
    lesson: bool = setting("Whether `about` stays in view during play.", False)

    def __post_init__(self) -> None:
        _require_short(self.title, self.act, self.about)
        if len(self.stars) != STARS_A_STAGE:
            raise ValueError(f"expected {STARS_A_STAGE} stars, not {len(self.stars)}")
        if len(self.set) > MOST_CHANGES:
            raise ValueError(f"its set is over the limit of {MOST_CHANGES} changes")


@table
class Prize:
    """One of the theme's looks, which stars unlock. It has that look's name."""

    title: str = setting("Its name on the screen.")
    on: Literal["paddle", "trail"] = setting("What it changes.")
    stars: Count = setting("How many of this tour's stars unlock it.")

    def __post_init__(self) -> None:
        _require_short(self.title)


@table
class TourFile:
    title: str = setting("Its name on the screen.")
    stages: dict[str, Stage] = setting("In the order of play. Stars are kept by these names.")
    rivals: dict[str, Rival] = setting("Those that stages name.", {})
    prizes: dict[str, Prize] = setting("What its stars unlock.", {})
    daily: dict[str, Stage] = setting("The challenges, of which each date has one.", {})
    daily_rivals: Names = setting("One of these plays a challenge that names no rival.", ())

    def __post_init__(self) -> None:
        _require_short(self.title)
        if not self.stages:
            raise ValueError("expected at least one stage")
