"""A workbench of the tests' own on loopback, and a browser's tab on it."""

import re
import signal
import subprocess
import sys
from urllib.parse import urlencode

import psutil
from playwright.sync_api import expect

# Long enough to compile a game on a busy machine.
PATIENCE_MS = 240_000
BROWSER_FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


class Server:
    def __init__(self, folder, *arguments):
        self.folder = folder
        self._errors = folder.with_name(f"{folder.name}-stderr.txt")
        script = "from tippingpoint.cli import main; main()"
        with self._errors.open("w") as errors:
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-c", script, "serve", *arguments, "--no-browser"],
                cwd=folder,
                stdout=subprocess.PIPE,
                stderr=errors,
                text=True,
            )
        found = re.search(r"(http://127\.0\.0\.1:(\d+)/)\S+/", self._process.stdout.readline())
        assert found, self.errors
        self.address, self.root, self.port = found[0], found[1], int(found[2])

    @property
    def errors(self):
        return self._errors.read_text()

    @property
    def process(self):
        return psutil.Process(self._process.pid)

    @property
    def workers(self):
        """The oldest first."""
        children = [each for each in self.process.children() if each.status() != "zombie"]
        found = [each for each in children if "spawn_main" in " ".join(each.cmdline())]
        return sorted(found, key=psutil.Process.create_time)

    def stop(self):
        self._process.send_signal(signal.SIGTERM)
        self._process.communicate(timeout=60)


class Tab:
    """`faults` collects console errors, and requests to anywhere but the server."""

    def __init__(self, context, server):
        self.page, self.server, self.faults = context.new_page(), server, []
        self.page.set_default_timeout(PATIENCE_MS)
        self.page.on("pageerror", self.faults.append)
        self.page.on("console", lambda line: line.type == "error" and self.faults.append(line.text))
        self.page.on("request", self._check_request)

    def _check_request(self, request):
        if not request.url.startswith((self.server.address, "data:")):
            self.faults.append(request.url)

    def open(self, rules):
        self.page.goto(f"{self.server.address}project?{urlencode({'rules': rules})}")
        self.page.wait_for_function("window.did_handshake")

    def go_to(self, name):
        self.page.get_by_role("tab", name=name, exact=True).click()

    def press(self, name):
        self.page.get_by_role("button", name=name, exact=True).first.click()

    def choose(self, label, option):
        self.page.get_by_role("combobox", name=label, exact=True).locator(
            "xpath=ancestor::label"
        ).click()
        self.page.get_by_role("option", name=option, exact=True).click()

    def rule(self, title):
        return self.page.get_by_role("textbox", name=title, exact=True)

    def set(self, title, value):
        self.rule(title).fill(str(value))
        self.rule(title).press("Enter")

    def shows(self, selector, text):
        expect(self.page.locator(selector).filter(has_text=text).first).to_be_visible(
            timeout=PATIENCE_MS
        )

    def final(self, in_command):
        """Wait for a finished result whose command has this in it, and give that command."""
        self.shows(".figures.final .command", in_command)
        return self.page.locator(".figures.final .command .code").first.inner_text()

    def figure(self, metric, part):
        return self.page.locator(f'[data-metric="{metric}"] .numbers .{part}').first.inner_text()
