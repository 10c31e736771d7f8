"""What a running program has to say to the host: its output, its errors and its printing."""

from __future__ import annotations

from collections.abc import Callable
from typing import Literal, NamedTuple

from basic.core.listener import Listener

# "paper" went to the printer. "status" answers a command of the user's, such as a change of speed.
Kind = Literal["printed", "paper", "notice", "error", "status"]


class Message(NamedTuple):
    kind: Kind
    text: str


class Transcript(Listener):
    """Keeps messages, in order, until they are taken."""

    def __init__(self, plain_text: Callable[[bytes], str], echo: bool) -> None:
        self._plain_text = plain_text
        self._echo = echo
        self._messages: list[Message] = []
        self._printed = bytearray()  # gathered, so that an escape code is not cut in two
        self._paper = bytearray()
        self._last_notice = ""

    def printed(self, text: bytes) -> None:
        if self._echo:
            self._printed += text

    def line_printed(self, text: bytes) -> None:
        self._paper += text

    def notice(self, text: str) -> None:
        """A program that causes the same one in a loop is told once."""
        if text != self._last_notice:
            self._last_notice = text
            self.add("notice", text)

    def ending(self) -> None:
        self._last_notice = ""

    def add(self, kind: Kind, text: str) -> None:
        self._decode()
        self._messages.append(Message(kind, text))

    def take(self) -> list[Message]:
        self._decode()
        messages, self._messages = self._messages, []
        return messages

    def _decode(self) -> None:
        gathered: dict[Kind, bytearray] = {"printed": self._printed, "paper": self._paper}
        for kind, codes in gathered.items():
            if codes:
                self._messages.append(Message(kind, self._plain_text(bytes(codes))))
                codes.clear()
