"""What the routes share: the settings, the workers and the site."""

import math
import time
from functools import cached_property
from pathlib import Path

from flask import Request
from limits import RateLimitItemPerMinute
from limits.storage import MemoryStorage
from limits.strategies import FixedWindowRateLimiter
from werkzeug.exceptions import Forbidden, TooManyRequests

from formulet.runner import Runner
from formulet.settings import how_to_set
from formulet.typesetting.typesetter import Typesetter
from formulet_web.publishing.catalogue import Catalogue
from formulet_web.publishing.links import Links
from formulet_web.publishing.site import Site
from formulet_web.service.checks import Checks
from formulet_web.service.origins import is_own
from formulet_web.service.responses import ResponseCache
from formulet_web.service.settings import ServerSettings, ServiceSettings
from formulet_web.service.watching import Watcher


class Service:
    def __init__(self, folder: Path, settings: ServiceSettings, watch: bool) -> None:
        self.settings = settings
        self.runner = Runner(settings, queue_size=settings.queue_size)
        self.checks = Checks(settings, keep_warm=watch)
        self.typesetter = Typesetter()
        self.watcher = Watcher(folder, settings, self._publish) if watch else None
        self._limiter = FixedWindowRateLimiter(MemoryStorage())
        self._allowance = RateLimitItemPerMinute(settings.edits_per_minute)
        self._publish(self.watcher.catalogue if self.watcher else Catalogue.load(folder, settings))

    def _publish(self, catalogue: Catalogue) -> None:
        version = self.watcher.version if self.watcher else None
        site = Site(catalogue, self.runner, self.typesetter, Links(static=False), version)
        # One assignment, so that a request never pairs a new site with an old cache.
        self.published = site, ResponseCache()

    @property
    def site(self) -> Site:
        return self.published[0]

    @cached_property
    def _confined(self) -> bool:
        return self.runner.confined

    def edit_refusal(self, request: Request) -> str | None:
        """Why this service does not run edited code for this caller, if it does not."""
        settings = self.settings
        if not settings.edited_code:
            return f"This service does not run edited code. {how_to_set('edited_code')}"
        private = isinstance(settings, ServerSettings) and settings.loopback
        if (private and is_own(request, settings.own_hosts)) or self._confined:
            return None
        return (
            "This service cannot confine edited code, which needs Linux with libseccomp. "
            "So it runs edits only on loopback, for its own pages."
        )

    def admit_edit(self, request: Request) -> None:
        if refusal := self.edit_refusal(request):
            raise Forbidden(refusal)
        address = request.remote_addr or ""
        if not self._limiter.hit(self._allowance, address):
            wait = self._limiter.get_window_stats(self._allowance, address).reset_time - time.time()
            raise TooManyRequests(
                f"This address is over the limit of {self.settings.edits_per_minute} runs of "
                f"edited code a minute. {how_to_set('edits_per_minute')}",
                retry_after=max(math.ceil(wait), 1),
            )

    def close(self) -> None:
        self.runner.close()
        self.checks.close()
        self.typesetter.close()
