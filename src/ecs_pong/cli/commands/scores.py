"""The `scores` command."""

from argparse import Namespace

from ecs_pong.cli.terminal import complain, say, say_table
from ecs_pong.modes import folders
from ecs_pong.store.scores import ScoreBook


def scores(options: Namespace) -> None:
    tables = ScoreBook(folders.scores_file(), complain).tables()
    for rules, results in tables.items():
        say_table([[f"{rules.mode}:", rules.caption]])
        rows = [
            (f"{rank:>4}", each.name, each.score, each.rally, each.day)
            for rank, each in enumerate(results, start=1)
        ]
        say_table([("", "name", "score", "rally", "day"), *rows])
        say("")
    if not tables:
        say("No high scores yet.")
