"""The keys at the top of a mode file, and the tables under them that are not components."""

from typing import Literal

from ecs_pong.ecs.declare import setting, table
from ecs_pong.sim.components import Effects, Point
from ecs_pong.sim.components.computer import AILevel
from ecs_pong.sim.mode import Court, Keys, Rules
from ecs_pong.sim.quantities import Length, Name

Edge = Literal["left", "right", "bottom", "top"]


@table
class Cell:
    """The size of one character of a grid."""

    width: Length = setting("In units.")
    height: Length = setting("In units.")


@table
class Grid:
    """Entities drawn as text. Each character is a cell; a dot or a space is an empty one."""

    position: Point = setting("The middle of the top row.")
    cell: Cell = setting("The size of a cell.")
    key: dict[str, Name] = setting("The prefab that each character stands for.")
    rows: str = setting("A drawing that is there from the start.", "")
    levels: tuple[str, ...] = setting("A drawing for each level.", ())


@table
class ModeFile:
    """A mode file."""

    court: Court = setting("The playing field.")
    title: str = setting("Its name in menus. The file's name if left out.", "")
    description: str = setting("One line for the mode picker.", "")
    extends: str | None = setting("A mode to inherit from: a name or a relative path.", None)
    theme: str | None = setting(
        "The theme that it is shown in, unless one is chosen: a name, or a file in its folder.",
        None,
    )
    backdrop: Name | None = setting(
        "One of the theme's looks, such as `rink`, to fill the court behind everything.", None
    )
    plugins: tuple[str, ...] = setting("The plug-ins that must be loaded for it.", ())
    match: Rules = setting("When the match ends.", Rules())
    effects: Effects = setting("What events show and sound, in place of the theme's.", Effects())
    controls: dict[str, Keys] = setting("More default keys, by seat.", {})
    ai_levels: dict[str, AILevel] = setting("New AI levels, and changes to the shipped ones.", {})
    grids: dict[str, Grid] = setting("Entities drawn as text, by name.", {})


@table
class Shorthand:
    """The keys of an entity that are not components, but for `is`."""

    edge: Edge | None = setting("Makes it a box just outside that edge of the court.", None)
