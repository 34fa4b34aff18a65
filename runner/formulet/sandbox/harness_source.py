"""The harness as one script, and the limits as it wants them."""

from pathlib import Path
from typing import Any

from formulet.settings import Settings, how_to_set


def harness_source() -> str:
    """An expression for a function of `harness_limits(...)`, built from web/widget/src/harness."""
    return Path(__file__).with_name("harness.js").read_text(encoding="utf-8")


def limit_messages(settings: Settings) -> dict[str, str]:
    return {
        "timeout": f"The snippet ran past the time limit of {settings.timeout_seconds:g} s. "
        f"Look for a loop that never ends. {how_to_set('timeout_seconds')}",
        "memory": f"The snippet went over the memory limit of {settings.memory_mb} MB. "
        f"{how_to_set('memory_mb')}",
        "result": f"The result is over the limit of {settings.result_kb} KB. "
        f"{how_to_set('result_kb')}",
        "logs": f"… output past {settings.log_lines} lines was dropped. {how_to_set('log_lines')}",
    }


def harness_limits(settings: Settings) -> dict[str, Any]:
    return {
        "resultBytes": settings.result_kb * 1024,
        "logLines": settings.log_lines,
        "messages": limit_messages(settings),
    }
