"""The means to repeat a finding: a command, and a case to paste."""

import json
import shlex
from dataclasses import fields
from pathlib import Path
from typing import Any

from formulet.checking.report import Finding
from formulet.format.writing import toml_value
from formulet.settings import Settings, flag

# What `formulet run` must be asked to do, to show each kind of finding.
RUN_OPTIONS = {"claim": "--claims", "case": "--expected", "snapshot": "--expected"}
# The most that a Windows shell takes.
LONGEST_COMMAND = 8000


def repeat_command(
    folder: Path, finding: Finding, settings: Settings, check_options: dict[str, int]
) -> str:
    """One run, where that can show the finding; otherwise the same check again."""
    place = f"./{folder}" if str(folder).startswith("-") else str(folder)
    limits = [
        word
        for spec in fields(Settings)
        if spec.name != "workers" and (value := getattr(settings, spec.name)) != spec.default
        for word in (flag(spec.name), str(value))
    ]
    input = finding.input or {}
    pairs = [f"{name}={_as_argument(value)}" for name, value in input.items()]
    option = RUN_OPTIONS.get(finding.kind, "--verify")
    command = shlex.join(["formulet", "run", place, *pairs, option, *limits])
    plain_names = not any(
        name[:1] in "-" or "=" in name or not name.isprintable() for name in input
    )
    if finding.repeats_alone and plain_names and len(command) <= LONGEST_COMMAND:
        return command
    options = [str(word) for pair in check_options.items() for word in pair]
    return shlex.join(["formulet", "check", place, *options, *limits])


def _as_argument(value: Any) -> str:
    if not isinstance(value, str):
        return json.dumps(value, separators=(",", ":")).removesuffix(".0")
    # Quotes only where the text would not survive a shell or a terminal without them.
    bare = value.isprintable() and not value.startswith('"') and value.strip() != "null"
    return value if bare else json.dumps(value)


def case_block(input: dict[str, Any], expect: Any, rejected: bool) -> str:
    lines = ["[[cases]]", 'name = "Found by formulet check"', f"input = {toml_value(input)}"]
    if rejected:
        lines.append("rejected = true")
    elif expect:
        lines.append(f"expect = {toml_value(expect)}")
    return "\n".join(lines)
