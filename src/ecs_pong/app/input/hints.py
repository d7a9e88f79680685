"""What a person's keys, mouse or pad do in a mode, in a few short lines."""

from ecs_pong.app.input.keyboard import ALIASES, spoken
from ecs_pong.app.input.people import People
from ecs_pong.sim.mode import Mode

Hint = tuple[str, str]
"""What to press, and what that does."""

_MOVES = {"x": ("left", "right"), "y": ("up", "down"), "both": ("up", "left", "down", "right")}
_LAUNCH = "hold, and let go to launch"
_OTHER_DEVICES = {  # The names for moving, the action, each flipper and the plunger.
    "mouse": ("Mouse", "Click", "Left click", "Right click", "Both buttons"),
    "gamepad": ("Stick", "A", "Left shoulder", "Right shoulder", "A"),
}


def hints_for(people: People, mode: Mode, seat: str) -> list[Hint]:
    place, person = mode.seats[seat], people.seated[seat]
    device, flippers = person.device, person.flippers

    def keys_for(action: str | None) -> str:
        names = [name for name, use in person.uses.items() if use == action]
        usual = [name for name in names if name not in ALIASES.values()]
        return "/".join(map(spoken, usual or names))

    if device == "keys":
        move = "   ".join(map(keys_for, _MOVES[place.axis]))
        action, left, right, plunger = map(keys_for, ("action", *flippers))
    else:
        move, action, left, right, plunger = _OTHER_DEVICES[device]
    hints = [(move, "moves")] if place.steers else []
    if flippers.left != flippers.right:
        hints += [(left, "left flipper"), (right, "right flipper")]
    elif flippers.left:
        hints.append((left, "flips"))
    if flippers.plunger:
        hints.append((plunger, _LAUNCH))
    hints += [(keys_for(each), "flips") for each in place.buttons if each not in flippers]
    if place.actions:
        hints.append((action, _listed(place.actions)))
    if seat == people.mouse_seat and device == "keys":
        hints.append(("Mouse", "works too"))
    if seat == people.mouse_seat:
        hints.append(("Middle click" if place.buttons else "Right click", "opens the menu"))
    return hints


def _listed(verbs: tuple[str, ...]) -> str:
    return " or ".join(filter(None, (", ".join(verbs[:-1]), verbs[-1])))
