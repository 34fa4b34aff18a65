"""The JSON Schema of example.toml, for editors."""

import json
from typing import Any

from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue
from pydantic_core import core_schema

from formulet.format.declaration import Declaration

SCHEMA_FILE = "example.schema.json"


class ForToml(GenerateJsonSchema):
    """TOML has no null: an optional key is left out."""

    def nullable_schema(self, schema: core_schema.NullableSchema) -> JsonSchemaValue:
        return self.generate_inner(schema["schema"])

    def default_schema(self, schema: core_schema.WithDefaultSchema) -> JsonSchemaValue:
        described = super().default_schema(schema)
        return {key: value for key, value in described.items() if (key, value) != ("default", None)}


def schema_text() -> str:
    schema: dict[str, Any] = Declaration.model_json_schema(schema_generator=ForToml)
    return json.dumps({"$schema": ForToml.schema_dialect} | schema, indent=2) + "\n"
