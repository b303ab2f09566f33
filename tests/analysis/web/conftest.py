import os
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

import tippingpoint as tp
from tippingpoint.analysis.web import stored
from tippingpoint.analysis.web.workbench import home_of

from support.workbench import BROWSER_FLAGS, PATIENCE_MS, Server, Tab

EXAMPLES = Path(__file__).parents[3] / "examples"
CHROMIUM = shutil.which("chromium")


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """In a designer's folder, where every project is set to play few games."""
    folder = tmp_path_factory.mktemp("designer")
    for name in "village.py", "buildings.csv", "house_rules/one_earth/carbon_tax.py":
        shutil.copy(EXAMPLES / name, folder)
    tp.write_rules(tp.load_rules("one-earth"), folder / "mine")
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(folder)
        for source in "one-earth", "village.py", "mine":
            file = stored.ProjectFile(source=source, draft=stored.Draft(games=200))
            stored.write(file, home_of(source) / stored.PROJECT_FILE)
    running = Server(folder)
    yield running
    running.stop()
    assert "Traceback" not in running.errors, running.errors


@pytest.fixture(scope="module")
def context():
    if not CHROMIUM and not os.environ.get("CI"):
        pytest.skip("needs chromium on PATH")
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=BROWSER_FLAGS)
        yield browser.new_context(
            viewport={"width": 1400, "height": 900},
            permissions=["clipboard-read", "clipboard-write"],
            reduced_motion="reduce",
        )
        browser.close()


@pytest.fixture
def tab(context, server):
    opened = Tab(context, server)
    yield opened
    if opened.page.get_by_role("button", name="Reset").count():
        opened.press("Reset")
        expect(opened.page.get_by_role("button", name="Reset")).to_have_count(0)
    opened.page.close()
    assert opened.faults == []
