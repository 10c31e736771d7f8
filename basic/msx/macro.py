"""Reads the command strings of DRAW and PLAY, with their =variable; and X variable; escapes."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from basic.core.errors import BasicError, Fault
from basic.msx.interpreter import MsxBasic
from basic.msx.numbers import bcd
from basic.statements.functions import evaluate_text

LONGEST_NAME = 39
RETURN_SIZE = 4  # what X takes of the real stack
SPACE = 0x20
_match_digits = re.compile(rb" *\d[\d ]*").match
_CAPITALS = bytes(range(256)).upper().decode("latin-1")


class _NoVariablesError(Exception):
    """A string that is only being checked has come to a variable."""


def _needed(basic: MsxBasic | None) -> MsxBasic:
    if basic is None:
        raise _NoVariablesError
    return basic


@dataclass
class Macro:
    """A place in a command string. It is plain data, so a task can keep one."""

    text: bytes
    at: int = 0
    callers: list[tuple[bytes, int]] = field(default_factory=list)

    def peek(self) -> str:
        """The next character of this string, in upper case; empty at its end. Spaces do not count."""
        try:
            while (code := self.text[self.at]) == SPACE:
                self.at += 1
        except IndexError:
            return ""
        return _CAPITALS[code]

    def take(self) -> str:
        if character := self.peek():
            self.at += 1
        return character

    def resume(self) -> None:
        """Go back from the X strings that have ended."""
        while self.callers and not self.peek():
            self.text, self.at = self.callers.pop()

    def command(self, basic: MsxBasic | None) -> str:
        """The next command's letter, or empty when there are no more. An X has already been obeyed."""
        if self.callers:
            self.resume()
        if (letter := self.take()) == "X":
            self._execute(_needed(basic))
        return letter

    def number(self, basic: MsxBasic | None) -> int | None:
        """A signed number or an =variable; if one comes next. Digits give 0 to 65535."""
        if found := _match_digits(self.text, self.at):
            self.at = found.end()
            if (whole := int(found[0].replace(b" ", b""))) > 0xFFFF:
                raise BasicError(Fault.ILLEGAL_QUANTITY)
            return whole
        first = self.peek()
        if first in ("+", "-"):
            self.take()
            number = self.number(basic)
            if number is None:
                raise BasicError(Fault.ILLEGAL_QUANTITY)
            return -number if first == "-" else number
        if first == "=":
            self.take()
            value = self._variable(_needed(basic))
            if isinstance(value, bytes):
                raise BasicError(Fault.TYPE_MISMATCH)
            return bcd.to_integer(value)
        return None

    def first_mistake(self, obey: Callable[[str], None]) -> int | None:
        """The index of the first command that `obey` refuses. Nothing from the first variable on is tried."""
        while self.peek():
            start = self.at
            try:
                obey(self.command(None))
            except BasicError:
                return start
            except _NoVariablesError:
                break
        return None

    def _execute(self, basic: MsxBasic) -> None:
        text = self._variable(basic)
        if not isinstance(text, bytes):
            raise BasicError(Fault.TYPE_MISMATCH)
        basic.stack.depth_with(RETURN_SIZE * (len(self.callers) + 1))
        self.callers.append((self.text, self.at))
        self.text, self.at = text, 0

    def _variable(self, basic: MsxBasic) -> Any:
        name, semicolon, _ = self.text[self.at :].partition(b";")
        self.at += len(name) + 1
        name = name.replace(b" ", b"").upper()
        if not semicolon or not name[:1].isalpha() or len(name) > LONGEST_NAME:
            raise BasicError(Fault.ILLEGAL_QUANTITY)
        return evaluate_text(basic.code, name)
