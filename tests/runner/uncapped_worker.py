"""The real V8 worker, on a kernel that accepts a memory cap and does not enforce it."""

from unittest import mock

from formulet.sandbox import v8_worker


def main(channel):
    with mock.patch("resource.setrlimit"):
        v8_worker.main(channel)
