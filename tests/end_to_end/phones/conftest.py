"""These tests drive a real Chromium. Without one they are skipped, unless that is forbidden."""

import os
import shutil
from importlib.util import find_spec

import pytest

from tests.support.phone import QUIET_BROWSER, Phone


@pytest.fixture(scope="session", autouse=True)
def program():
    lack = pytest.fail if os.environ.get("REQUIRE_BROWSER") else pytest.skip
    if not find_spec("playwright"):
        lack("Playwright is not installed; it is in the dependency group 'browser'")
    if not (program := shutil.which("chromium") or shutil.which("chromium-browser")):
        lack("Chromium is not installed")
    return program


# Not for the session: Playwright holds the thread's event loop, which other tests need.
@pytest.fixture(scope="module")
def chromium(program):
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=QUIET_BROWSER)


@pytest.fixture
def phone(chromium, machine):
    """Makes phones. An error in the script of any of them fails the test."""
    made = []

    def make(*arguments, **options):
        made.append(Phone(chromium, *arguments, **options))
        return made[-1]

    yield make
    for context in chromium.contexts:
        context.close()
    assert not [error for each in made for error in each.errors]
