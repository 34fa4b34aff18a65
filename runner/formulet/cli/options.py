"""A flag for each setting."""

from collections.abc import Callable
from dataclasses import fields
from typing import Any, TypeVar

import click

from formulet.settings import Settings, flag

F = TypeVar("F", bound=Callable[..., Any])


def setting_options(kind: type[Settings]) -> Callable[[F], F]:
    """The command receives them as keyword arguments, None where a flag was not given."""

    def decorate(command: F) -> F:
        for spec in reversed(fields(kind)):
            name = flag(spec.name)
            if spec.type is bool:
                name += f"/--no-{name[2:]}"
            help = f"{spec.metadata['help']} [default: {spec.default}]"
            command = click.option(name, type=spec.type, default=None, help=help)(command)
        return command

    return decorate
