"""The built site in a real Chromium. `.ci/web` runs these; plain `pytest` passes them over."""

import os
import shutil
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

from emu.cli import main

if not os.environ.get("TENLINER_BROWSER_TESTS"):
    collect_ignore_glob = ["test_*.py"]

PATIENCE = 180_000  # milliseconds. Tests wait for conditions, so only a failure takes this long.
QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]


class PlainHost(SimpleHTTPRequestHandler):
    """It sends no special headers, and does not know WebAssembly's type."""

    def guess_type(self, path):
        return "application/octet-stream" if path.endswith(".wasm") else super().guess_type(path)

    def log_message(self, *_):
        pass


@pytest.fixture(scope="session")
def publish(tmp_path_factory):
    """Runs `tenliner share` into a sub-path of a static host, and gives the site's address."""
    root = tmp_path_factory.mktemp("host")
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(PlainHost, directory=root)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()

        def share(*arguments):
            path = f"someone/site {len(list(root.glob('*/*')))}"
            assert main(["share", *map(str, arguments), str(root / path)]) == 0
            return f"http://127.0.0.1:{server.server_port}/{path.replace(' ', '%20')}/"

        share.root = root
        yield share
        server.shutdown()


@pytest.fixture(scope="session")
def playground(publish):
    return publish()


@pytest.fixture(scope="session")
def browser():
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=PATIENCE)
    with sync_playwright() as playwright:
        path = os.environ.get("CHROMIUM") or shutil.which("chromium")
        yield playwright.chromium.launch(executable_path=path, args=QUIET)


@pytest.fixture
def visit(browser):
    """Opens an address in a new profile. A script's error, or a request to another host, fails the test."""
    profiles, faults = [], []

    def watch(page):
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("console", lambda said: said.type == "error" and faults.append(said.text))

    def note(request):
        if not request.url.removeprefix("blob:").startswith("http://127.0.0.1:"):
            faults.append(request.url)

    def open_page(address, script="", **device):
        profiles.append(profile := browser.new_context(**device))
        profile.set_default_timeout(PATIENCE)
        profile.add_init_script(script or ";")
        profile.on("page", watch)
        profile.on("request", note)
        page = profile.new_page()
        page.goto(address)
        return page

    open_page.faults = faults
    yield open_page
    for profile in profiles:
        profile.close()
    assert not faults
