"""High scores, in SQLite. Each mode has a table for each set of rules that it was played by."""

import re
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import ClassVar, NamedTuple

from ecs_pong.store.files import exclusive, reason, require_writable, well_formed
from ecs_pong.store.saved_file import DamagedError, NewerFormatError, SavedFile

FORMAT = 1
TOP = 10

_SCHEMA = f"""
BEGIN;
CREATE TABLE scores (
    id INTEGER PRIMARY KEY,
    mode TEXT NOT NULL, rules TEXT NOT NULL, title TEXT NOT NULL,
    name TEXT NOT NULL, points INTEGER NOT NULL, conceded INTEGER, rally INTEGER NOT NULL,
    day TEXT NOT NULL
);
CREATE INDEX by_rules ON scores (mode, rules);
PRAGMA user_version = {FORMAT};
COMMIT;
"""
_BEST_FIRST = "points - coalesce(conceded, 0) DESC, rally DESC, id"
_INSERT = "INSERT INTO scores VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?)"
_RENAME = "UPDATE scores SET name = ? WHERE id = ?"
_RANKED_IDS = f"SELECT id FROM scores WHERE mode = ? AND rules = ? ORDER BY {_BEST_FIRST}"
_LATEST_TABLES = "SELECT mode, rules, title, max(id) FROM scores GROUP BY 1, 2 ORDER BY 4 DESC"
_BEST_RESULTS = f"""
SELECT name, points, conceded, rally, day FROM scores
WHERE mode = ? AND rules = ? ORDER BY {_BEST_FIRST} LIMIT {TOP}
"""


class ScoreTable(NamedTuple):
    """What makes results comparable."""

    mode: str
    fingerprint: str
    title: str

    @property
    def caption(self) -> str:
        """Release 1 stored a title's changes as they were typed, such as "first to=5"."""
        return re.sub(r"(?<=[a-z])=(?=.*\)$)", " ", self.title)


class Result(NamedTuple):
    name: str
    points: int
    conceded: int | None  # By the best rival, if there was one.
    rally: int
    day: str

    @property
    def score(self) -> str:
        return str(self.points) if self.conceded is None else f"{self.points}-{self.conceded}"


class Entry(NamedTuple):
    id: int
    rank: int  # 1 is a new record.


class ScoreBook(SavedFile[sqlite3.Connection]):
    _SUBJECT = "Scores"
    _DAMAGE_NOTICE = "The scores were damaged ({cause}). They are kept as {name}."
    _ERRORS: ClassVar[tuple[type[Exception], ...]] = (*SavedFile._ERRORS, sqlite3.Error)

    def check(self) -> None:
        """Say now if a score could not be saved later."""
        with self._reporting_errors():
            require_writable(self._path)
            if self._path.exists():
                self._load().close()

    def add(self, rules: ScoreTable, result: Result) -> Entry | None:
        row = [well_formed(each) if isinstance(each, str) else each for each in (*rules, *result)]
        with self._reporting_errors():
            with self._writing() as database:
                added = database.execute(_INSERT, row).lastrowid
                ranked = database.execute(_RANKED_IDS, row[:2]).fetchall()
            return Entry(added or 0, ranked.index((added,)) + 1)
        return None

    def rename(self, entry: Entry, name: str) -> None:
        with self._reporting_errors(), self._writing() as database:
            database.execute(_RENAME, (well_formed(name), entry.id))

    def tables(self) -> dict[ScoreTable, list[Result]]:
        """The best results under each set of rules, the most recently played first."""
        tables: dict[ScoreTable, list[Result]] = {}
        try:
            if self._path.exists():
                with closing(self._load()) as database:
                    for mode, rules, title, _ in database.execute(_LATEST_TABLES):
                        best = database.execute(_BEST_RESULTS, (mode, rules))
                        tables[ScoreTable(mode, rules, title)] = list(map(Result._make, best))
        except self._ERRORS as error:
            self._notify(f"The scores in {self._path} cannot be read: {reason(error)}.")
        return tables

    @contextmanager
    def _writing(self) -> Iterator[sqlite3.Connection]:
        with exclusive(self._path):
            if not self._path.exists():
                self._create()
        with closing(self._load()) as database, database:
            yield database

    def _create(self) -> None:
        """Under another name first, so that nobody ever sees it half made."""
        draft = self._path.with_name(f".{self._path.name}.new")
        draft.unlink(missing_ok=True)
        with closing(sqlite3.connect(draft)) as database:
            database.executescript(_SCHEMA)
        draft.replace(self._path)

    def _start_again(self) -> sqlite3.Connection:
        self._create()
        return self._read()

    def _read(self) -> sqlite3.Connection:
        database = sqlite3.connect(self._path)
        database.text_factory = lambda text: text.decode(errors="replace")
        try:
            (version,) = database.execute("PRAGMA user_version").fetchone()
            if version > FORMAT:
                raise NewerFormatError
            if version < 1 or database.execute("PRAGMA quick_check").fetchone() != ("ok",):
                raise DamagedError("it is empty or incomplete")
            database.execute(
                "SELECT mode, rules, title, name, points, conceded, rally, day FROM scores"
            )
        except BaseException as error:
            database.close()
            if isinstance(error, UnicodeDecodeError) or _is_damage(error):
                raise DamagedError(error) from None
            raise
        return database


def _is_damage(error: BaseException) -> bool:
    """As against a lock, a full disk or a lack of permission, which may pass."""
    code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    return code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR)
