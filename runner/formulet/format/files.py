"""Reading an author's text files."""

from pathlib import Path

from formulet.problems import LoadError, Problem

MOST_FILE_MB = 16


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
