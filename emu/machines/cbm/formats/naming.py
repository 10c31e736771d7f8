"""A folder's files as a Commodore sees them."""

from __future__ import annotations

from basic.core.storage import Kind
from emu.machines.files import Naming

NAME_SIZE = 16
LISTING = ".bas"
SUFFIXES = {".prg": Kind.PROGRAM, ".seq": Kind.SEQUENTIAL, ".usr": Kind.USER}


def is_listing(host: str) -> bool:
    return host.lower().endswith(LISTING)


class CbmNaming(Naming):
    """A file's type is its extension. A file with any other keeps it, and opens as whatever type is asked."""

    def seen_as(self, host: str) -> tuple[bytes, Kind | None]:
        for suffix, kind in SUFFIXES.items():
            if host.lower().endswith(suffix):
                return self.unescaped(host[: -len(suffix)]), kind
        return self.unescaped(host), Kind.PROGRAM if is_listing(host) else None

    def fits(self, name: bytes) -> bool:
        return 0 < len(name) <= NAME_SIZE

    def alias(self, name: bytes, number: int) -> bytes:
        tail = b"-%d" % number
        return name[: NAME_SIZE - len(tail)] + tail

    def host_name(self, name: bytes, kind: Kind | None) -> str:
        return self.escaped(name) + next((suffix for suffix, each in SUFFIXES.items() if each is kind), "")

    def renamed(self, host: str, name: bytes) -> str:
        if is_listing(host):
            return self.escaped(name).removesuffix(LISTING) + LISTING
        return super().renamed(host, name)

    def also_answers(self, host: str, name: bytes) -> bool:
        """The drive cuts a long name short."""
        whole_names = self.escaped(name), self.escaped(name) + LISTING
        return host.lower() in whole_names or self.seen_as(host)[0][:NAME_SIZE] == name
