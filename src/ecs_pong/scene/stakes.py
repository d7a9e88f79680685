"""What the next point can decide."""

from typing import Literal, NamedTuple

from ecs_pong.scene.scene import Board, Layout


class Stakes(NamedTuple):
    kind: Literal["match_point", "game_point", "last_life"]  # A field of the theme's `Words`.
    sides: tuple[str, ...]  # Those that can win by it.


def stakes(layout: Layout, board: Board) -> Stakes | None:
    if board.ending:
        return None
    sides, finish = [side.name for side in layout.sides], layout.finish
    near = [side for side in board.scores if _is_one_score_away(side, layout, board)]
    games = board.games or {}
    winners = [side for side in near if games.get(side, 0) + 1 >= layout.games]
    standing = [side for side in sides if board.lives.get(side, 1) > 0]
    at_risk = [
        side
        for side in standing
        if finish.penalty and 0 < board.lives.get(side, 0) <= finish.penalty
    ]
    if len(standing) == 2:
        winners += [side for side in standing for other in at_risk if other != side]
    if winners:
        return Stakes("match_point", tuple(side for side in sides if side in winners))
    if near:
        return Stakes("game_point", tuple(near))
    if len(sides) == 1 and at_risk and layout.shows_lives:
        return Stakes("last_life", ())
    return None


def _is_one_score_away(side: str, layout: Layout, board: Board) -> bool:
    finish = layout.finish
    points = board.scores[side] + finish.score
    others = [board.scores.get(each.name, 0) for each in layout.sides if each.name != side]
    is_in = board.lives.get(side, 1) > 0 or not finish.penalty
    has_lead = all(points - other >= finish.win_by for other in others)
    return is_in and 0 < finish.first_to <= points and has_lead
