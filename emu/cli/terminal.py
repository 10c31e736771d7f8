"""Standard output and error, through which no listing or file name can drive the terminal."""

from __future__ import annotations

import io
from typing import Any, TextIO

_CONTROL_PICTURES = 0x2400
_VISIBLE = {code: _CONTROL_PICTURES + code for code in range(0x20) if chr(code) not in "\t\n\r"}
_VISIBLE |= dict.fromkeys(range(0x80, 0xA0), ord("\N{REPLACEMENT CHARACTER}"))


def harmless(text: str) -> str:
    """With a symbol in place of each control code: ␛ for ESC."""
    return text.translate(_VISIBLE)


class Output:
    """A text stream that writes UTF-8, and no control codes but tabs and line ends."""

    def __init__(self, stream: TextIO | None) -> None:
        self._stream = stream or io.StringIO()  # None if it was closed before the start
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")

    def write(self, text: str) -> int:
        return self._stream.write(harmless(text))

    def flush(self) -> None:
        self._stream.flush()

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)
