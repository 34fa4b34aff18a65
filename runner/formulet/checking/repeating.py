"""The means to repeat a finding: a command, and a case to paste."""

import json
import shlex
from pathlib import Path
from typing import Any

from formulet.format.writing import toml_value


def run_command(folder: Path, input: dict[str, Any], option: str) -> str:
    def written(value: Any) -> str:
        # Quotes only where the text would not survive a shell or a terminal without them.
        bare = isinstance(value, str) and value.isprintable() and not value.startswith('"')
        return value if bare else json.dumps(value, separators=(",", ":")).removesuffix(".0")

    place = f"./{folder}" if str(folder).startswith("-") else str(folder)
    pairs = [f"{name}={written(value)}" for name, value in input.items()]
    return shlex.join(["formulet", "run", place, *pairs, option])


def case_block(input: dict[str, Any], expect: Any, rejected: bool) -> str:
    lines = ["[[cases]]", 'name = "Found by formulet check"', f"input = {toml_value(input)}"]
    if rejected:
        lines.append("rejected = true")
    elif expect:
        lines.append(f"expect = {toml_value(expect)}")
    return "\n".join(lines)
