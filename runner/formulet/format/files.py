"""Reading an author's text files."""

import os
from collections.abc import Sequence
from pathlib import Path

from formulet.problems import LoadError, Problem

MOST_FILE_MB = 16
PYTHON_SUFFIXES = {".py", ".pyc", ".pyi", ".pyw", ".ipynb"}
# Unlike .env or .git/config, these may lie in a hidden folder and still be meant for readers.
PUBLIC_SUFFIXES = {".csv", ".tsv", ".js", ".toml", ".md"}


def publishing_fault(path: Path, roots: Sequence[Path]) -> str | None:
    """Why readers must not be sent this file, judged by where its links and `..` really lead."""
    if "\0" in str(path):
        return "is not a file's name."
    real = Path(os.path.realpath(path))
    tops = [top for root in roots if real.is_relative_to(top := os.path.realpath(root))]
    if not tops:
        return "is outside the collection. Copy it in, or add its folder to paths in formulet.toml."
    if real.suffix.lower() in PYTHON_SUFFIXES:
        return f"is {real.name}, and Python code is never published. Name another file."
    hidden = any(part.startswith(".") for part in real.relative_to(max(tops, key=len)).parts)
    if hidden and real.suffix.lower() not in PUBLIC_SUFFIXES:
        return "is a hidden file, which is never published. Copy what readers may see to another."
    return None


def read_published(path: Path, roots: Sequence[Path]) -> str:
    if fault := publishing_fault(path, roots):
        raise LoadError(Problem(path, f"What this links to {fault}"))
    return read_text(path)


def read_text(path: Path) -> str:
    """UTF-8, with any byte-order mark dropped and any line ending read as a newline."""
    try:
        if path.stat().st_size > MOST_FILE_MB * 2**20:
            raise LoadError(Problem(path, f"The file is over the limit of {MOST_FILE_MB} MB."))
        text = path.read_text(encoding="utf-8-sig")
    except FileNotFoundError:
        raise LoadError(Problem(path, "The file is missing. Create it, or fix its name.")) from None
    except OSError as error:
        raise LoadError(Problem(path, f"The file cannot be read: {error.strerror}.")) from None
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise LoadError(_not_utf8(path, line)) from None
    if "\0" in text:
        raise LoadError(_not_utf8(path, 1))
    return text


def _not_utf8(path: Path, line: int) -> Problem:
    remedy = 'Save it again as UTF-8 (in a spreadsheet, as "CSV UTF-8").'
    return Problem(path, f"The file is not UTF-8 text. {remedy}", line=line)


def shown(path: Path) -> Path:
    """For messages: from the working folder, if it is under that."""
    return path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path
