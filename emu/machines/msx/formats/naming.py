"""A folder's files as an MSX sees them: eight characters, a dot and three more."""

from __future__ import annotations

import re

from basic.core.storage import Kind
from emu.machines.files import Naming

_CHARACTER = rb'[^\0- "*+,./:;=?[\\\]a-z]'


class MsxNaming(Naming):
    def seen_as(self, host: str) -> tuple[bytes, Kind | None]:
        return self.unescaped(host), None

    def fits(self, name: bytes) -> bool:
        return bool(re.fullmatch(rb"%b{1,8}(\.%b{1,3})?" % (_CHARACTER, _CHARACTER), name))

    def alias(self, name: bytes, number: int) -> bytes:
        return _shortened(name, b"~%d" % number)

    def host_name(self, name: bytes, kind: Kind | None) -> str:
        return self.escaped(name)

    def also_answers(self, host: str, name: bytes) -> bool:
        """BASIC cuts a long name short, so a program can still ask for a file by the host's name."""
        return _shortened(self.unescaped(host)) == name


def _shortened(name: bytes, tail: bytes = b"") -> bytes:
    parts = name.rsplit(b".", 1) if b"." in name else (name, b"")
    stem, extension = (b"".join(re.findall(_CHARACTER, part)) for part in parts)
    return (stem[: 8 - len(tail)] + tail + b"." + extension[:3]).removesuffix(b".")
