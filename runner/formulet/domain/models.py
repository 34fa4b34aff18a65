"""Pydantic models of inputs and results. They leave every rule to the validator."""

from operator import attrgetter
from typing import Any

from pydantic import BaseModel, ConfigDict, Field, create_model, model_validator
from pydantic_core import InitErrorDetails, PydanticCustomError, ValidationError

from formulet.domain.kinds.record import REQUIRED, Record
from formulet.domain.python_values import DEPRECATED_METHODS, python_name
from formulet.domain.validation import Validator
from formulet.problems import InvalidValues


def make_model(title: str, record: Record, validate: Validator) -> type[BaseModel]:
    """Its aliases are the declared names, and its values those that a reference takes."""

    class Base(BaseModel):
        model_config = ConfigDict(frozen=True, protected_namespaces=())

        @model_validator(mode="before")
        @classmethod
        def _validate(cls, values: Any) -> Any:
            try:
                return dict(dict.items(record.to_python(validate(values))))
            except InvalidValues as error:
                raise _as_pydantic_error(title, error, values) from None

        @classmethod
        def __get_pydantic_json_schema__(cls, *_: Any) -> Any:
            return record.json_schema() | {"title": title}

    fields: dict[str, Any] = {}
    properties = {}
    for index, (name, attribute) in enumerate(_attributes(record).items()):
        field = record.fields[name]
        slot = attribute
        if slot.startswith(("_", "model_")) or slot in DEPRECATED_METHODS or slot == "Config":
            # pydantic refuses such a field, so a property stands in front of another.
            slot = f"field {index}"
            properties[attribute] = property(attrgetter(slot))
        default = ... if field.default is REQUIRED else field.default
        fields[slot] = (Any, Field(default, alias=name, title=field.spec.label or name))
    model: type[BaseModel] = create_model(title, __base__=Base, **fields)
    for attribute, getter in properties.items():
        setattr(model, attribute, getter)
    return model


def _attributes(record: Record) -> dict[str, str]:
    attributes: dict[str, str] = {}
    taken: set[str] = set()
    # Names that need no change go first, so that `lambda` cannot displace `lambda_`.
    for name in sorted(record.fields, key=lambda name: python_name(name) != name):
        attribute = python_name(name)
        while attribute in taken:
            attribute += "_"
        attributes[name] = attribute
        taken.add(attribute)
    return {name: attributes[name] for name in record.fields}


def _as_pydantic_error(title: str, error: InvalidValues, values: Any) -> ValidationError:
    details = [
        InitErrorDetails(
            type=PydanticCustomError("value_error", "{why}", {"why": why}),
            loc=(path,),
            input=values,
        )
        for path, why in error.fields.items()
    ]
    return ValidationError.from_exception_data(title, details)
