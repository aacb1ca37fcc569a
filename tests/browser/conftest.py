import pickle
from pathlib import Path

import pytest
from filelock import FileLock

from app_site.__main__ import write_site
from app_site.club import club_files
from app_site.packs import packs_of
from app_site.python_files import python_files
from app_site.site_files import site_of
from tests.browser.devices import Devices
from tests.phone.table import Host
from tests.support import EXAMPLES


@pytest.fixture(scope="session")
def built(tmp_path_factory, worker_id):
    """A folder with the app, which has the example catalogs, and its packs. It is built once."""
    base = tmp_path_factory.getbasetemp()
    folder = (base if worker_id == "master" else base.parent) / "built"
    with FileLock(f"{folder}.lock"):
        if not (folder / "packs.pickle").exists():
            packs = packs_of(python_files(), club_files(EXAMPLES / "catalogs"))
            write_site(site_of(packs), folder / "app")
            (folder / "packs.pickle").write_bytes(pickle.dumps(packs))
    return folder


@pytest.fixture
def host(built):
    """It has the app under a path of its own."""
    Path("site").symlink_to(built / "app")
    host = Host()
    yield host
    host.stop()


@pytest.fixture
def devices(browser, host):
    devices = Devices(browser, host.url)
    yield devices
    devices.close()
    assert not devices.faults


@pytest.fixture
def tab(devices):
    return devices.new().home()
