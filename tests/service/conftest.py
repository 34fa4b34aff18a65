import pytest

from support import GALLERY, serving


@pytest.fixture(scope="session")
def url():
    with serving(GALLERY) as server:
        yield server.url
