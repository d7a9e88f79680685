"""The text of a new mode file."""

import json

from ecs_pong.modes.problems import PROGRAM
from ecs_pong.modes.writing.export import toml_key
from ecs_pong.sim.components import Ball, Collider
from ecs_pong.sim.mode import Mode


def starter(parent: Mode, extends: str, title: str, file: str, schema: str) -> str:
    """`extends` and `schema` are as the new file should name them."""
    balls = [name for name, parts in parent.entities.items() if Ball in parts]
    examples = []
    for name in balls[:1]:
        radius = parent.entities[name][Collider].radius
        examples += [f"[entities.{toml_key(name)}]", f"collider = {{ radius = {radius * 1.5:g} }}"]
        examples += ['sprite = { color = "gold" }', ""]
    x, y = parent.court.width * 0.3, parent.court.height * 0.6
    examples += [
        "[entities.my_bumper]",
        f"position = {{ x = {x:g}, y = {y:g} }}",
        f"collider = {{ radius = {parent.court.height / 20:g} }}",
    ]
    lines = [
        f"#:schema {schema}",
        "# Play this, and see each change as you save:",
        f"#     {PROGRAM} --watch --mode {_quoted(file)}",
        "# See all that it inherits:",
        f"#     {PROGRAM} show {_quoted(file)}",
        "",
        f"extends = {_quoted(extends)}",
        f"title = {_quoted(title)}",
        'description = "My own variant."',
        "",
        "# Write only what differs. Take the # off these lines to try them.",
        "",
        *(f"# {line}" if line else "" for line in examples),
    ]
    return "\n".join(lines) + "\n"


def _quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)
