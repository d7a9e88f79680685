"""The result of a match, in words."""

from collections.abc import Collection, Mapping, Sequence

from ecs_pong.scene.scene import Scene

_PLACES = {1: "1st", 2: "2nd", 3: "3rd"}


def headline(
    scene: Scene,
    people: Collection[str] = (),
    names: Mapping[str, str] | None = None,
    is_record: bool = False,
) -> str:
    """`people` are the sides that people played, and `names` are by side."""
    board = scene.board
    if len(scene.layout.sides) <= 1:
        losses = {} if board.winner else {"lives": "Game over", "time": "Time is up"}
        if board.ending in losses:
            return "New record!" if is_record else losses[board.ending]
        return "You win"
    if board.winner is None:
        return "A draw"
    if len(people) == 1 and board.winner in people:
        return "You win"
    if len(people) == 1 and len(scene.layout.sides) == 2:
        return "You lost"
    return f"{_name(board.winner, names)} wins"


def final_score(
    scene: Scene,
    people: Collection[str] = (),
    names: Mapping[str, str] | None = None,
    knocked_out: Sequence[str] = (),
) -> str:
    """In games, if the match is of several. More than two sides are given places."""
    board, sides = scene.board, [side.name for side in scene.layout.sides]
    scores = board.games or board.scores
    if len(sides) > 2:
        if board.ending == "lives" and not knocked_out:  # A replay does not know the order.
            return "The last one standing"
        return "   ".join(
            f"{_PLACES.get(place, f'{place}th')} {_name(side, names)}"
            for side, place in places(scene, knocked_out).items()
        )
    if len(scores) == 1:
        return f"Final score {max(board.scores.values())}"
    in_games = " in games" if board.games else ""
    order = sorted(scores, key=lambda side: side not in people)
    return " - ".join(str(scores[side]) for side in order) + in_games


def places(scene: Scene, knocked_out: Sequence[str]) -> dict[str, int]:
    """Best first: the winner, then by how long each lasted, then by score. Equals share a place."""
    board = scene.board

    def sort_key(side: str) -> tuple[int, ...]:
        lasted = knocked_out.index(side) if side in knocked_out else len(knocked_out)
        counts = board.games or {}, board.scores, board.lives
        return side == board.winner, lasted, *(each.get(side, 0) for each in counts)

    sides = sorted((side.name for side in scene.layout.sides), key=sort_key, reverse=True)
    return {side: 1 + sum(sort_key(other) > sort_key(side) for other in sides) for side in sides}


def side_title(side: str) -> str:
    return side.replace("_", " ").capitalize()


def _name(side: str, names: Mapping[str, str] | None) -> str:
    return (names or {}).get(side) or side_title(side)
