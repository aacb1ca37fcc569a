import pytest

from tests.phone.table import Host, publisher


@pytest.fixture
def host(own_folder):
    host = Host()
    yield host
    host.stop()


@pytest.fixture
def publish(muster, host, quick_sheets):
    return publisher(muster, host)
