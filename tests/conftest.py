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


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        has_a_target = any(map(item.get_closest_marker, ("app", "proof", "other_browsers")))
        if "browser" in item.fixturenames and not has_a_target:
            item.add_marker("pages")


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


def watched_page(browser, **options):
    """Any script error, or any request that leaves this computer, fails the test."""
    from tests.patience import PATIENCE

    context = browser.new_context(**options)
    context.set_default_timeout(PATIENCE)
    page, faults = context.new_page(), []
    context.on("weberror", lambda error: faults.append(error.error))
    page.on(
        "request", lambda r: r.url.startswith(("http://127.0.0.1", "data:")) or faults.append(r.url)
    )
    yield page
    context.close()
    assert not faults


@pytest.fixture
def page(browser):
    yield from watched_page(browser, viewport={"width": 1300, "height": 900})


@pytest.fixture
def phone(browser):
    yield from watched_page(browser, viewport={"width": 390, "height": 750}, has_touch=True)


@pytest.fixture
def quick_sheets(monkeypatch):
    """For tests that read no sheet, since WeasyPrint would take most of their time."""
    monkeypatch.setattr("builder.app.print_job.PrintJob.sheet_pdf", lambda job: b"%PDF")
    monkeypatch.setattr("builder.desktop.cores.CORES", 1)


@pytest.fixture
def github(monkeypatch):
    from tests.app.stand_in import standing_in

    with standing_in(monkeypatch) as stand_in:
        yield stand_in


@pytest.fixture(params=["firefox", "webkit"])
def driver(request):
    from tests import other_browsers

    driver = getattr(other_browsers, request.param)()
    driver.set_window_size(500, 900)
    yield driver
    driver.quit()
