import pytest

from tests.phone.table import Host, publisher


@pytest.fixture
def host(own_folder):
    host = Host()
    yield host
    host.stop()


@pytest.fixture
def publish(muster, host, monkeypatch):
    """WeasyPrint takes most of the time, and these tests read no sheet."""
    monkeypatch.setattr("builder.app.print_job.PrintJob.sheet_pdf", lambda job: b"%PDF")
    return publisher(muster, host)


@pytest.fixture
def phone(browser):
    context = browser.new_context(viewport={"width": 390, "height": 750}, has_touch=True)
    context.set_default_timeout(20_000)
    faults = []
    context.on("weberror", lambda error: faults.append(error.error))
    yield context.new_page()
    context.close()
    assert not faults
