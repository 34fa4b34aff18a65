"""Runs the app on granian."""

import atexit
import logging
import os
import socket
from dataclasses import replace
from functools import partial
from pathlib import Path

from flask import Flask
from granian import Granian
from granian.constants import HTTPModes, Interfaces
from granian.log import LogLevels

from formulet.settings import SettingError, how_to_set
from formulet.workers.child import end_with
from formulet_web.service.app import create_app
from formulet_web.service.settings import ServerSettings


def claim_port(settings: ServerSettings) -> ServerSettings:
    """Settings with a port that is free. Granian would quietly share one that is taken."""
    try:
        family, *_, address = socket.getaddrinfo(
            settings.address, settings.port, type=socket.SOCK_STREAM
        )[0]
    except (OSError, UnicodeError):
        raise SettingError(f"{settings.host!r} is not an address. {how_to_set('host')}") from None
    try:
        with socket.create_server(address, family=family) as probe:
            host, port = probe.getsockname()[:2]
    except OSError as error:
        place = f"{settings.host} port {settings.port}"
        reason = os.strerror(error.errno) if error.errno else error
        raise SettingError(
            f"Cannot listen on {place}: {reason}. Choose another --port or --host."
        ) from None
    # A name that it was told to listen on is its own. An address is so only with its port.
    named = settings.host if settings.address != host else ""
    return replace(settings, host=host, port=port, own_hosts=f"{settings.own_hosts},{named}")


def run_server(folder: Path, settings: ServerSettings, watch: bool) -> None:
    # A thread for every run that may be under way or waiting, and some to spare: runaway edits
    # then fill their own queue and no other.
    threads = 3 * (settings.workers + settings.queue_size) + 16
    longest_request = 4 * settings.timeout_seconds + 4 * settings.reference_timeout_seconds
    server = Granian(
        "formulet",
        address=settings.address,
        port=settings.port,
        interface=Interfaces.WSGI,
        workers=settings.processes,
        blocking_threads=threads,
        backpressure=4096,
        websockets=False,
        http=HTTPModes.http1,
        log_level=LogLevels.error,
        log_access=settings.access_log,
        respawn_failed_workers=True,
        workers_kill_timeout=int(longest_request) + 1,
    )
    server.serve(
        target_loader=partial(_load, folder, settings, watch, os.getpid()), wrap_loader=False
    )


def _load(folder: Path, settings: ServerSettings, watch: bool, main_process: int) -> Flask:
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s")
    for name in ("formulet", "granian.access"):
        logging.getLogger(name).setLevel(logging.INFO)
        logging.getLogger(name).disabled = False
    app = create_app(folder, settings, watch=watch)
    app.extensions["formulet"].runner.warm()
    if os.getpid() != main_process:
        end_with(os.getppid())
        # By then granian has answered every client that is still there. A normal exit would take
        # Python apart under the threads of those that have left, and granian would abort.
        atexit.register(os._exit, 0)
    return app
