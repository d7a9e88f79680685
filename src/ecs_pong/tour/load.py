"""From a file to a checked `Tour`, and from one of its stages to a match that can be played."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import date
from pathlib import Path

from ecs_pong.ecs.names import no_such, suggestion
from ecs_pong.modes import ModeError, folders
from ecs_pong.modes.building.inherit import Layers
from ecs_pong.modes.load import load
from ecs_pong.modes.problems import Fault, Key, Problem
from ecs_pong.modes.reading import validation
from ecs_pong.modes.reading.kinds import is_tour, toml_files
from ecs_pong.modes.reading.source import Source
from ecs_pong.modes.theme import load_theme
from ecs_pong.modes.writing.export import toml_key, toml_value
from ecs_pong.sim.components.computer import HUMAN
from ecs_pong.sim.mode import Mode
from ecs_pong.tour.daily import challenge_on
from ecs_pong.tour.format import MOST_ENTRIES, Rival, Stage, TourFile
from ecs_pong.tour.goals import unreachable


@dataclass(frozen=True)
class Challenge:
    """A stage that is ready to play: its mode with the changes made, and its seats filled."""

    tour: "Tour"
    stage: Stage
    name: str  # That under which its stars are kept. A daily one has its date.
    mode: Mode
    players: dict[str, str]
    side: str  # The player's.
    day: date | None = None
    seed: int | None = None

    @property
    def rival(self) -> Rival | None:
        return self.tour.file.rivals.get(self.stage.rival or "")

    @property
    def progress_key(self) -> str:
        return self.tour.daily_name if self.day else self.tour.name


@dataclass(frozen=True, eq=False)
class Tour:
    name: str  # That under which its stars are kept.
    file: TourFile
    source: Source

    @property
    def path(self) -> Path:
        return Path(self.source.label)

    @property
    def daily_name(self) -> str:
        """That under which the stars of its daily challenges are kept, by date."""
        return f"{self.name}/daily"

    def stage(self, name: str) -> Challenge:
        return self.set_up(self.file.stages[name], ("stages", name))

    def daily(self, day: date) -> Challenge:
        name, stage, seed = challenge_on(day, self.file)
        return replace(self.set_up(stage, ("daily", name)), name=str(day), day=day, seed=seed)

    def set_up(self, stage: Stage, key: Key) -> Challenge:
        """`key` is the stage's place in the file. Raises ModeError."""
        mode = self._mode(stage, key)
        people = [name for name, seat in mode.seats.items() if seat.player == HUMAN]
        if not people:
            raise self._error((*key, "mode"), "this mode has no seat for a person")
        side = mode.seats[people[0]].side
        against = [name for name, other in mode.seats.items() if other.side != side]
        players = dict.fromkeys(against, stage.rival) if stage.rival else {}
        if spare := [name for name in people[1:] if name not in players]:
            advice = "name a rival" if spare[0] in against else "give it an ai_control"
            raise self._error((*key, "mode"), f"nobody plays the seat {spare[0]!r}; {advice}")
        if reasons := unreachable(stage.stars, mode):
            raise self._error((*key, "stars"), *reasons)
        if stage.rival:
            if not against:
                raise self._error((*key, "rival"), "this mode has no seat for a rival")
            mode = self._mode(replace(stage, set=(*stage.set, self._level(stage.rival, mode))), key)
        # Every seat is named, so that the player's usual opponent takes none.
        players = {name: players.get(name, seat.player) for name, seat in mode.seats.items()}
        return Challenge(self, stage, str(key[-1]), mode, players, side)

    def _mode(self, stage: Stage, key: Key) -> Mode:
        try:
            return load(folders.find("mode", stage.mode, self.source.folder), stage.set)
        except ModeError as error:
            raise ModeError(self._at_stage(each, key) for each in error.problems) from None

    def _level(self, name: str, mode: Mode) -> str:
        """The `--set` that adds a rival to a mode's AI levels."""
        key, levels = ("rivals", name), mode.document["ai_levels"]
        like = self.file.rivals[name].like
        if name in (HUMAN, *levels):
            raise self._error(key, "an AI level has this name already")
        if like not in levels:
            raise self._error((*key, "like"), no_such("AI level", like, levels))
        level = levels[like] | self.source.table["rivals"][name].get("level", {})
        return f"ai_levels.{toml_key(name)}={toml_value(level)}"

    def _at_stage(self, problem: Problem, stage: Key) -> Problem:
        """A problem of a stage's mode, at the line of the tour that brought it in."""
        is_change = problem.file.startswith("--set")
        key = (*stage, "set" if is_change else "mode")
        text = str(replace(problem, file="") if is_change and problem.key else problem)
        return Problem(self.source.label, text, self.source.line_of(key), key)

    def _error(self, key: Key, *messages: str) -> ModeError:
        return ModeError(Layers([self.source]).problems(Fault(key, each) for each in messages))


def listed() -> list[Path]:
    """The shipped tours and then the user's, without any modes that lie beside them."""
    own = toml_files(folders.data_folder() / "tours")
    return folders.shipped("tour") + [path for path in own if is_tour(path, if_unreadable=True)]


def name_of(path: Path) -> str:
    """A copy of a shipped tour has stars of its own."""
    return ("" if folders.is_shipped(path) else "own/") + path.stem.lower()


def load_tour(path: Path) -> Tour:
    """Raises ModeError. Modes are slow to load, so each waits until `check_tour` or its stage."""
    source = Source.from_file(path)
    faults = [
        Fault((key,), f"is over the limit of {MOST_ENTRIES} entries")
        for key, value in source.table.items()
        if isinstance(value, dict | list) and len(value) > MOST_ENTRIES
    ]
    file = None if faults else validation.read(TourFile, source.table, (), faults)
    faults += _unknown_rivals(file) if file else ()
    problems = Layers([source]).problems(faults)
    if problems or not file:
        raise ModeError(problems)
    return Tour(name_of(path), file, source)


def check_tour(path: Path) -> None:
    """Sets up every stage as play would. Raises ModeError with all that is wrong."""
    tour, problems = load_tour(path), list[Problem]()
    file = tour.file
    stages = [(("stages", name), stage) for name, stage in file.stages.items()]
    for name, stage in file.daily.items():
        rivals = [stage.rival] if stage.rival or not file.daily_rivals else file.daily_rivals
        stages += [(("daily", name), replace(stage, rival=rival)) for rival in rivals]
    for key, stage in stages:
        try:
            tour.set_up(stage, key)
        except ModeError as error:
            problems += error.problems
    looks = load_theme(folders.defaults().theme).style.looks
    problems += Layers([tour.source]).problems(
        Fault(("prizes", name), f"the theme has no such look; {suggestion(name, looks)}")
        for name in file.prizes
        if name not in looks
    )
    if problems:
        raise ModeError(sorted(problems, key=lambda each: each.line or 0))


def _unknown_rivals(file: TourFile) -> Iterator[Fault]:
    named: list[tuple[Key, str | None]] = [(("daily_rivals",), it) for it in file.daily_rivals]
    for section, stages in (("stages", file.stages), ("daily", file.daily)):
        named += [((section, name, "rival"), stage.rival) for name, stage in stages.items()]
    for key, rival in named:
        if rival and rival not in file.rivals:
            advice = suggestion(rival, file.rivals) if file.rivals else f"add [rivals.{rival}]"
            yield Fault(key, f"there is no rival {rival!r}; {advice}")
