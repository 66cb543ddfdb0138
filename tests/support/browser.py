"""Fixtures for tests in a real browser: the `chromium` on PATH, or the one named in $CHROMIUM."""

import os
import shutil

import pytest
from playwright.sync_api import sync_playwright


@pytest.fixture(scope="module")
def browser_arguments():
    """Override this to start Chromium with switches."""
    return []


@pytest.fixture(scope="module")
def browser(browser_arguments):
    """One for each module: while Playwright is open, asyncio.run fails in the main thread."""
    wanted = os.environ.get("CHROMIUM") or "chromium"
    executable = shutil.which(wanted)
    if not executable:
        pytest.fail(f"{wanted} was not found. Install Chromium, or set CHROMIUM to its path.")
    with pytest.MonkeyPatch.context() as patch, sync_playwright() as playwright:
        # Django takes Playwright's idle event loop for async code and would refuse queries.
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "1")
        chromium = playwright.chromium.launch(executable_path=executable, args=browser_arguments)
        yield chromium
        chromium.close()


@pytest.fixture
def page_options():
    """Override or parametrize this to set the viewport, time zone or colour scheme."""
    return {}


@pytest.fixture
def page(browser, page_options):
    """A fresh page. An uncaught error in one of its scripts fails the test."""
    context = browser.new_context(**{"locale": "en-US", **page_options})
    errors = []
    context.on("weberror", lambda error: errors.append(error.error))
    yield context.new_page()
    context.close()
    assert not errors
