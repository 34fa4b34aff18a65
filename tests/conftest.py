import itertools
import signal

import pytest

import formulet
from formulet.checking.checker import Checker, Options
from support import write_example

# A shell starts a background job deaf to Ctrl-C, and the commands under test would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(scope="session", autouse=True)
def own_cache(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("FORMULET_CACHE_DIR", str(tmp_path_factory.mktemp("cache")))
        yield


@pytest.fixture(scope="session")
def runner():
    with formulet.Runner() as shared:
        yield shared


@pytest.fixture(scope="session")
def checker():
    with Checker(options=Options(cache=False)) as shared:
        yield shared


@pytest.fixture
def make(tmp_path):
    """Writes an example into a collection of the test's own, and gives its folder."""
    names = (f"example-{n}" for n in itertools.count())
    return lambda *files, id=None, **named: write_example(
        tmp_path / "examples" / (id or next(names)), *files, **named
    )


@pytest.fixture(scope="session")
def coin(tmp_path_factory):
    return formulet.load(write_example(tmp_path_factory.mktemp("examples") / "coin"))
