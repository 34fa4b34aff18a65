"""A checked collection as static files."""

import contextlib
import json
import os
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Self

from formulet.checking.report import Report
from formulet.encoding import dumps
from formulet.problems import LoadError, Problem
from formulet.runner import Runner
from formulet.settings import Settings
from formulet.typesetting.typesetter import Typesetter
from formulet_web.publishing.assets import asset_files
from formulet_web.publishing.catalogue import Catalogue
from formulet_web.publishing.site import Links, Site
from formulet_web.publishing.widget import badge

# Lists what a build wrote, so that the next one removes those files and no others.
MANIFEST = "formulet-files.json"


class Export:
    def __init__(self, folder: Path, reports: Iterable[Report], settings: Settings) -> None:
        """`reports` are those of a check of this collection that passed."""
        catalogue = Catalogue.load(folder, settings)
        if catalogue.problems:
            raise LoadError(*catalogue.problems)
        self._reports = {report.id: report for report in reports}
        for id, example in catalogue.examples.items():
            report = self._reports.get(id)
            if not (report and report.holds_for(example)):
                raise LoadError(
                    Problem(example.folder, "It changed during the check. Build again.")
                )
        self._runner, self._typesetter = Runner(settings), Typesetter()
        self.site = Site(catalogue, self._runner, self._typesetter, Links(static=True))

    def files(self) -> Iterator[tuple[str, bytes]]:
        site = self.site
        yield from ((name, path.read_bytes()) for name, path in asset_files().items())
        yield "index.html", site.gallery_page().encode()
        for id in site.catalogue.examples:
            for kind in ("examples", "embed"):
                yield f"{kind}/{id}/index.html", site.page(kind, id).encode()
            yield f"widgets/{id}.json", site.widget_json(id, None)
            yield f"checks/{id}.json", dumps(badge(self._reports[id]))
        for id in site.catalogue.lessons:
            yield f"lessons/{id}/index.html", site.page("lessons", id).encode()

    def close(self) -> None:
        self._runner.close()
        self._typesetter.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def require_ours(out: Path) -> set[str]:
    """What an earlier build wrote there. A folder that holds someone else's files is refused."""
    if (out / MANIFEST).is_file():
        with contextlib.suppress(ValueError, TypeError):
            return set(map(str, json.loads((out / MANIFEST).read_bytes())))
    if out.is_file() or any(out.glob("[!.]*")):
        message = "This holds files that Formulet did not write. Give a new or an empty folder."
        raise LoadError(Problem(out, message))
    return set()


def replace_site(out: Path, files: Iterable[tuple[str, bytes]]) -> None:
    earlier = require_ours(out)
    # All are made before any is written, so that a failure leaves the old site whole.
    made = dict(files)
    try:
        out.mkdir(parents=True, exist_ok=True)
        (out / MANIFEST).write_text(json.dumps(sorted(earlier | made.keys()), indent=0))
        for name, content in made.items():
            (out / name).parent.mkdir(parents=True, exist_ok=True)
            (out / name).write_bytes(content)
        for stale in (out / name for name in earlier - made.keys()):
            if stale.resolve().is_relative_to(out.resolve()):
                stale.unlink(missing_ok=True)
                with contextlib.suppress(OSError):
                    os.removedirs(stale.parent)
        (out / MANIFEST).write_text(json.dumps(sorted(made), indent=0))
    except OSError as error:
        raise LoadError(Problem(out, f"The site cannot be written: {error.strerror}.")) from None
