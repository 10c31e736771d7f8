import threading
from contextlib import closing
from http.client import HTTPConnection

import pytest

from emu.web.server import Server


@pytest.fixture(scope="module")
def server():
    with Server({"index.html": b"page", "runtime-1/a.wasm": b"code"}, 0) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()


def get(server, path, **headers):
    with closing(HTTPConnection(*server.server_address)) as connection:
        connection.request("GET", path, headers=headers)
        response = connection.getresponse()
        return response.status, response.getheader("Content-Type"), response.read()


def test_it_serves_its_site_on_the_loopback_address(server):
    assert server.server_address[0] == "127.0.0.1"
    assert get(server, "/?a=1") == (200, "text/html; charset=utf-8", b"page")
    assert get(server, "/runtime-1/a.wasm") == (200, "application/wasm", b"code")


@pytest.mark.parametrize("path", ["/pyproject.toml", "/../pyproject.toml", "/runtime-1/"])
def test_it_serves_nothing_else(server, path):
    assert get(server, path)[0] == 404


def test_it_answers_only_to_its_own_names(server):
    assert get(server, "/", Host="localhost:1")[0] == 200
    assert get(server, "/", Host="elsewhere.invalid")[0] == 403
