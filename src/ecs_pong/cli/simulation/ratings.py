"""Bradley-Terry ratings on the Elo scale. They fit all results at once, so order cannot matter."""

from math import log
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

_AVERAGE = 1500
_ELO = 400 / log(10)  # A lead of 400 is odds of ten to one.
_ROUNDS = 50  # Of Newton's method, which needs about ten.


class Rating(NamedTuple):
    elo: int
    error: int  # One standard error.


def ratings(points: NDArray[np.float64]) -> list[Rating]:
    """`points[a, b]` is how often a beat b, with a half for each draw."""
    # Each player gets one imaginary draw, shared among the others, or a clean sweep is infinite.
    points = points + (1 - np.eye(len(points))) / (2 * (len(points) - 1))
    games, strength = points + points.T, np.zeros(len(points))
    for _ in range(_ROUNDS):
        chance = 1 / (1 + np.exp(strength - strength[:, None]))
        weight = games * chance * chance.T
        covariance = np.linalg.pinv(np.diag(weight.sum(axis=1)) - weight, 1e-12, hermitian=True)
        strength += covariance @ (points - games * chance).sum(axis=1)
    return [
        Rating(round(_AVERAGE + _ELO * each), round(_ELO * variance**0.5))
        for each, variance in zip(strength - strength.mean(), covariance.diagonal(), strict=True)
    ]
