import os
import shutil

import pytest
from click.testing import CliRunner
from hypothesis import HealthCheck, settings

from builder.cli.group import muster as command

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def own_folder(tmp_path, monkeypatch):
    """Each test works in an empty folder, and sees none of this computer's house catalogs."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("MUSTER_CATALOGS", raising=False)
    monkeypatch.setattr("builder.app.library.user_folder", lambda: tmp_path / "user-catalogs")


@pytest.fixture
def muster():
    def run(*arguments, input=None):
        return CliRunner().invoke(command, list(map(str, arguments)), input, catch_exceptions=False)

    return run


@pytest.fixture(scope="session")
def browser():
    from playwright.sync_api import sync_playwright

    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if not chromium:
        stop = pytest.fail if os.environ.get("MUSTER_NO_SKIP") else pytest.skip
        stop("Browser tests need Chromium on the PATH: apt install chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def page(browser):
    """Any script error, or any request that leaves this computer, fails the test."""
    context = browser.new_context(viewport={"width": 1300, "height": 900})
    context.set_default_timeout(20_000)
    page, faults = context.new_page(), []
    page.on("pageerror", faults.append)
    page.on(
        "request", lambda r: r.url.startswith(("http://127.0.0.1", "data:")) or faults.append(r.url)
    )
    yield page
    context.close()
    assert not faults


@pytest.fixture
def github(monkeypatch):
    from tests.app.stand_in import standing_in

    with standing_in(monkeypatch) as stand_in:
        yield stand_in
