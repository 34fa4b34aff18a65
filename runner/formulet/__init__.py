"""Formulet: formula examples that readers can run and trust."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from formulet.encoding import UNDEFINED as UNDEFINED
    from formulet.format.collection import load_collection as load_collection
    from formulet.format.example import Example as Example
    from formulet.format.loading import load as load
    from formulet.outcome import Outcome as Outcome
    from formulet.problems import LoadError as LoadError
    from formulet.runner import Runner as Runner
    from formulet.settings import Settings as Settings

# Imported on first use: every worker imports this package and needs none of these.
_HOMES = {
    "UNDEFINED": "encoding",
    "Example": "format.example",
    "LoadError": "problems",
    "Outcome": "outcome",
    "Runner": "runner",
    "Settings": "settings",
    "load": "format.loading",
    "load_collection": "format.collection",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module 'formulet' has no attribute {name!r}")
    return getattr(import_module(f"formulet.{_HOMES[name]}"), name)
