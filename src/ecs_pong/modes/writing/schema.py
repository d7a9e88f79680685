"""The JSON Schema of mode files, from the same declarations that check them."""

from typing import Any

from pydantic.json_schema import GenerateJsonSchema

from ecs_pong.ecs.declare import COMPONENTS
from ecs_pong.modes.building.document import ModeFile, Shorthand
from ecs_pong.modes.reading.validation import schema_of
from ecs_pong.modes.user_code.plugins import load_installed_plugins
from ecs_pong.sim.components import Rule


def json_schema() -> dict[str, Any]:
    load_installed_plugins()
    declared = {"": ModeFile, "edge": Shorthand, **COMPONENTS}
    references, defined = GenerateJsonSchema().generate_definitions(
        [(key, "validation", schema_of(kind)) for key, kind in declared.items()]
    )
    definitions: dict[str, Any] = dict(sorted(defined.items()))
    top_level, shorthand = definitions.pop("ModeFile"), definitions.pop("Shorthand")
    named = {"type": "object", "additionalProperties": _or_false({"$ref": "#/$defs/Entity"})}
    top_level["properties"] |= {
        "prefabs": named | {"description": "Entities to build others on, or to spawn."},
        "entities": named | {"description": "What is on the court, by name."},
    }
    definitions["Entity"] = {
        "type": "object",
        "additionalProperties": False,
        "properties": {
            "is": {"type": "string", "description": "The prefab that it builds on."},
            **shorthand["properties"],
            **{
                key: _one_or_more(references[key, "validation"], COMPONENTS[key])
                for key in COMPONENTS
            },
        },
    }
    for table in (top_level, *definitions.values()):
        table.pop("required", None)  # A parent or a prefab may give any key.
        table["properties"] = {key: _or_false(each) for key, each in table["properties"].items()}
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        **top_level,
        "title": "ecs-pong mode",
        "$defs": definitions,
    }


def _one_or_more(schema: dict[str, Any], kind: type) -> dict[str, Any]:
    several = {"type": "array", "items": schema, "minItems": 1}
    return {"anyOf": [schema, several]} if issubclass(kind, Rule) else schema


def _or_false(schema: dict[str, Any]) -> dict[str, Any]:
    """`false` removes what is inherited."""
    about = {"description": schema["description"]} if "description" in schema else {}
    return about | {"anyOf": [schema, {"const": False}]}
