"""Reading and writing snapshot.json."""

import json
from pathlib import Path
from typing import Any, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, ValidationError, model_validator

from formulet.atomic.files import write_file
from formulet.domain.places import dotted
from formulet.encoding import decode, encode, require_shallow
from formulet.format.example import SNAPSHOT, Example
from formulet.problems import LoadError, Problem

FORMAT = 1


class Entry(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True, defer_build=True)
    input: dict[str, Any]
    result: dict[str, Any] | None = None
    rejected: bool = False

    @model_validator(mode="after")
    def _one_outcome(self) -> Self:
        if self.rejected == (self.result is not None):
            raise ValueError("an entry has either a result or rejected")
        return self


class Snapshot(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True, defer_build=True)
    format: Literal[1]
    entries: list[Entry] = Field(min_length=1)


def read_snapshot(example: Example) -> list[Entry]:
    """Empty if there is none."""
    path = example.folder / SNAPSHOT
    if example.snapshot is None:
        return []
    if isinstance(example.snapshot, Problem):
        raise LoadError(example.snapshot)
    remedy = "Restore it, or delete it and run `formulet check --update`."
    try:
        require_shallow(parsed := json.loads(example.snapshot))
        document = decode(parsed)
        version = document.get("format") if isinstance(document, dict) else None
        if isinstance(version, int) and version > FORMAT:
            raise LoadError(
                Problem(path, f"Format {version} is newer than this Formulet. Upgrade it.")
            )
        return Snapshot.model_validate(document).entries
    except ValidationError as error:
        detail = error.errors()[0]
        raise LoadError(
            Problem(path, f"{detail['msg']}. {remedy}", dotted(detail["loc"]))
        ) from None
    except (ValueError, TypeError, OverflowError, RecursionError) as error:
        line = getattr(error, "lineno", None)
        raise LoadError(Problem(path, f"It is damaged: {error}. {remedy}", line=line)) from None


def write_snapshot(path: Path, entries: list[Entry]) -> None:
    def line(value: Any) -> str:
        return json.dumps(value, ensure_ascii=False)

    def block(entry: Entry) -> str:
        # One result to a line, so that a diff names what changed.
        results = [f"        {line(k)}: {line(v)}" for k, v in encode(entry.result or {}).items()]
        outcome = (
            '"result": {\n' + ",\n".join(results) + "\n      }" if results else '"rejected": true'
        )
        return f'    {{\n      "input": {line(encode(entry.input))},\n      {outcome}\n    }}'

    body = ",\n".join(map(block, entries))
    write_file(path, f'{{\n  "format": {FORMAT},\n  "entries": [\n{body}\n  ]\n}}\n'.encode())
