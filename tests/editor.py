"""The least of an editor: it speaks the Language Server Protocol to a real `tenliner lsp`."""

import json
import os
import subprocess
import sys
from contextlib import contextmanager
from itertools import count

from tests.places import ROOT


class Editor:
    def __init__(self, server):
        self._server = server
        self._serials = count(1)
        self.uri = None
        self.ask("initialize", capabilities={}, processId=None, rootUri=None)
        self._send(method="initialized", params={})

    def _send(self, **message):
        body = json.dumps({"jsonrpc": "2.0", **message}).encode()
        self._server.stdin.write(b"Content-Length: %d\r\n\r\n%b" % (len(body), body))
        self._server.stdin.flush()

    def _receive(self, is_wanted):
        while True:
            headers = dict(
                row.split(b": ") for row in iter(lambda: self._server.stdout.readline().strip(), b"")
            )
            if is_wanted(message := json.loads(self._server.stdout.read(int(headers[b"Content-Length"])))):
                return message

    def ask(self, method, **params):
        self._send(id=(serial := next(self._serials)), method=method, params=params)
        answer = self._receive(lambda message: message.get("id") == serial)
        return answer.get("error") or answer["result"]

    def at(self, method, line, character, **params):
        position = {"line": line, "character": character}
        return self.ask(f"textDocument/{method}", textDocument={"uri": self.uri}, position=position, **params)

    def write(self, path, text):
        """Gives the findings on this text, which is not saved."""
        document = {"uri": path.absolute().as_uri(), "version": next(self._serials)}
        if document["uri"] == self.uri:
            change = {"textDocument": document, "contentChanges": [{"text": text}]}
            self._send(method="textDocument/didChange", params=change)
        else:
            opened = document | {"languageId": "ten", "text": text}
            self._send(method="textDocument/didOpen", params={"textDocument": opened})
        self.uri = document["uri"]
        published = self._receive(lambda message: document.items() <= message.get("params", {}).items())
        return published["params"]["diagnostics"]

    def lengths(self):
        lenses = self.ask("textDocument/codeLens", textDocument={"uri": self.uri})
        return [lens["command"]["title"] for lens in lenses]


@contextmanager
def editor():
    command, pipe = [sys.executable, "-m", "emu", "lsp"], subprocess.PIPE
    with subprocess.Popen(
        command, stdin=pipe, stdout=pipe, env=os.environ | {"PYTHONPATH": str(ROOT)}
    ) as server:
        try:
            yield Editor(server)
        finally:
            server.kill()
