"""A checked collection as static files."""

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
from formulet_web.publishing.links import Links
from formulet_web.publishing.site import Site
from formulet_web.publishing.widget import badge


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
        self.runner, self.typesetter = Runner(settings), Typesetter()
        self.site = Site(catalogue, self.runner, self.typesetter, Links(static=True))

    def files(self) -> Iterator[tuple[str, bytes]]:
        site = self.site
        yield from ((name, path.read_bytes()) for name, path in asset_files().items())
        yield "index.html", site.gallery_page().encode()
        for id in site.catalogue.examples:
            for kind in ("examples", "embed"):
                yield f"{kind}/{id}/index.html", site.page(kind, id).encode()
            yield f"widgets/{id}.json", site.widget_json(id, None)
            yield f"checks/{id}.json", dumps(badge(self._reports[id]))
        for key in site.catalogue.chunks:
            yield f"modules/{key}.json", site.catalogue.chunk_json(key)
        for id in site.catalogue.lessons:
            yield f"lessons/{id}/index.html", site.page("lessons", id).encode()
        yield from ((f"pictures/{name}", data) for name, data in site.catalogue.pictures.items())

    def close(self) -> None:
        self.runner.close()
        self.typesetter.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
