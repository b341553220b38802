"""Reports of small trees, opened in Chromium. `.ci/steps/52-report-page` runs these tests."""

import os
import shutil
import subprocess

import pytest
from playwright.sync_api import sync_playwright
from trees import LARGE


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))


@pytest.fixture
def page(browser):
    """Fails a test whose page logs anything, or loads anything but itself."""
    page = browser.new_page(viewport={"width": 1280, "height": 720})
    faults = []
    page.on("request", lambda it: it.is_navigation_request() or faults.append(it.url))
    page.on("pageerror", lambda error: faults.append(error))
    page.on("console", lambda message: faults.append(message.text))
    yield page
    page.close()
    assert not faults


@pytest.fixture(scope="session")
def report():
    """Runs `report --html report.html` in a folder, after writing the sources there."""

    def run(folder, sources, *flags, status=0):
        for name, text in sources.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(text)
        command = [os.environ["HIPIFY_RS"], "report", "--quiet", "--html", "report.html", *flags]
        done = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
        assert done.returncode == status, done.stderr
        return (folder / "report.html").as_uri()

    return run


@pytest.fixture(scope="session")
def large_url(report, tmp_path_factory):
    return report(tmp_path_factory.mktemp("large"), LARGE)


@pytest.fixture
def large(page, large_url):
    page.goto(large_url)
    return page
