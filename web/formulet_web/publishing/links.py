"""The addresses of a site's pages."""

from dataclasses import dataclass
from urllib.parse import quote


@dataclass(frozen=True)
class Links:
    """Every link is relative, so a site works under any path."""

    static: bool

    @property
    def home(self) -> str:
        return "index.html" if self.static else "./"

    @property
    def up(self) -> str:
        """The way from an example's or a lesson's page to the site's root."""
        return "../../" if self.static else "../"

    def to(self, kind: str, id: str) -> str:
        address = f"{kind}/{quote(id, safe='', errors='replace')}"
        return f"{address}/index.html" if self.static else address
