import pytest

from tests.patience import PATIENCE
from tests.support import serving
from tests.web.test_routes import app


@pytest.fixture
def url():
    with serving(app()) as url:
        yield url


@pytest.fixture
def windows(browser):
    """Two that never hear of each other's changes until they make one, or are reloaded."""
    faults, contexts = [], [browser.new_context() for _ in range(2)]
    for context in contexts:
        context.set_default_timeout(PATIENCE)
        context.on("weberror", lambda error: faults.append(error.error))
        context.route("**/stamp?*", lambda route: route.fulfill(body=""))
    yield [context.new_page() for context in contexts]
    for context in contexts:
        context.close()
    assert not faults
