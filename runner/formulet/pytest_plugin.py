"""Makes each example and lesson a pytest item. Formulet is imported only where there are some."""

import os
import re
from pathlib import Path
from typing import Any

import pytest

CHECKER = pytest.StashKey[Any]()
# Files that were named to pytest, and that no example or lesson uses.
UNUSED = pytest.StashKey[set[Path]]()


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("formulet")
    group.addoption("--formulet-cases", type=int, default=1000, help="Inputs to generate.")
    group.addoption("--formulet-seed", type=int, default=0, help="Seed for generated inputs.")


def pytest_configure(config: pytest.Config) -> None:
    config.args = list(
        dict.fromkeys(new for old in config.args for new in _dependents(config, old))
    )


def _dependents(config: pytest.Config, argument: str) -> list[str]:
    """A file that examples or lessons use stands for them. Any other argument is left alone."""
    path = Path(argument)
    if not os.path.isfile(path) or any(map(path.match, config.getini("python_files"))):
        return [argument]
    if path.suffix == ".py" and _has_tests(config, path):
        return [argument]
    nearby = (*Path().glob("[!.]*"), *path.absolute().parents[:3])
    if not any(next(folder.glob("[!.]*/example.toml"), None) for folder in nearby):
        return [argument]
    from formulet.checking.selection import select

    selection = select([path])
    examples = (folder / "example.toml" for folder in selection.folders)
    lessons = (
        root / name for root, names in selection.lessons.items() for name in sorted(names or ())
    )
    if found := [str(file) for file in (*examples, *lessons) if file.exists()]:
        return found
    config.stash.setdefault(UNUSED, set()).add(Path(os.path.abspath(path)))
    return [argument]


def _has_tests(config: pytest.Config, module: Path) -> bool:
    """pytest collects a module that is named to it, whatever the module is called."""
    source = module.read_bytes()
    doctests = config.getoption("doctestmodules", False) and b">>>" in source
    return bool(doctests or re.search(rb"def test|class Test", source))


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> pytest.Collector | None:
    if file_path in parent.config.stash.get(UNUSED, ()):
        return UnusedFile.from_parent(parent, path=file_path)
    if file_path.suffix == ".md" and any(file_path.parent.glob("[!.]*/example.toml")):
        from formulet.format.collection import lesson_files

        if file_path in lesson_files(file_path.parent):
            return LessonFile.from_parent(parent, path=file_path)
    # Both names are common, so either counts only beside another of an example's files.
    if file_path.name not in ("example.toml", "snippet.js"):
        return None
    names = [
        n for n in ("example.toml", "snippet.js", "reference.py") if file_path.with_name(n).exists()
    ]
    if names[0] == file_path.name and (len(names) > 1 or b"[results" in file_path.read_bytes()):
        return ExampleFile.from_parent(parent, path=file_path)
    return None


class UnusedFile(pytest.File):
    """pytest runs nothing at all if it is given a file that no plugin collects."""

    def collect(self) -> list[pytest.Item]:
        return []


class ExampleFile(pytest.File):
    def collect(self) -> list[pytest.Item]:
        return [ExampleItem.from_parent(self, name=self.path.parent.name)]


class LessonFile(pytest.File):
    def collect(self) -> list[pytest.Item]:
        return [LessonItem.from_parent(self, name=self.path.stem)]


class Item(pytest.Item):
    def checker(self) -> Any:
        from formulet.checking.checker import Checker, Options

        config = self.config
        if CHECKER not in config.stash:
            options = Options(config.option.formulet_cases, config.option.formulet_seed)
            config.stash[CHECKER] = Checker(options=options)
            config.add_cleanup(config.stash[CHECKER].close)
        return config.stash[CHECKER]

    def fail(self, report: Any) -> None:
        from formulet.checking.reporters import detail_lines

        pytest.fail("\n".join(detail_lines(report)), pytrace=False)


class ExampleItem(Item):
    def runtest(self) -> None:
        if (report := self.checker().check(self.path.parent)).status != "passed":
            self.fail(report)

    def reportinfo(self) -> tuple[Any, int | None, str]:
        return self.path, 0, f"example {self.name}"


class LessonItem(Item):
    def runtest(self) -> None:
        if (report := self.checker().check_lesson(self.path)).findings:
            self.fail(report)

    def reportinfo(self) -> tuple[Any, int | None, str]:
        return self.path, 0, f"lesson {self.name}"
