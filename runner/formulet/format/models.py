"""Input and result models, for references and for JSON Schema."""

import keyword
import unicodedata
from collections.abc import Mapping
from operator import attrgetter
from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field, create_model

from formulet.format.declaration import Declaration
from formulet.format.quantities import Input, Quantity

PYTHON_TYPES = {"number": float, "integer": int, "boolean": bool, "string": str}
# BaseModel's deprecated methods. An input may take their names, though no field may.
GIVEN_UP = {"construct", "copy", "dict", "json", "schema", "schema_json", "validate"}


def python_name(name: str) -> str:
    """The attribute under which a reference finds an input."""
    # Python reads `input.ϵ` as `input.ε`.
    plain = unicodedata.normalize("NFKC", name)
    taken = keyword.iskeyword(plain) or (plain in dir(BaseModel) and plain not in GIVEN_UP)
    return f"{plain}_" if taken or plain == "model_config" else plain


def make_model(
    title: str, declaration: Declaration, specs: Mapping[str, Quantity]
) -> type[BaseModel]:
    """A model whose aliases are the declared names. Validator holds the rules across fields."""
    fields: dict[str, Any] = {}
    attributes: dict[str, str] = {}
    # Names that need no change go first, so that `lambda` cannot displace `lambda_`.
    for name in sorted(specs, key=lambda name: python_name(name) != name):
        attribute = python_name(name)
        while attribute in attributes.values():
            attribute += "_"
        attributes[name] = attribute
    properties = {}
    for index, (name, spec) in enumerate(specs.items()):
        field = attributes[name]
        if field.startswith(("_", "model_")) or field in GIVEN_UP or field == "Config":
            field = f"field {index}"
            properties[attributes[name]] = property(attrgetter(field))
        default = spec.default if isinstance(spec, Input) else ...
        info = Field(default, alias=name, title=spec.label or name)
        fields[field] = (_annotation(spec, declaration), info)
    config = ConfigDict(extra="forbid", strict=True, frozen=True, protected_namespaces=())
    model: type[BaseModel] = create_model(title, __config__=config, **fields)
    for attribute, getter in properties.items():
        setattr(model, attribute, getter)
    return model


def _annotation(spec: Quantity, declaration: Declaration) -> Any:
    element: Any = PYTHON_TYPES[spec.element]
    low, high = (None if bound is None else element(bound) for bound in (spec.min, spec.max))
    choices: Any = {"enum": spec.choices} if spec.choices else None
    annotation: Any = Annotated[element, Field(ge=low, le=high, json_schema_extra=choices)]
    for length in reversed(spec.shape or [None] * spec.depth):
        size = declaration.sizes[length] if isinstance(length, str) else None
        shortest, longest = (size.min, size.max) if size else (length, length)
        annotation = Annotated[list[annotation], Field(min_length=shortest, max_length=longest)]
    return annotation
