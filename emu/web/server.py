"""Serves a site from memory, to this computer alone. It never opens a file."""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import suppress
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import PurePosixPath
from urllib.parse import unquote, urlsplit

LOOPBACK = "127.0.0.1"
# A page elsewhere can point a name of its own at the loopback address, and would then read what is served.
OWN_NAMES = (LOOPBACK, "localhost")

# Not `mimetypes`, which on Windows believes the registry.
TYPES = {
    ".html": "text/html; charset=utf-8",
    ".txt": "text/plain; charset=utf-8",
    ".css": "text/css",
    ".js": "text/javascript",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".wasm": "application/wasm",
}


class Server(ThreadingHTTPServer):
    def __init__(self, site: Mapping[str, bytes], port: int) -> None:
        """Port 0 is any that is free."""
        super().__init__((LOOPBACK, port), _Request)
        self.site = site

    @property
    def url(self) -> str:
        return f"http://{LOOPBACK}:{self.server_port}/"


class _Request(BaseHTTPRequestHandler):
    server: Server

    def handle(self) -> None:
        with suppress(ConnectionError):  # the tab was closed
            super().handle()

    def do_GET(self) -> None:
        name = unquote(urlsplit(self.path).path).removeprefix("/")
        name += "index.html" * (not name or name.endswith("/"))
        if self.headers.get("Host", "").partition(":")[0].lower() not in OWN_NAMES:
            self.send_error(HTTPStatus.FORBIDDEN)
        elif (data := self.server.site.get(name)) is None:
            self.send_error(HTTPStatus.NOT_FOUND)
        else:
            self.send_response(HTTPStatus.OK)
            self.send_header(
                "Content-Type", TYPES.get(PurePosixPath(name).suffix, "application/octet-stream")
            )
            self.send_header("Content-Length", str(len(data)))
            # The runtime's folder is named for its contents.
            self.send_header("Cache-Control", "max-age=86400" if name.startswith("runtime-") else "no-store")
            self.end_headers()
            self.wfile.write(data)

    def log_message(self, *_: object) -> None:
        pass
