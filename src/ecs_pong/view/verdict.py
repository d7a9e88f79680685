"""The result of a match, in words."""

from collections.abc import Collection

from ecs_pong.sim.scene import Scene


def headline(scene: Scene, people: Collection[str] = ()) -> str:
    """`people` are the sides that people played."""
    board = scene.board
    if len(scene.stage.sides) <= 1:
        losses = {} if board.winner else {"lives": "You lost", "time": "Time is up"}
        return losses.get(board.ending or "", "You win")
    if board.winner is None:
        return "A draw"
    if len(people) == 1:
        return "You win" if board.winner in people else "You lost"
    return f"{board.winner.capitalize()} wins"


def final_score(scene: Scene, people: Collection[str] = ()) -> str:
    """In games, if the match is of several."""
    scores = scene.board.games or scene.board.scores
    if len(scores) == 1:
        return f"Final score {max(scene.board.scores.values())}"
    if len(scores) == 2:
        sides = sorted(scores, key=lambda side: side not in people)
        in_games = " in games" if scene.board.games else ""
        return " - ".join(str(scores[side]) for side in sides) + in_games
    return "   ".join(f"{side} {points}" for side, points in scores.items())
